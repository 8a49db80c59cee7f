import { byId, notify, retract } from "./dom.js";
import { effective, matters } from "./effect.js";
import { DEFAULTS, format, NAMES, parse, PASSING, type Name, type Settings } from "./settings.js";

/** Browsers refuse to change the address on every frame. */
const ADDRESS_DELAY_MS = 150;
const MOST_PROBLEMS = 6;
const LASTING = NAMES.filter((name) => !PASSING.includes(name));

/** The present settings. It keeps the address, the browser's history and the controls in step. */
export class Store {
  /** The settings in effect. */
  settings = DEFAULTS;
  #chosen = DEFAULTS;
  readonly #form = byId<HTMLFormElement>("app");
  readonly #controls = [...this.#form.querySelectorAll<HTMLInputElement>("[name]")];
  readonly #changed: (settings: Settings) => void;
  /** The control that is being typed in or dragged. All of that is one step for Back. */
  #editing?: HTMLInputElement;
  #complaint = "";
  #timer?: ReturnType<typeof setTimeout>;

  constructor(changed: (settings: Settings) => void) {
    this.#changed = changed;
    for (const control of this.#controls) {
      control.addEventListener("input", () => this.#edit(control));
      control.addEventListener("change", () => {
        this.#editing = undefined;
        this.#writeAddress("replaceState");
      });
    }
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    addEventListener("popstate", () => this.readAddress());
  }

  readAddress(): void {
    const { settings, problems } = parse(new URLSearchParams(location.hash.slice(1)));
    const shown = problems.slice(0, MOST_PROBLEMS).join("\n");
    [this.#chosen, this.#editing] = [{ ...DEFAULTS, ...settings }, undefined];
    this.#showControls();
    this.#complain(shown && `Some of this link was left out.\n${shown}`);
    this.#publish();
  }

  /** Changes settings. If the world changes, and not just the view, Back leads to the old ones. */
  set(changes: Partial<Settings>, source?: HTMLInputElement): void {
    const next = { ...this.#chosen, ...changes };
    const lasting = format(next, LASTING) !== format(this.#chosen, LASTING);
    if (lasting && !(source && source === this.#editing)) {
      this.#writeAddress("replaceState");
      this.#writeAddress("pushState", next);
      this.#editing = source;
    }
    this.#chosen = next;
    if (lasting || source) {
      this.#showControls(source);
      this.#complain("");
    }
    this.#publish();
  }

  #edit(input: HTMLInputElement): void {
    const text = input.type === "checkbox" && !input.checked ? "off" : input.value;
    const { settings, problems } = parse([[input.name, text]]);
    if (problems.length === 0) return this.set(settings, input);
    // An empty field is on its way to a new value.
    this.#complain(text && problems.join());
    input.ariaInvalid = text ? "true" : null;
  }

  #complain(message: string): void {
    retract(this.#complaint);
    if (message) notify(message);
    this.#complaint = message;
  }

  /** What is being typed in `source` stays as it is. */
  #showControls(source?: HTMLInputElement): void {
    const settings = effective(this.#chosen);
    for (const control of this.#controls) {
      const value = String(settings[control.name as Name]);
      // A checkbox's value is "on".
      if (["radio", "checkbox"].includes(control.type)) control.checked = control.value === value;
      else if (control !== source) control.value = value;
      control.disabled = !matters(this.#chosen, control.name, control.value);
      control.ariaInvalid = null;
    }
    for (const output of this.#form.querySelectorAll("output")) {
      output.value = String(settings[output.htmlFor.value as Name]);
    }
    byId("shuffle").toggleAttribute("disabled", !matters(this.#chosen, "seed", ""));
  }

  #publish(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#writeAddress("replaceState"), ADDRESS_DELAY_MS);
    this.#changed((this.settings = effective(this.#chosen)));
  }

  #writeAddress(how: "pushState" | "replaceState", settings = this.#chosen): void {
    const address = new URL(location.href);
    address.hash = format(settings);
    if (address.href !== location.href) history[how](null, "", address);
  }
}
