import * as abi from "./abi.js";
import type { Blocks } from "./blocks.js";
import { ABSOLUTE, AXES, toXyz, type CellId, type Place } from "./convert.js";
import { Handle } from "./handle.js";
import { InfiniteMap } from "./infinite-map.js";
import type { Library } from "./library.js";
import type { PathMap } from "./path.js";
import * as c from "./types.js";

/** What hides things besides walls, which always do. */
export interface View {
  /** The height of the eye. With one, hills hide what lies behind them. */
  eye?: number;
  /** The height of what is looked for: that of the eye. */
  target?: number;
  /** They need an `eye`. */
  blocks?: Blocks;
}

/** The buffers for finding what is seen, kept from one question to the next. */
export class Sight extends Handle<"qd_sight"> {
  constructor(library: Library) {
    super(library, library.make(abi.qd_sight_new), abi.qd_sight_free);
  }

  /** The cells within `range` that a cell sees, itself and the walls that face it included. */
  cells(map: PathMap, from: number, range: number, view: View = {}): readonly number[] {
    return this.library.list(c.u32, abi.qd_sight_cells, this, map, from, range, ...this.#raw(view));
  }

  /** As `cells`, by id. */
  cellsById(map: InfiniteMap, from: CellId, range: number, view: View = {}): readonly CellId[] {
    const question = [map, new c.Slot(abi.qd_cell, from), range, ...this.#raw(view)] as const;
    return this.library.list(abi.qd_cell, abi.qd_sight_cells_infinite, this, ...question);
  }

  /** For each pair of points, 1 if the first sees the second. */
  sees(
    map: PathMap | InfiniteMap,
    lines: readonly (readonly [Place, Place])[],
    view: View = {},
  ): Uint8Array {
    const seen = new Uint8Array(lines.length);
    const question = [toXyz(lines.flat()), lines.length, ...this.#raw(view), seen] as const;
    if (map instanceof InfiniteMap)
      this.library.call(abi.qd_infinite_map_sees, map, ...ABSOLUTE, ...question);
    else this.library.call(abi.qd_path_map_sees, map, AXES, ...question);
    return seen;
  }

  #raw({ blocks, ...heights }: View) {
    return [
      this.library.options(abi.qd_view, abi.qd_view_defaults, heights),
      blocks ?? null,
    ] as const;
  }
}
