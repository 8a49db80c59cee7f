import { Placement, type Library, type Point, type Verdict } from "../../module/index.js";
import { byId, onClick, onKey, polygon, polyline, svg } from "../dom.js";
import { DEFAULTS, type Settings } from "../settings.js";
import { HEIGHT, verdictMark, WIDTH, type Board } from "./board.js";
import { DOCK, drawMeadow, FIELD, FIRST_TOWERS, ROAD, ROAD_RADIUS, TOWER_SIZE } from "./meadow.js";

interface Tower {
  readonly element: SVGGElement;
  /** Where it stands, and goes back to. */
  home: Point;
  /** The library's name for it. The one on the dock has none. */
  handle?: bigint;
}

/** A tower on the move. `grip` is the pointer that holds it, and how far from its center. */
interface Held {
  readonly tower: Tower;
  readonly grip?: { readonly pointer: number; readonly offset: Point };
  spot: Point;
}

const REASONS: Record<Verdict["reason"], string> = {
  legal: "It can stand here",
  tower: "Too close to a tower",
  path: "Too close to the path",
  bounds: "Outside the map",
};
const KEY_STEP = 10;

function box([left, top]: Point, [right, bottom]: Point): string {
  return polygon([
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ]);
}

function square([x, y]: Point, half: number): string {
  return box([x - half, y - half], [x + half, y + half]);
}

/** Dragging towers over a map with a path. */
export class Towers {
  readonly #obstacle = svg("g");
  readonly #standing = svg("g");
  readonly #verdict = svg("g");
  #towers: Tower[] = [];
  #placement: Placement;
  #held?: Held;

  constructor(
    readonly library: Library,
    readonly board: Board,
  ) {
    byId("towers").append(...drawMeadow(library), this.#obstacle, this.#standing, this.#verdict);
    this.#placement = this.#rule(DEFAULTS);
    this.#reset();
    onClick("reset-towers", () => this.#reset());
  }

  show(settings: Settings): void {
    this.#release();
    this.#placement.free();
    this.#placement = this.#rule(settings);
    this.board.say("Drag a tower, and see where it may stand.");
  }

  /** A placement with these rules, and the towers that stand. */
  #rule({ spacing, measure }: Settings): Placement {
    const options = { spacing, wholeSquare: measure === "square", bounds: FIELD };
    const placement = new Placement(this.library, TOWER_SIZE, options);
    placement.addPath(ROAD, ROAD_RADIUS);
    for (const tower of this.#towers) {
      if (tower.handle) tower.handle = placement.addTower(tower.home);
    }
    return placement;
  }

  #reset(): void {
    this.#release();
    for (const tower of this.#towers) this.#remove(tower);
    for (const spot of FIRST_TOWERS) this.#stand(this.#add(), spot);
    this.#add();
  }

  /** Puts a new tower on the dock. */
  #add(): Tower {
    const element = svg(
      "g",
      { class: "tower", tabindex: 0, role: "button", "aria-label": "New tower" },
      svg("rect", { class: "reach", x: -34, y: -34, width: 68, height: 68, rx: 12 }),
      svg("use", { href: "#tower", class: "upright" }),
    );
    const tower: Tower = { element, home: DOCK };
    this.#listen(tower);
    draw(tower, DOCK);
    this.#standing.append(element);
    this.#towers.push(tower);
    return tower;
  }

  #stand(tower: Tower, spot: Point): void {
    if (tower.handle) this.#placement.moveTower(tower.handle, spot);
    else tower.handle = this.#placement.addTower(spot);
    tower.home = spot;
    tower.element.ariaLabel = `Tower at ${spot.map(Math.round).join(", ")}`;
    draw(tower, spot);
  }

  #remove(tower: Tower): void {
    if (tower.handle) this.#placement.removeTower(tower.handle);
    this.#towers = this.#towers.filter((other) => other !== tower);
    tower.element.remove();
  }

  #demolish(tower: Tower): void {
    this.#release();
    if (!tower.handle) return;
    this.#remove(tower);
    this.#towers.at(-1)?.element.focus();
    this.board.say("The tower is gone.");
  }

  #listen(tower: Tower): void {
    const { element } = tower;
    const gripOf = ({ pointerId }: PointerEvent) =>
      this.#held?.grip?.pointer === pointerId ? this.#held.grip : undefined;
    element.addEventListener("pointerdown", (event) => {
      if (this.#held?.grip || event.button !== 0) return;
      element.setPointerCapture(event.pointerId);
      const [x, y] = this.board.pointOf(event);
      this.#lift(tower, {
        pointer: event.pointerId,
        offset: [tower.home[0] - x, tower.home[1] - y],
      });
    });
    element.addEventListener("pointermove", (event) => {
      const [grip, [x, y]] = [gripOf(event), this.board.pointOf(event)];
      if (grip) this.#carry([x + grip.offset[0], y + grip.offset[1]]);
    });
    element.addEventListener("pointerup", (event) => gripOf(event) && this.#drop());
    element.addEventListener("pointercancel", (event) => gripOf(event) && this.#release());
    // A long touch asks for the menu too, but is the start of a drag.
    element.addEventListener("contextmenu", () => this.#held?.grip ?? this.#demolish(tower));
    element.addEventListener("dblclick", () => this.#demolish(tower));
    element.addEventListener("blur", () => this.#held?.tower === tower && this.#release());
    onKey(element, (event) => this.#press(tower, event));
  }

  #press(tower: Tower, { key, shiftKey }: KeyboardEvent): boolean {
    const [direction, held] = [this.board.directionOf(key), this.#held];
    if (direction) {
      const { spot } = held ?? this.#lift(tower);
      const step = KEY_STEP * (shiftKey ? 5 : 1);
      const within = (axis: number, most: number) =>
        Math.min(Math.max(spot[axis] + direction[axis] * step, 0), most);
      this.#carry([within(0, WIDTH), within(1, HEIGHT)]);
    } else if (key === "Enter" || key === " ") {
      if (held) this.#drop();
      else this.#lift(tower);
    } else if (key === "Escape") {
      this.#release();
      this.board.say("The tower went back.");
    } else if (key === "Delete" || key === "Backspace") this.#demolish(tower);
    else return false;
    return true;
  }

  #lift(tower: Tower, grip?: Held["grip"]): Held {
    this.#release();
    const held = (this.#held = { tower, grip, spot: tower.home });
    tower.element.classList.add("held");
    if (tower.handle) this.#carry(tower.home);
    return held;
  }

  #carry(spot: Point): void {
    if (!this.#held) return;
    this.#held.spot = spot;
    const [verdict] = this.#placement.check([spot], this.#held.tower.handle);
    const legal = verdict.reason === "legal";
    draw(this.#held.tower, spot);
    this.#obstacle.replaceChildren(...this.#pointOut(verdict));
    this.#verdict.replaceChildren(verdictMark(square(spot, TOWER_SIZE / 2), legal, spot));
    this.board.callOut(spot, legal, REASONS[verdict.reason]);
  }

  /** A mark on what is in the way. */
  #pointOut(verdict: Verdict): SVGElement[] {
    const mark = (d: string, more = {}) =>
      svg("path", { class: `obstacle by-${verdict.reason}`, d, ...more });
    switch (verdict.reason) {
      case "legal":
        return [];
      case "tower":
        return this.#towers
          .filter(({ handle }) => handle === verdict.tower)
          .map(({ home }) => mark(square(home, TOWER_SIZE / 2 + 7)));
      case "path": {
        const segment = polyline(ROAD.slice(verdict.segment, verdict.segment + 2));
        return [mark(segment, { "stroke-width": 2 * ROAD_RADIUS })];
      }
      case "bounds":
        return [mark(box(...FIELD))];
    }
  }

  #drop(): void {
    if (!this.#held) return;
    const { tower, spot } = this.#held;
    const [{ reason }] = this.#placement.check([spot], tower.handle);
    if (reason === "legal") {
      if (!tower.handle) this.#add();
      this.#stand(tower, spot);
    }
    this.#release();
    this.board.say(
      reason === "legal" ? "The tower stands." : `${REASONS[reason]}, so it went back.`,
    );
  }

  /** Ends a move, with the tower at its home. */
  #release(): void {
    const tower = this.#held?.tower;
    this.#held = undefined;
    this.#obstacle.replaceChildren();
    this.#verdict.replaceChildren();
    this.board.hush();
    if (!tower) return;
    tower.element.classList.remove("held");
    draw(tower, tower.home);
  }
}

function draw({ element }: Tower, [x, y]: Point): void {
  element.style.translate = `${x}px ${y}px`;
}
