/** Mouse, pen and touch, as gestures in the pixels of an element. */

import type { Point } from "../module/index.js";

export interface Gestures {
  /** What was under `from` should be under `to`, and `growth` times as large. */
  move(from: Point, to: Point, growth: number): void;
  /** `other` is the right button, or Shift. */
  tap?(at: Point, other: boolean): void;
  hover?(at: Point | undefined): void;
  /** Whether a lone pointer that went down here is ours, as it is by default. Two always are. */
  claims?(event: PointerEvent): boolean;
  /** A second finger came down. */
  pinch?(): void;
}

/** A press that strays no further is a tap. */
export const TAP_PIXELS = 6;
/** How much a button or a key zooms. */
export const ZOOM_STEP = 1.4;
/** Pixels in each unit of `WheelEvent.deltaMode`. */
const WHEEL_UNITS = [1, 32, 400];

export const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
const midpoint = (a: Point, b: Point): Point => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];

export function watch(element: HTMLElement, gestures: Gestures): void {
  const pressed = new Map<number, Point>();
  let [dragging, ours] = [false, false];
  const pixelOf = (event: MouseEvent): Point => {
    const { left, top } = element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) pressed.clear();
    pressed.set(event.pointerId, pixelOf(event));
    dragging = pressed.size > 1;
    if (dragging) gestures.pinch?.();
    ours = dragging || (gestures.claims?.(event) ?? true);
    if (ours) element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    const [from, to] = [pressed.get(event.pointerId), pixelOf(event)];
    if (!from) return gestures.hover?.(to);
    if (!ours) return void pressed.set(event.pointerId, to);
    dragging ||= distance(from, to) > TAP_PIXELS;
    if (!dragging) return;
    element.classList.add("panning");
    gestures.hover?.(undefined);
    pressed.set(event.pointerId, to);
    const other = [...pressed.values()].find((point) => point !== to);
    if (!other) return gestures.move(from, to, 1);
    const growth = (distance(to, other) + 1) / (distance(from, other) + 1);
    gestures.move(midpoint(from, other), midpoint(to, other), growth);
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    element.addEventListener(type, (event) => {
      element.classList.remove("panning");
      if (!pressed.delete(event.pointerId) || dragging || type === "pointercancel") return;
      gestures.hover?.(pixelOf(event));
      const other = event.button === 2;
      if (other || event.button === 0) gestures.tap?.(pixelOf(event), other || event.shiftKey);
    });
  }
  element.addEventListener("pointerleave", (event) => {
    // A finger cannot hover, so what it tapped stays picked.
    if (event.pointerType !== "touch") gestures.hover?.(undefined);
  });
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A pinch on a touchpad arrives as small steps with Ctrl.
      const pixels = event.deltaY * WHEEL_UNITS[event.deltaMode] * (event.ctrlKey ? 5 : 1);
      gestures.move(pixelOf(event), pixelOf(event), 2 ** (-pixels / 400));
    },
    { passive: false },
  );
}
