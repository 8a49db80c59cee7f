/** The list of worlds in which something is built: the way back to each. */

import { byId, plural } from "./dom.js";
import { siteOf } from "./effect.js";
import { changes, read, sitesWithWork, workAt } from "./kept.js";
import { DEFAULTS, parse, type Settings } from "./settings.js";
import type { Store } from "./store.js";

function settingsOf(address: string): Settings {
  return { ...DEFAULTS, ...parse(new URLSearchParams(address)).settings };
}

function describe({
  mode,
  file,
  world,
  tiling,
  game,
  grid,
  seed,
  pairing,
  variety,
}: Settings): string {
  if (file) return read(`name/${file}`) ?? "A file";
  if (mode === "defend" && game === "towers") return "Towers";
  const [kind, cells] = mode === "defend" ? [game, grid] : [world, tiling];
  return [
    kind[0].toUpperCase() + kind.slice(1),
    cells !== "organic" && cells,
    (mode === "explore" || grid === "organic") && `seed ${seed}`,
    pairing !== DEFAULTS.pairing && pairing,
    variety && `variety ${variety}`,
  ]
    .filter(Boolean)
    .join(", ");
}

export class Shelf {
  readonly #list = byId<HTMLSelectElement>("shelf");
  #site?: string;

  constructor(store: Store) {
    this.#list.addEventListener("change", () => {
      const work = this.#list.selectedIndex > 0 && workAt(this.#list.value);
      if (work) store.set(settingsOf(work.address));
    });
    for (const type of ["here", "elsewhere"]) changes.addEventListener(type, () => this.#fill());
  }

  show(settings: Settings): void {
    if (this.#site !== (this.#site = siteOf(settings))) this.#fill();
  }

  #fill(): void {
    const sites = sitesWithWork();
    const prompt = new Option(`Go back to ${plural(sites.length, "kept world")}`, "", true, true);
    prompt.disabled = true;
    const options = sites.map(
      (site) => new Option(describe(settingsOf(site)), site, false, site === this.#site),
    );
    this.#list.replaceChildren(prompt, ...options);
    byId("built").hidden = sites.length === 0;
  }
}
