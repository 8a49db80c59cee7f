import { NONE, type Library, type Point } from "../../module/index.js";
import { byId, onClick, onKey, svg } from "../dom.js";
import { keyOf, SHAPE, type Settings } from "../settings.js";
import { HEIGHT, verdictMark, WIDTH, type Board } from "./board.js";
import { drawMaze } from "./maze-picture.js";
import { Maze, type Site } from "./maze.js";

const REFUSALS: Partial<Record<Site, string>> = {
  cut: "A wall here would cut the route",
  spawn: "The spawn must stay open",
  goal: "The goal must stay open",
};

/** Painting walls, while the route and the flow field follow. */
export class Walls {
  readonly #root = byId<SVGGElement>("walls");
  readonly #picture = svg("g", { "pointer-events": "none" });
  readonly #cursor = svg("g");
  /** One for each kind of grid, so that its walls are still there on a return to it. */
  readonly #mazes = new Map<Settings["grid"], { key: string; maze: Maze }>();
  /** Set by `show`, which comes before any event. */
  #maze!: Maze;
  #flow = true;
  /** Where the pointer or the keys last were. */
  #at: Point = [WIDTH / 2.5, HEIGHT / 2];
  #stroke?: { readonly pointer: number; readonly erases: boolean };

  constructor(
    readonly library: Library,
    readonly board: Board,
  ) {
    const root = this.#root;
    // The picture is replaced during a stroke, so a touch needs something else to hold on to.
    const surface = svg("rect", { width: WIDTH, height: HEIGHT, fill: "transparent" });
    root.append(surface, this.#picture, this.#cursor);
    root.addEventListener("pointerdown", (event) => {
      if (this.#stroke) return;
      root.setPointerCapture(event.pointerId);
      this.#at = board.pointOf(event);
      this.#stroke = { pointer: event.pointerId, erases: event.button === 2 || this.#onWall() };
      this.#paintTo(this.#at, this.#stroke.erases);
    });
    root.addEventListener("pointermove", (event) => {
      if (!this.#stroke) this.#point(board.pointOf(event));
      else if (this.#stroke.pointer === event.pointerId) {
        this.#paintTo(board.pointOf(event), this.#stroke.erases);
      }
    });
    root.addEventListener("lostpointercapture", ({ pointerId }) => {
      if (this.#stroke?.pointer === pointerId) this.#stroke = undefined;
    });
    root.addEventListener("pointerleave", ({ pointerType }) => {
      // A finger cannot hover, so its last verdict stays.
      if (pointerType !== "touch") this.#hideCursor();
    });
    root.addEventListener(
      "focus",
      () => root.matches(":focus-visible") && this.#step([0, 0], false),
    );
    root.addEventListener("blur", () => this.#hideCursor());
    onKey(root, (event) => this.#press(event));
    onClick("clear-walls", () => {
      this.#maze.open(this.#maze.cellsThatAre("wall"));
      this.#draw();
    });
  }

  show(settings: Settings): void {
    const key = settings.grid === "organic" ? keyOf(settings, SHAPE) : "";
    let kept = this.#mazes.get(settings.grid);
    if (kept?.key !== key) {
      kept?.maze.free();
      kept = { key, maze: new Maze(this.library, settings) };
      this.#mazes.set(settings.grid, kept);
    }
    [this.#maze, this.#flow] = [kept.maze, settings.flow === "on"];
    this.#hideCursor();
    this.#draw();
  }

  #draw(): void {
    this.#picture.replaceChildren(...drawMaze(this.#maze, this.#flow));
    this.board.say(this.#summary());
  }

  #summary(): string {
    const walls = this.#maze.cellsThatAre("wall").length;
    const steps = this.#maze.route().steps;
    return `The route takes ${steps} steps, with ${walls} ${walls === 1 ? "wall" : "walls"}.`;
  }

  #onWall(): boolean {
    const cell = this.#maze.cellAt(this.#at);
    return cell !== NONE && this.#maze.siteOf(cell) === "wall";
  }

  #paintTo(end: Point, erases: boolean): void {
    const cells = this.#maze.cellsAlong(this.#at, end);
    if (erases) this.#maze.open(cells);
    const refused = erases
      ? undefined
      : cells.filter((cell) => REFUSALS[this.#maze.build(cell)]).at(-1);
    this.#draw();
    this.#point(end, refused);
  }

  /** Moves the cursor, and shows whether a wall may stand on its cell, or on one that was refused. */
  #point(at: Point, cell = this.#maze.cellAt(at)): void {
    this.#at = at;
    if (cell === NONE) return this.#hideCursor();
    const { shapes, centers } = this.#maze;
    const site = this.#maze.siteOf(cell);
    const refusal = REFUSALS[site];
    this.#cursor.replaceChildren(
      site === "wall"
        ? svg("path", { class: "picked", d: shapes[cell] })
        : verdictMark(shapes[cell], !refusal, [centers[cell][0] + 18, centers[cell][1] - 18]),
    );
    if (refusal) return this.board.callOut(centers[cell], false, refusal);
    this.board.hush();
    this.board.say(this.#summary());
  }

  #hideCursor(): void {
    this.#cursor.replaceChildren();
    this.board.hush();
  }

  #press({ key, shiftKey }: KeyboardEvent): boolean {
    const direction = this.board.directionOf(key);
    if (direction) this.#step(direction, shiftKey);
    else if (key === "Enter" || key === " ") this.#paintTo(this.#at, this.#onWall());
    else return false;
    return true;
  }

  /** Moves the cursor to the next cell in a direction, if there is one. */
  #step([dx, dy]: Point, paints: boolean): void {
    const maze = this.#maze;
    const under = maze.cellAt(this.#at);
    const cell = under === NONE ? maze.spawn : under;
    const [x, y] = maze.centers[cell];
    // A little askew, so that it does not run through a corner.
    const ahead = maze.cellsAlong([x, y], [x + 100 * dx + dy, y + 100 * dy + dx]);
    const at = maze.centers[ahead.find((other) => other !== cell) ?? cell];
    this.#point(at);
    if (paints) this.#paintTo(at, false);
  }
}
