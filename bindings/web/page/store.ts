import { byId, notify } from "./dom.js";
import { DEFAULTS, format, parse, type Name, type Settings } from "./settings.js";

/** Browsers refuse to change the address on every frame. */
const ADDRESS_DELAY_MS = 150;
const MOST_PROBLEMS = 6;

/** The present settings. It keeps the address and the controls in step with them. */
export class Store {
  settings = DEFAULTS;
  readonly #form = byId<HTMLFormElement>("app");
  readonly #changed: (settings: Settings) => void;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(changed: (settings: Settings) => void) {
    this.#changed = changed;
    this.#form.addEventListener("input", ({ target }) => this.#edit(target as HTMLInputElement));
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    addEventListener("hashchange", () => this.readAddress());
  }

  readAddress(): void {
    const { settings, problems } = parse(new URLSearchParams(location.hash.slice(1)));
    const shown = problems.slice(0, MOST_PROBLEMS).join("\n");
    notify(shown && `Some of this link was left out.\n${shown}`);
    this.set({ ...DEFAULTS, ...settings });
  }

  /** Changes settings, and shows them in their controls. */
  set(changes: Partial<Settings>): void {
    for (const input of this.#form.querySelectorAll("input")) {
      const value = changes[input.name as Name]?.toString();
      if (value === undefined) continue;
      // A checkbox's value is "on".
      if (["radio", "checkbox"].includes(input.type)) input.checked = input.value === value;
      else input.value = value;
      input.ariaInvalid = null;
    }
    this.#apply(changes);
  }

  #edit(input: HTMLInputElement): void {
    const text = input.type === "checkbox" && !input.checked ? "off" : input.value;
    const { settings, problems } = parse([[input.name, text]]);
    // An empty field is on its way to a new value.
    const problem = text && problems.join();
    if (problem || input.ariaInvalid) notify(problem);
    input.ariaInvalid = problem ? "true" : null;
    this.#apply(settings);
  }

  #apply(changes: Partial<Settings>): void {
    this.settings = { ...this.settings, ...changes };
    for (const output of this.#form.querySelectorAll("output")) {
      const value = changes[output.htmlFor.value as Name];
      if (value !== undefined) output.value = String(value);
    }
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const address = new URL(location.href);
      address.hash = format(this.settings);
      history.replaceState(null, "", address);
    }, ADDRESS_DELAY_MS);
    this.#changed(this.settings);
  }
}
