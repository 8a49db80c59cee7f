import type { Library, Placement, Point, Verdict } from "../../module/index.js";
import { byId, onClick, onKey, plural, svg } from "../dom.js";
import { distance, TAP_PIXELS } from "../gestures.js";
import type { Part } from "../part.js";
import type { Settings } from "../settings.js";
import { HEIGHT, WIDTH, type Board } from "./board.js";
import { History } from "./history.js";
import { DOCK, FIRST_TOWERS, Meadow, meadowPlacement, TOWER_SIZE } from "./meadow.js";
import { obstacleMarks, REACH, reasonFor, spotMark, towerElement } from "./tower-marks.js";

interface Tower {
  readonly element: SVGGElement;
  /** Where it stands, and goes back to. */
  home: Point;
  /** The library's name for it. The one on the dock has none. */
  handle?: bigint;
}

/** A tower on the move. `grip` is the pointer that holds it, and where on the board that went down. */
interface Held {
  readonly tower: Tower;
  readonly grip?: { readonly pointer: number; readonly start: Point; readonly pixel: Point };
  spot: Point;
}

const KEY_STEP = 10;

const isPoint = (item: unknown): item is Point =>
  Array.isArray(item) && item.length === 2 && item.every((at) => Math.abs(at as number) <= WIDTH);

/** Dragging towers over a map with a path. */
export class Towers implements Part {
  readonly #root = byId<SVGGElement>("towers");
  readonly #obstacle = svg("g");
  readonly #standing = svg("g");
  readonly #offenders = svg("g", { class: "offenders" });
  readonly #verdict = svg("g");
  readonly #meadow: Meadow;
  readonly #history = new History(isPoint);
  /** In the order that they were made, so the one on the dock is last. */
  #towers: Tower[] = [];
  /** Both are set by `show`, which comes before any event. */
  #settings!: Settings;
  #placement!: Placement;
  #held?: Held;
  /** How many presses in a row have not moved. Two remove a tower. */
  #taps = 0;

  constructor(
    readonly library: Library,
    readonly board: Board,
  ) {
    const layers = [this.#obstacle, this.#standing, this.#offenders, this.#verdict];
    this.#meadow = new Meadow(library);
    this.#root.append(...this.#meadow.draw(), ...layers);
    this.#listen();
    onClick("reset-towers", () => {
      this.#history.record(undefined);
      this.#restore("The towers are back where they began.");
    });
  }

  get keys(): SVGElement {
    return this.#towers[0].element;
  }

  show(settings: Settings): void {
    this.#settings = settings;
    this.#history.visit(settings);
    this.board.play({
      claims: (event) => !!this.#towerAt(event),
      interrupt: () => this.#putBack(),
    });
    this.#restore("Drag a tower: where may it stand, and what does it see?");
  }

  travel(redo: boolean): void {
    this.#history.travel(redo);
    this.#restore(redo ? "Redone." : "Undone.");
  }

  /** Sets up the rules of the settings, and the towers of the history. */
  #restore(message: string): void {
    this.#release();
    const { spacing, measure } = this.#settings;
    this.#placement?.free();
    this.#placement = meadowPlacement(this.library, { spacing, wholeSquare: measure === "square" });
    this.#towers = [];
    this.#standing.replaceChildren();
    for (const spot of this.#history.items ?? FIRST_TOWERS) this.#stand(this.#add(), spot);
    this.#add();
    this.#report(message);
  }

  /** Says what happened, and marks and counts the towers that the present rules forbid. */
  #report(message: string): void {
    const illegal = this.#towers.filter(
      (tower) => tower.handle && this.#judge(tower, tower.home).reason !== "legal",
    );
    this.#offenders.replaceChildren(...illegal.map(({ home }) => spotMark(home, false)));
    const count = `${plural(illegal.length, "tower")} ${illegal.length > 1 ? "break" : "breaks"}`;
    this.board.say(illegal.length > 0 ? `${message} ${count} these rules.` : message);
  }

  #judge({ handle }: Tower, spot: Point): Verdict {
    return this.#placement.check([spot], handle)[0];
  }

  #record(): void {
    this.#history.record(this.#towers.filter(({ handle }) => handle).map(({ home }) => home));
  }

  /** Puts a new tower on the dock. */
  #add(): Tower {
    const tower: Tower = { element: towerElement(), home: DOCK };
    tower.element.addEventListener("blur", () => this.#held?.tower === tower && this.#putBack());
    onKey(tower.element, (event) => this.#press(tower, event));
    draw(tower, DOCK);
    this.#standing.append(tower.element);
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

  #demolish(tower: Tower | undefined): void {
    this.#putBack();
    if (!tower?.handle) return;
    this.#placement.removeTower(tower.handle);
    this.#towers = this.#towers.filter((other) => other !== tower);
    tower.element.remove();
    this.#towers.at(-1)?.element.focus();
    this.#record();
    this.#report("The tower is gone.");
  }

  /** The tower that is drawn under the pointer, or else the nearest within reach. */
  #towerAt(event: MouseEvent): Tower | undefined {
    const [x, y] = this.board.pointOf(event);
    const gap = ({ home }: Tower) => Math.max(Math.abs(home[0] - x), Math.abs(home[1] - y));
    const near = this.#towers.filter((tower) => gap(tower) <= REACH);
    return (
      near.findLast((tower) => gap(tower) <= TOWER_SIZE / 2) ??
      near.sort((a, b) => gap(a) - gap(b))[0]
    );
  }

  #listen(): void {
    const root = this.#root;
    const gripOf = ({ pointerId }: PointerEvent) =>
      this.#held?.grip?.pointer === pointerId ? this.#held.grip : undefined;
    // The browser would give the focus to whichever tower's reach lies on top.
    root.addEventListener("mousedown", (event) => event.preventDefault());
    root.addEventListener("pointerdown", (event) => {
      const tower = this.#towerAt(event);
      if (!tower || !event.isPrimary || event.button !== 0) return;
      root.setPointerCapture(event.pointerId);
      tower.element.focus({ focusVisible: false });
      this.#taps++;
      this.#lift(tower, {
        pointer: event.pointerId,
        start: this.board.pointOf(event),
        pixel: [event.clientX, event.clientY],
      });
    });
    root.addEventListener("pointermove", (event) => {
      const [grip, home] = [gripOf(event), this.#held?.tower.home];
      if (!grip || !home) return;
      if (distance(grip.pixel, [event.clientX, event.clientY]) > TAP_PIXELS) this.#taps = 0;
      const [x, y] = this.board.pointOf(event);
      this.#carry([home[0] + x - grip.start[0], home[1] + y - grip.start[1]]);
    });
    root.addEventListener("pointerup", (event) => gripOf(event) && this.#drop());
    root.addEventListener("pointercancel", (event) => gripOf(event) && this.#putBack());
    // A long touch asks for the menu too, but is the start of a drag.
    root.addEventListener(
      "contextmenu",
      (event) => this.#held?.grip ?? this.#demolish(this.#towerAt(event)),
    );
    // A click and then a quick drag count as a double click too.
    root.addEventListener(
      "dblclick",
      (event) => this.#taps > 1 && this.#demolish(this.#towerAt(event)),
    );
  }

  #press(tower: Tower, { key, shiftKey }: KeyboardEvent): boolean {
    const [direction, held] = [this.board.directionOf(key), this.#held];
    if (direction) {
      const { spot } = held ?? this.#lift(tower);
      const step = KEY_STEP * (shiftKey ? 5 : 1);
      const within = (axis: number, most: number) =>
        Math.min(Math.max(spot[axis] + direction[axis] * step, 0), most);
      const next: Point = [within(0, WIDTH), within(1, HEIGHT)];
      this.board.reveal(next);
      this.#carry(next);
    } else if (key === "Enter" || key === " ") {
      if (held) this.#drop();
      else this.#lift(tower);
    } else if (key === "Escape") this.#putBack();
    else if (key === "Delete" || key === "Backspace") this.#demolish(tower);
    else return false;
    return true;
  }

  #lift(tower: Tower, grip?: Held["grip"]): Held {
    this.#release();
    const held = (this.#held = { tower, grip, spot: tower.home });
    tower.element.classList.add("held");
    this.#offenders.replaceChildren();
    if (tower.handle) this.#carry(tower.home);
    return held;
  }

  #carry(spot: Point): void {
    if (!this.#held) return;
    this.#held.spot = spot;
    const verdict = this.#judge(this.#held.tower, spot);
    const legal = verdict.reason === "legal";
    const homeOf = (wanted: bigint) =>
      this.#towers.filter(({ handle }) => handle === wanted).map(({ home }) => home);
    draw(this.#held.tower, spot);
    this.#meadow.lookFrom(verdict.reason === "bounds" ? undefined : spot);
    this.#obstacle.replaceChildren(...obstacleMarks(verdict, homeOf));
    this.#verdict.replaceChildren(spotMark(spot, legal));
    this.board.callOut(spot, legal, reasonFor(verdict));
  }

  #drop(): void {
    if (!this.#held) return;
    const { tower, spot } = this.#held;
    const verdict = this.#judge(tower, spot);
    const legal = verdict.reason === "legal";
    if (legal && spot !== tower.home) {
      if (!tower.handle) this.#add();
      this.#stand(tower, spot);
      this.#record();
    }
    this.#release();
    this.#report(legal ? "The tower stands." : `${reasonFor(verdict)}, so it went back.`);
  }

  #putBack(): void {
    if (!this.#held) return;
    this.#release();
    this.#report("The tower went back.");
  }

  /** Ends a move, with the tower at its home. */
  #release(): void {
    const tower = this.#held?.tower;
    this.#held = undefined;
    this.#obstacle.replaceChildren();
    this.#verdict.replaceChildren();
    this.#meadow.lookFrom(undefined);
    this.board.hush();
    if (!tower) return;
    tower.element.classList.remove("held");
    draw(tower, tower.home);
  }
}

function draw({ element }: Tower, [x, y]: Point): void {
  element.style.translate = `${x}px ${y}px`;
}
