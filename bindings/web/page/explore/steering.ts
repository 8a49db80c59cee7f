import { MathUtils } from "three";
import type { Point } from "../../module/index.js";
import { ARROWS, onClick, onKey } from "../dom.js";
import { watch, ZOOM_STEP } from "../gestures.js";
import { DEFAULTS, pick, VIEW } from "../settings.js";
import type { Store } from "../store.js";
import type { View } from "./view.js";

const TURN_DEGREES = 30;
/** A press of an arrow pans by less than a cell at the first zoom, so that any can be picked. */
const KEY_PIXELS = 16;

export interface Picker {
  hover(pixel: Point | undefined): void;
  /** `other` asks for the opposite of the tool. */
  edit(pixel: Point, other: boolean): void;
}

/** Turns gestures, keys and buttons into changes of the view, and into picks. */
export class Steering {
  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly store: Store,
    readonly view: () => View,
    readonly picker: Picker,
  ) {
    watch(canvas, {
      move: (from, to, growth) => this.#move(from, to, growth),
      tap: (at, other) => picker.edit(at, other),
      hover: (at) => picker.hover(at),
    });
    onKey(canvas, (event) => this.#press(event));
    canvas.addEventListener("focus", () => {
      if (canvas.matches(":focus-visible")) picker.hover(this.view().middle);
    });
    canvas.addEventListener("blur", () => picker.hover(undefined));
    onClick("zoom-in", () => this.#zoom(ZOOM_STEP));
    onClick("zoom-out", () => this.#zoom(1 / ZOOM_STEP));
    onClick("turn", () => this.#turn(TURN_DEGREES));
    onClick("home", () => this.#home());
  }

  /** The keyboard works on the middle of the view. */
  #press({ key, shiftKey }: KeyboardEvent): boolean {
    const [{ middle }, arrow] = [this.view(), ARROWS[key]];
    const step = KEY_PIXELS * (shiftKey ? 8 : 1);
    if (arrow) this.#move([middle[0] + arrow[0] * step, middle[1] + arrow[1] * step], middle, 1);
    else if (key === "+" || key === "=") this.#zoom(ZOOM_STEP);
    else if (key === "-") this.#zoom(1 / ZOOM_STEP);
    else if (key.toLowerCase() === "q") this.#turn(-TURN_DEGREES);
    else if (key.toLowerCase() === "e") this.#turn(TURN_DEGREES);
    else if (key === "Home") this.#home();
    else if (key === "Enter" || key === " ") this.picker.edit(middle, shiftKey);
    else if (key === "Delete" || key === "Backspace") this.picker.edit(middle, true);
    else return false;
    this.picker.hover(middle);
    return true;
  }

  #move(from: Point, to: Point, growth: number): void {
    this.store.set(this.view().moved(from, to, growth));
  }

  #zoom(growth: number): void {
    const { middle } = this.view();
    this.#move(middle, middle, growth);
  }

  #turn(degrees: number): void {
    this.store.set({ turn: MathUtils.euclideanModulo(this.store.settings.turn + degrees, 360) });
  }

  #home(): void {
    this.store.set(pick(DEFAULTS, VIEW));
  }
}
