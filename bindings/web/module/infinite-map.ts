import * as abi from "./abi.js";
import { CellMap, type MapCalls } from "./cell-map.js";
import { ABSOLUTE, counted, toPoints3, type CellId, type Point3 } from "./convert.js";
import type { Grid } from "./grid.js";
import type { Library } from "./library.js";
import * as c from "./types.js";

const CALLS: MapCalls<"qd_infinite_map", CellId> = {
  cell: abi.qd_cell,
  setWalls: abi.qd_infinite_map_set_walls_at,
  setCosts: abi.qd_infinite_map_set_costs_at,
  setBetween: abi.qd_infinite_map_set_between,
  between: abi.qd_infinite_map_between,
  pairs: abi.qd_infinite_map_pairs,
  setSlopes: abi.qd_infinite_map_set_slopes,
};

/** The walls and costs of any grid, endless or not, by id. `Searcher.findById` searches it. */
export class InfiniteMap extends CellMap<"qd_infinite_map", CellId> {
  protected readonly calls = CALLS;

  constructor(library: Library, address: number) {
    super(library, address, abi.qd_infinite_map_free);
  }

  /** A map on which the sea is a wall, and all other cells are open and cost 1. */
  static on(grid: Grid): InfiniteMap {
    const { library } = grid;
    return new InfiniteMap(
      library,
      library.make(abi.qd_infinite_map_new, grid, abi.QD_STEP_DISTANCE),
    );
  }

  /** The walls that were set. */
  walls(): readonly CellId[] {
    return this.library.list(abi.qd_cell, abi.qd_infinite_map_walls, this);
  }

  /** A byte for each cell, 1 for a wall. */
  wallsAt(cells: readonly CellId[]): Uint8Array {
    const walls = new Uint8Array(cells.length);
    this.library.call(abi.qd_infinite_map_walls_at, this, ...counted(abi.qd_cell, cells), walls);
    return walls;
  }

  costsAt(cells: readonly CellId[]): Float32Array {
    const costs = new Float32Array(cells.length);
    this.library.call(abi.qd_infinite_map_costs_at, this, ...counted(abi.qd_cell, cells), costs);
    return costs;
  }

  /** A short polyline that stays inside open cells, from the cells of a path. */
  smooth(cells: readonly CellId[]): Point3[] {
    const path = [this, ...ABSOLUTE, ...counted(abi.qd_cell, cells)] as const;
    return toPoints3(
      this.library.list(c.array(c.f64, 3), abi.qd_infinite_map_smooth, ...path).flat(),
    );
  }
}
