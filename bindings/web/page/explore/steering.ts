import { MathUtils } from "three";
import type { Point } from "../../module/index.js";
import { ARROWS, byId, onClick, onKey } from "../dom.js";
import { DEFAULTS, REACH, SPANS } from "../settings.js";
import type { Store } from "../store.js";
import { watch } from "./gestures.js";
import { View } from "./view.js";

const ZOOM_STEP = 1.4;
const TURN_DEGREES = 30;
/** A press of an arrow pans by less than a cell at the first zoom, so that any can be picked. */
const KEY_PIXELS = 16;

const round = (value: number) => Math.round(value * 1e4) / 1e4;

export interface Picker {
  hover(pixel: Point | undefined): void;
  edit(pixel: Point, raise: boolean): void;
}

/** Turns gestures, keys and buttons into changes of the view, and into picks. */
export class Steering {
  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly store: Store,
    readonly picker: Picker,
  ) {
    const eraser = byId("lower");
    const erasing = () => eraser.ariaPressed === "true";
    watch(canvas, {
      move: (from, to, growth) => this.#move(from, to, growth),
      tap: (at, other) => picker.edit(at, !other && !erasing()),
      hover: (at) => picker.hover(at),
    });
    onKey(canvas, (event) => this.#press(event, erasing()));
    canvas.addEventListener("focus", () => {
      if (canvas.matches(":focus-visible")) picker.hover(this.view().middle);
    });
    canvas.addEventListener("blur", () => picker.hover(undefined));
    onClick("lower", () => (eraser.ariaPressed = String(!erasing())));
    onClick("zoom-in", () => this.#zoom(ZOOM_STEP));
    onClick("zoom-out", () => this.#zoom(1 / ZOOM_STEP));
    onClick("turn", () => this.#turn(TURN_DEGREES));
    onClick("home", () => this.#home());
  }

  view(settings = this.store.settings): View {
    return new View(settings, this.canvas.clientWidth || 1, this.canvas.clientHeight || 1);
  }

  /** The keyboard works on the middle of the view. */
  #press({ key, shiftKey }: KeyboardEvent, erasing: boolean): boolean {
    const [{ middle }, arrow] = [this.view(), ARROWS[key]];
    const step = KEY_PIXELS * (shiftKey ? 8 : 1);
    if (arrow) this.#move([middle[0] + arrow[0] * step, middle[1] + arrow[1] * step], middle, 1);
    else if (key === "+" || key === "=") this.#zoom(ZOOM_STEP);
    else if (key === "-") this.#zoom(1 / ZOOM_STEP);
    else if (key.toLowerCase() === "q") this.#turn(-TURN_DEGREES);
    else if (key.toLowerCase() === "e") this.#turn(TURN_DEGREES);
    else if (key === "Home") this.#home();
    else if (key === "Enter" || key === " ") this.picker.edit(middle, !shiftKey && !erasing);
    else if (key === "Delete" || key === "Backspace") this.picker.edit(middle, false);
    else return false;
    this.picker.hover(middle);
    return true;
  }

  #move(from: Point, to: Point, growth: number): void {
    const [before, { settings }] = [this.view(), this.store];
    const span = round(MathUtils.clamp(before.span / growth, SPANS[0], before.mostSpan));
    const [held, landed] = [before.groundAt(from), this.view({ ...settings, span }).groundAt(to)];
    const [x, y] = before.center.map((at, axis) =>
      round(MathUtils.clamp(at + held[axis] - landed[axis], -REACH, REACH)),
    );
    this.store.set({ x, y, span });
  }

  #zoom(growth: number): void {
    const { middle } = this.view();
    this.#move(middle, middle, growth);
  }

  #turn(degrees: number): void {
    this.store.set({ turn: MathUtils.euclideanModulo(this.store.settings.turn + degrees, 360) });
  }

  #home(): void {
    const { x, y, span, turn } = DEFAULTS;
    this.store.set({ x, y, span, turn });
  }
}
