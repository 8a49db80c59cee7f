import type { Mesh, Point } from "../../module/index.js";
import { allCells, blend, outlines, type Rgb } from "../cells.js";
import { ARROWS, byId, onClick, polygon, svg } from "../dom.js";
import { watch, ZOOM_STEP } from "../gestures.js";
import { Lens } from "./lens.js";

/** The board's size in its own units. Y runs down. */
export const [WIDTH, HEIGHT] = [960, 600];
const SHADES = 32;

/** The keys keep what they move this many pixels inside a zoomed view. */
const MARGIN = 40;

/** The game that is on the board, as the board's gestures see it. */
export interface Game {
  /** Whether the game handles this press. If not, the press moves the board. */
  claims(event: PointerEvent): boolean;
  /** A second finger came down, so the first was the start of a pinch. */
  interrupt(): void;
}

/** The drawing that both games share. In a tall window it lies a quarter turn round. */
export class Board {
  readonly #table = byId("table");
  readonly #svg = byId<SVGSVGElement>("board");
  readonly #callout = byId("callout");
  readonly #lens = new Lens(this.#svg);
  #turn = 0;
  #game?: Game;

  constructor() {
    this.#fit();
    new ResizeObserver(() => this.#fit()).observe(this.#table);
    watch(this.#table, {
      move: (from, to, growth) => this.#move(from, to, growth),
      claims: (event) => !this.#game?.claims(event),
      pinch: () => this.#game?.interrupt(),
    });
    const zoom = (growth: number) => {
      const middle: Point = [this.#table.clientWidth / 2, this.#table.clientHeight / 2];
      this.#move(middle, middle, growth);
    };
    onClick("board-in", () => zoom(ZOOM_STEP));
    onClick("board-out", () => zoom(1 / ZOOM_STEP));
  }

  play(game: Game): void {
    this.#game = game;
    this.#fit();
  }

  /** Moves a zoomed board until a point of it is in view. */
  reveal([x, y]: Point): void {
    const { left, top, width, height } = this.#table.getBoundingClientRect();
    const spot = new DOMPoint(x, y).matrixTransform(this.#toScreen());
    const within = (at: number, size: number) => Math.min(Math.max(at, MARGIN), size - MARGIN);
    const from: Point = [spot.x - left, spot.y - top];
    this.#lens.move(from, [within(from[0], width), within(from[1], height)], 1);
  }

  pointOf({ clientX, clientY }: MouseEvent): Point {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#toScreen().inverse());
    return [x, y];
  }

  /** The direction on the board that an arrow key points in. */
  directionOf(key: string): Point | undefined {
    const arrow = ARROWS[key];
    return arrow && this.#turn ? [arrow[1], -arrow[0]] : arrow;
  }

  /** Says something in the line under the board. */
  say(text: string): void {
    const outcome = byId("outcome");
    if (outcome.textContent !== text) outcome.textContent = text;
  }

  /** Shows a verdict under the board, and also above a spot, where a finger does not cover it. */
  callOut([x, y]: Point, legal: boolean, text: string): void {
    const [callout, table] = [this.#callout, this.#table.getBoundingClientRect()];
    const toScreen = this.#toScreen();
    const spot = new DOMPoint(x, y).matrixTransform(toScreen);
    callout.textContent = `${legal ? "✓" : "✕"} ${text}`;
    callout.className = legal ? "legal" : "illegal";
    callout.hidden = false;
    const left = spot.x - table.left - callout.offsetWidth / 2;
    const lift = 20 + 36 * Math.hypot(toScreen.a, toScreen.b);
    callout.style.left = `${Math.max(0, Math.min(left, table.width - callout.offsetWidth))}px`;
    callout.style.top = `${Math.max(0, spot.y - table.top - lift)}px`;
    this.say(`${text}.`);
  }

  hush(): void {
    this.#callout.hidden = true;
  }

  #move(from: Point, to: Point, growth: number): void {
    this.hush();
    this.#lens.move(from, to, growth);
  }

  #toScreen(): DOMMatrix {
    const { a, b, c, d, e, f } = this.#svg.getScreenCTM() ?? new DOMMatrix();
    return new DOMMatrix([a, b, c, d, e, f]).rotate(this.#turn);
  }

  #fit(): void {
    if (this.#table.clientWidth === 0) return;
    this.#turn = this.#table.clientHeight > 1.15 * this.#table.clientWidth ? 90 : 0;
    const box = this.#turn ? [-HEIGHT, 0, HEIGHT, WIDTH] : [0, 0, WIDTH, HEIGHT];
    this.#lens.frame(new DOMRect(...box));
    this.#svg.style.setProperty("--turn", `${this.#turn}deg`);
  }
}

/** The SVG path of each cell of a mesh, with its points moved by `place`. */
export function cellShapes(mesh: Mesh, place: (point: Point) => Point): string[] {
  return outlines(mesh, allCells(mesh), place).map(polygon);
}

/** Shapes that are each filled by a share from 0 to 1 along some colors, as a few paths. */
export function shaded(
  shapes: string[],
  shares: ArrayLike<number>,
  stops: Rgb[],
): SVGPathElement[] {
  const paths = new Array<string>(SHADES + 1).fill("");
  shapes.forEach((shape, at) => (paths[Math.round(shares[at] * SHADES)] += shape));
  return paths.map((d, shade) => {
    const fill = `rgb(${blend(stops, shade / SHADES).join()})`;
    return svg("path", { d, fill, stroke: fill, "stroke-width": 0.5 });
  });
}

export function marker(kind: "spawn" | "goal", [x, y]: Point): SVGElement {
  return svg("use", { href: `#${kind}`, x, y });
}

/** A shape marked as legal or not, with a badge at `badge`. */
export function verdictMark(d: string, legal: boolean, badge: Point): SVGElement {
  const sign = legal ? "M-5 0l3.5 4L5-4" : "M-4-4l8 8m0-8l-8 8";
  const upright = svg(
    "g",
    { class: "upright" },
    svg("circle", { class: "badge", r: 11 }),
    svg("path", { class: "sign", d: sign }),
  );
  return svg(
    "g",
    { class: `verdict ${legal ? "legal" : "illegal"}` },
    svg("path", { class: "shape", d }),
    svg("g", { transform: `translate(${badge.join()})` }, upright),
  );
}
