import type { Point } from "../../module/index.js";

const MOST_ZOOM = 4;

/** The part of a box that an SVG shows. */
export class Lens {
  #box = new DOMRect();
  #middle: Point = [0, 0];
  #zoom = 1;

  constructor(readonly svg: SVGSVGElement) {}

  /** Shows all of a new box. For the box that is already shown, the zoom stays. */
  frame(box: DOMRect): void {
    if (box.width !== this.#box.width) [this.#box, this.#zoom] = [box, 1];
    this.#show(this.#middle);
  }

  /** Brings what is under `from` to `to`, and makes it `growth` times as large. Both are its pixels. */
  move(from: Point, to: Point, growth: number): void {
    const [before, half] = [this.#unit(), [this.svg.clientWidth / 2, this.svg.clientHeight / 2]];
    this.#zoom = Math.min(Math.max(this.#zoom * growth, 1), MOST_ZOOM);
    const [x, y] = this.#middle.map(
      (at, axis) =>
        at + (from[axis] - half[axis]) * before - (to[axis] - half[axis]) * this.#unit(),
    );
    this.#show([x, y]);
  }

  /** How many of the box's units one pixel covers. */
  #unit(): number {
    const [{ width, height }, { clientWidth, clientHeight }] = [this.#box, this.svg];
    return Math.max(width / (clientWidth || 1), height / (clientHeight || 1)) / this.#zoom;
  }

  #show(middle: Point): void {
    const [{ x, y, width, height }, { svg }, unit] = [this.#box, this, this.#unit()];
    const within = (at: number, start: number, size: number, pixels: number) => {
      const half = Math.min(size, pixels * unit) / 2;
      return Math.min(Math.max(at, start + half), start + size - half);
    };
    this.#middle = [
      within(middle[0], x, width, svg.clientWidth),
      within(middle[1], y, height, svg.clientHeight),
    ];
    const size = [width / this.#zoom, height / this.#zoom];
    const corner = this.#middle.map((at, axis) => at - size[axis] / 2);
    svg.setAttribute("viewBox", [...corner, ...size].join(" "));
    svg.style.setProperty("--pixel", `${unit}px`);
    svg.classList.toggle("zoomed", this.#zoom > 1);
  }
}
