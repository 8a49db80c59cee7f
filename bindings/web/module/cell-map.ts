import * as abi from "./abi.js";
import { code } from "./convert.js";
import { Handle } from "./handle.js";
import * as c from "./types.js";

const BETWEEN = { wall: abi.QD_BETWEEN_WALL, cost: abi.QD_BETWEEN_COST, link: abi.QD_BETWEEN_LINK };
/**
 * A number that two cells have. `wall` is 1 for a wall on their edge. `cost` is what crossing it one
 * way adds, and infinity bars that. `link` is the cost of a ladder or a portal, or infinity for none.
 */
export type Between = keyof typeof BETWEEN;

/** The fields of `qd_slopes`. Each that is left out is free of limit or cost. */
export type Slopes = Partial<c.Value<typeof abi.qd_slopes>>;

type Of<Kind extends string, A extends unknown[]> = c.Export<
  (map: c.Owner<Kind>, ...args: A) => void
>;

/** How one kind of map names its cells and its functions. */
export interface MapCalls<Kind extends string, Cell> {
  cell: c.Layout<Cell>;
  setWalls: Of<Kind, [c.Memory, number, number]>;
  setCosts: Of<Kind, [c.Memory, c.Memory, number]>;
  setBetween: Of<Kind, [number, c.Memory, c.Memory, number]>;
  between: Of<Kind, [number, c.Memory, number, c.Memory]>;
  pairs: Of<Kind, [number, c.Memory, number, c.Memory]>;
  setSlopes: Of<Kind, [c.Memory]>;
}

/** What both kinds of map have: walls and costs on cells and on edges, links and slopes. */
export abstract class CellMap<Kind extends string, Cell> extends Handle<Kind> {
  protected abstract readonly calls: MapCalls<Kind, Cell>;

  setWalls(cells: readonly Cell[], wall: boolean): void {
    const list = c.list(this.calls.cell, cells);
    this.library.call(this.calls.setWalls, this, list, cells.length, Number(wall));
  }

  /** Gives each cell what a unit of length costs on a step into it: a finite number above 0. */
  setCosts(cells: readonly Cell[], costs: readonly number[]): void {
    const list = c.list(this.calls.cell, cells);
    const values = new c.Slot(c.array(c.f32, cells.length), costs);
    this.library.call(this.calls.setCosts, this, list, values, cells.length);
  }

  /** Gives each pair of cells its value. If one is refused, none is set. */
  setBetween(
    what: Between,
    pairs: readonly (readonly [Cell, Cell])[],
    values: readonly number[],
  ): void {
    const numbers = new c.Slot(c.array(c.f32, pairs.length), values);
    this.library.call(
      this.calls.setBetween,
      this,
      toBetween(what),
      c.list(this.#pair, pairs),
      numbers,
      pairs.length,
    );
  }

  between(what: Between, pairs: readonly (readonly [Cell, Cell])[]): Float32Array {
    const values = new Float32Array(pairs.length);
    this.library.call(
      this.calls.between,
      this,
      toBetween(what),
      c.list(this.#pair, pairs),
      pairs.length,
      values,
    );
    return values;
  }

  /** The pairs whose value was set. A wall comes once. */
  pairs(what: Between): readonly (readonly [Cell, Cell])[] {
    return this.library.list(this.#pair, this.calls.pairs, this, toBetween(what));
  }

  setSlopes(slopes: Slopes): void {
    this.library.call(
      this.calls.setSlopes,
      this,
      this.library.options(abi.qd_slopes, abi.qd_slopes_defaults, slopes),
    );
  }

  get #pair() {
    return c.array(this.calls.cell, 2) as c.Layout<readonly [Cell, Cell]>;
  }
}

const toBetween = (what: Between) => code(BETWEEN, what, "what");
