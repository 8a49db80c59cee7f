import * as abi from "./abi.js";
import { CellMap, type MapCalls } from "./cell-map.js";
import {
  AXES,
  counted,
  OUTCOMES,
  toPoints,
  type CellId,
  type Outcome,
  type Place,
  type Point,
} from "./convert.js";
import { Handle } from "./handle.js";
import type { InfiniteMap } from "./infinite-map.js";
import type { Library } from "./library.js";
import type { Mesh } from "./mesh.js";
import { RegularGrid } from "./regular.js";
import { findRoute, type Ground, type Route, type Walker } from "./route.js";
import * as c from "./types.js";

export interface SearchOptions {
  /** The most cells to expand: 250,000. */
  budget?: number;
  /** The share by which the path may cost more than the cheapest: 0. */
  slack?: number;
  /** Goes on with the last search, if that was the same and ran out of its budget. */
  resume?: boolean;
}

/** How a search by id ended. Unless a path was found, it has no cells and an infinite cost. */
export interface PathById {
  outcome: Outcome;
  cost: number;
  cells: readonly CellId[];
}

const CALLS: MapCalls<"qd_path_map", number> = {
  cell: c.u32,
  setWalls: abi.qd_path_map_set_walls_at,
  setCosts: abi.qd_path_map_set_costs_at,
  setBetween: abi.qd_path_map_set_between,
  between: abi.qd_path_map_between,
  pairs: abi.qd_path_map_pairs,
  setSlopes: abi.qd_path_map_set_slopes,
};

/** The cells of a mesh or a regular grid, with walls. A step costs the distance between centers. */
export class PathMap extends CellMap<"qd_path_map", number> {
  protected readonly calls = CALLS;

  /** With `diagonals`, a regular grid of squares has 8 neighbors. */
  constructor(cells: Mesh | RegularGrid, diagonals = false) {
    const [{ library }, step] = [cells, abi.QD_STEP_DISTANCE];
    if (diagonals && !(cells instanceof RegularGrid)) {
      throw new TypeError("a mesh has no diagonal steps; pass a RegularGrid of squares");
    }
    const address =
      cells instanceof RegularGrid
        ? library.make(abi.qd_path_map_regular, cells, Number(diagonals), step)
        : library.make(abi.qd_path_map_new, cells, step);
    super(library, address, abi.qd_path_map_free);
  }

  get cellCount(): number {
    return this.library.call(abi.qd_path_map_cell_count, this);
  }

  /** A view with a byte for each cell, 1 for a wall. Change it with `setWalls` only. */
  get walls(): Uint8Array {
    const address = this.library.call(abi.qd_path_map_walls, this);
    return this.view(Uint8Array, address, this.cellCount);
  }

  /** For each cell, a `QD_SITE_` constant: free, a wall, or needed for a spawn to reach a goal. */
  sites(spawns: readonly number[], goals: readonly number[]): Uint8Array {
    const sites = new Uint8Array(this.cellCount);
    const ends = [...counted(c.u32, spawns), ...counted(c.u32, goals)] as const;
    this.library.call(abi.qd_path_map_sites, this, ...ends, sites, sites.length);
    return sites;
  }

  /** A short polyline that stays inside open cells, from the cells of a path. */
  smooth(cells: readonly number[]): Point[] {
    const point = c.array(c.f32, 3);
    const line = this.library.list(
      point,
      abi.qd_path_map_smooth,
      this,
      AXES,
      ...counted(c.u32, cells),
    );
    return toPoints(line.flat());
  }
}

/** The buffers of a search, kept from one to the next. */
export class Searcher extends Handle<"qd_searcher"> {
  constructor(library: Library) {
    super(library, library.make(abi.qd_searcher_new), abi.qd_searcher_free);
  }

  /** A cheapest path, with both its ends, if there is one. */
  find(map: PathMap, start: number, goal: number): { cost: number; cells: number[] } | undefined {
    const [path, cells] = [new c.Slot(abi.qd_path), new c.Slot(c.input)];
    this.library.call(abi.qd_searcher_find, this, map, start, goal, null, path, cells);
    const { outcome, cost, cellCount } = path.value;
    if (outcome !== abi.QD_OUTCOME_FOUND) return undefined;
    return { cost, cells: [...this.library.view(Uint32Array, cells.value, cellCount)] };
  }

  /** A route from point to point that turns only at corners, and follows the ground. */
  route(ground: Ground, start: Place, goal: Place, walker: Walker = {}): Route {
    return findRoute(this, ground, start, goal, walker);
  }

  /** The `QD_SITE_` constant for a building on all of some cells. The map stays as it is. */
  footprint(
    map: PathMap,
    spawns: readonly number[],
    goals: readonly number[],
    cells: readonly number[],
  ): number {
    const lists = [
      ...counted(c.u32, spawns),
      ...counted(c.u32, goals),
      ...counted(c.u32, cells),
    ] as const;
    return this.library.answer(c.u32, abi.qd_searcher_footprint, this, map, ...lists);
  }

  /** As `find`, by id. */
  findById(map: InfiniteMap, start: CellId, goal: CellId, options: SearchOptions = {}): PathById {
    const { library } = this;
    const [path, cells] = [new c.Slot(abi.qd_path), new c.Slot(c.input)];
    const ends = [new c.Slot(abi.qd_cell, start), new c.Slot(abi.qd_cell, goal)] as const;
    const search = library.options(abi.qd_search, abi.qd_search_defaults, {
      ...options,
      resume: Number(options.resume ?? false),
    });
    library.call(abi.qd_searcher_find_infinite, this, map, ...ends, search, path, cells);
    const { outcome, cost, cellCount } = path.value;
    const found = library.read(c.array(abi.qd_cell, cellCount), cells.value);
    return { outcome: OUTCOMES[outcome], cost, cells: found };
  }
}

/** For every cell, the way to the nearest goal. Its arrays are views, as a mesh's are. */
export class FlowField extends Handle<"qd_flow_field"> {
  constructor(map: PathMap, goals: readonly number[]) {
    const address = map.library.make(abi.qd_flow_field_new, map, ...counted(c.u32, goals));
    super(map.library, address, abi.qd_flow_field_free);
  }

  get cellCount(): number {
    return this.library.call(abi.qd_flow_field_cell_count, this);
  }

  /** The cost of each cell's cheapest path, or infinity. */
  get distances(): Float64Array {
    const address = this.library.call(abi.qd_flow_field_distances, this);
    return this.view(Float64Array, address, this.cellCount);
  }

  /** The cell to step to: itself at a goal, and `NONE` where there is no path. */
  get next(): Uint32Array {
    const address = this.library.call(abi.qd_flow_field_next, this);
    return this.view(Uint32Array, address, this.cellCount);
  }

  /** Catches up with the changes of `map`. */
  update(map: PathMap): void {
    this.library.call(abi.qd_flow_field_update, this, map);
  }
}
