import type { Settings } from "./settings.js";

/** What fills the view: Explore, or one of Defend's games. */
export interface Part {
  show(settings: Settings): void;
  /** What takes the keys while nothing else has the focus. */
  readonly keys: HTMLElement | SVGElement;
  /** Takes back the last edit, or makes it again. */
  travel(redo: boolean): void;
}
