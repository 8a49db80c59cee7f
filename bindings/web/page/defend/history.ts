import { enableHistory } from "../dom.js";
import { siteOf } from "../effect.js";
import { keepWork, versionOf, workAt } from "../kept.js";
import type { Settings } from "../settings.js";

/** Each state of a site, and which is the present one. The first may be none: nothing built yet. */
interface Timeline<T> {
  states: (readonly T[] | undefined)[];
  at: number;
}

/** What stands on a board: a list that the browser keeps, and whose changes can be undone. */
export class History<T> {
  readonly #timelines = new Map<string, Timeline<T>>();
  /** Both are set by `visit`, which comes before all else. */
  #settings!: Settings;
  #line!: Timeline<T>;

  constructor(readonly isItem: (item: unknown) => item is T) {}

  /** Nothing until the user has changed something. */
  get items(): readonly T[] | undefined {
    return this.#line.states[this.#line.at];
  }

  /** Turns to the site that the settings name. */
  visit(settings: Settings): void {
    const version = versionOf(settings);
    this.#settings = settings;
    this.#line = this.#timelines.get(version) ?? {
      states: [workAt(siteOf(settings))?.items.filter(this.isItem)],
      at: 0,
    };
    this.#timelines.set(version, this.#line);
    this.#enable();
  }

  record(items: readonly T[] | undefined): void {
    if (JSON.stringify(items) === JSON.stringify(this.items)) return;
    this.#line.states.splice(this.#line.at + 1, Infinity, items);
    this.travel(true);
  }

  travel(redo: boolean): void {
    const at = this.#line.at + (redo ? 1 : -1);
    if (at < 0 || at >= this.#line.states.length) return;
    this.#line.at = at;
    keepWork(this.#settings, this.items);
    this.#enable();
  }

  #enable(): void {
    enableHistory(this.#line.at > 0, this.#line.at + 1 < this.#line.states.length);
  }
}
