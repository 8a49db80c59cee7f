import { NONE, type CellId, type Library, type Point } from "../../module/index.js";
import { byId, onClick, onKey, plural, svg } from "../dom.js";
import type { Part } from "../part.js";
import { DEFAULTS, keyOf, SHAPE, type Settings } from "../settings.js";
import { HEIGHT, verdictMark, WIDTH, type Board } from "./board.js";
import { Cursor } from "./cursor.js";
import { History } from "./history.js";
import { March } from "./march.js";
import { drawMaze } from "./maze-picture.js";
import { Maze, type Site } from "./maze.js";

const REFUSALS: Partial<Record<Site, string>> = {
  cut: "A wall here would cut the route",
  spawn: "The spawn must stay open",
  goal: "The goal must stay open",
};

function isId(item: unknown): item is CellId {
  const { q, r, index } = Object(item) as CellId;
  return [q, r, index].every((part) => part === (part | 0)) && index >= 0;
}

/** Painting walls, while the route and the flow field follow. */
export class Walls implements Part {
  readonly keys = byId<SVGGElement>("walls");
  readonly #picture = svg("g", { "pointer-events": "none" });
  readonly #mark = svg("g");
  readonly #cursor = new Cursor();
  readonly #march = new March();
  readonly #history = new History(isId);
  /** Set by `show`, which comes before any event. */
  #maze!: Maze;
  #shape = "";
  /** How the last crowd fared, until the walls change. */
  #news = "";
  #settings = DEFAULTS;
  /** Where the pointer or the keys last were. */
  #at: Point = [WIDTH / 2.5, HEIGHT / 2];
  #stroke?: { readonly pointer: number; readonly erases: boolean };
  /** Whether a wall came or went since the history last heard. */
  #painted = false;

  constructor(
    readonly library: Library,
    readonly board: Board,
  ) {
    const root = this.keys;
    // The picture is replaced during a stroke, so a touch needs something else to hold on to.
    const surface = svg("rect", { width: WIDTH, height: HEIGHT, fill: "transparent" });
    root.append(surface, this.#picture, this.#march.element, this.#mark);
    root.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary || !this.#paints(event)) return;
      root.setPointerCapture(event.pointerId);
      this.#at = board.pointOf(event);
      this.#stroke = { pointer: event.pointerId, erases: event.button === 2 || this.#erasesHere() };
      this.#paintTo(this.#at, this.#stroke.erases);
    });
    root.addEventListener("pointermove", (event) => {
      if (this.#stroke?.pointer === event.pointerId)
        this.#paintTo(board.pointOf(event), this.#stroke.erases);
      else if (event.buttons === 0) this.#point(board.pointOf(event));
    });
    for (const type of ["pointerup", "pointercancel"] as const) {
      root.addEventListener(type, ({ pointerId }) => {
        if (this.#stroke?.pointer !== pointerId) return;
        this.#stroke = undefined;
        this.#record();
      });
    }
    root.addEventListener("pointerleave", ({ pointerType }) => {
      // A finger cannot hover, so its last verdict stays.
      if (pointerType !== "touch") this.#hideCursor();
    });
    root.addEventListener("focus", () => root.matches(":focus-visible") && this.#point(this.#at));
    root.addEventListener("blur", () => this.#hideCursor());
    onKey(root, (event) => this.#press(event));
    onClick("send-crowd", () => {
      this.#news = "";
      this.#say();
      this.#march.start(this.#maze, (sent, lost) => {
        this.#news =
          lost > 0 ? `${sent - lost} arrived, and ${lost} were walled in.` : `All ${sent} arrived.`;
        this.#say();
      });
    });
    onClick("clear-walls", () => {
      this.#history.record([]);
      this.#restore();
    });
  }

  show(settings: Settings): void {
    const shape = keyOf(settings, ["grid", ...SHAPE]);
    if (shape !== this.#shape) {
      this.#march.stop();
      this.#maze?.free();
      [this.#maze, this.#shape] = [new Maze(this.library, settings), shape];
    }
    this.#settings = settings;
    this.#history.visit(settings);
    this.board.play({
      claims: (event) => this.#paints(event),
      interrupt: () => this.#stroke && this.#restore(),
    });
    this.#restore();
  }

  travel(redo: boolean): void {
    this.#history.travel(redo);
    this.#restore();
  }

  /** Shows the walls of the history. */
  #restore(): void {
    [this.#stroke, this.#painted] = [undefined, false];
    this.#maze.restore(this.#history.items);
    this.#draw();
    this.#hideCursor();
  }

  /** A stroke that changed nothing is no step to undo, and no work to keep. */
  #record(): void {
    if (this.#painted) this.#history.record(this.#maze.walls);
    this.#painted = false;
  }

  #paints({ button }: PointerEvent): boolean {
    return this.#settings.brush !== "move" && (button === 0 || button === 2);
  }

  #draw(): void {
    this.#news = "";
    this.#picture.replaceChildren(...drawMaze(this.#maze, this.#settings.flow === "on"));
    this.#say();
  }

  #say(): void {
    // A crowd may arrive while the other game is shown.
    if (this.keys.hasAttribute("hidden")) return;
    const walls = this.#maze.cellsThatAre("wall").length;
    const steps = this.#maze.steps();
    this.board.say(
      `The route takes ${steps} steps, with ${plural(walls, "wall")}. ${this.#news}`.trim(),
    );
  }

  /** A stroke erases if the eraser is on, or if it starts on a wall. */
  #erasesHere(): boolean {
    if (this.#settings.brush === "erase") return true;
    const cell = this.#maze.cellAt(this.#at);
    return cell !== NONE && this.#maze.siteOf(cell) === "wall";
  }

  #paintTo(end: Point, erases: boolean): void {
    const cells = this.#maze.cellsAlong(this.#at, end);
    this.#painted ||= cells.some((cell) => this.#maze.siteOf(cell) === (erases ? "wall" : "free"));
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
    const building = this.#settings.brush === "build";
    const refusal = building && REFUSALS[site];
    this.#mark.replaceChildren(
      site === "wall" || !building
        ? svg("path", { class: "picked", d: shapes[cell] })
        : verdictMark(shapes[cell], !refusal, [centers[cell][0] + 18, centers[cell][1] - 18]),
    );
    if (refusal) return this.board.callOut(centers[cell], false, refusal);
    this.board.hush();
    this.#say();
  }

  #hideCursor(): void {
    this.#mark.replaceChildren();
    this.board.hush();
    this.#say();
  }

  #press({ key, shiftKey }: KeyboardEvent): boolean {
    const [direction, maze] = [this.board.directionOf(key), this.#maze];
    const under = maze.cellAt(this.#at);
    if (direction) {
      const at =
        maze.centers[this.#cursor.step(maze, under === NONE ? maze.spawn : under, direction)];
      this.board.reveal(at);
      this.#point(at);
      if (!shiftKey) return true;
      this.#paintTo(at, this.#settings.brush === "erase");
    } else if (key === "Enter" || key === " ") this.#paintTo(this.#at, this.#erasesHere());
    else return false;
    this.#record();
    return true;
  }
}
