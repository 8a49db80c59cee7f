import * as abi from "./abi.js";
import { AXES, code, toPoints, toTiling, toXyz, type Point, type Tiling } from "./convert.js";
import { Grid, type Coordinates } from "./grid.js";
import { Handle } from "./handle.js";
import type { Library } from "./library.js";
import { Mesh } from "./mesh.js";
import * as c from "./types.js";

const WRAPS = {
  none: abi.QD_WRAP_NONE,
  x: abi.QD_WRAP_X,
  y: abi.QD_WRAP_Y,
  both: abi.QD_WRAP_BOTH,
};
export type Wrap = keyof typeof WRAPS;

const PAIR = /* @__PURE__ */ c.array(c.i32, 2) as c.Layout<Coordinates>;

/** A finite triangle, square or hex grid. It stores no cells, and names them by their indices. */
export class RegularGrid extends Handle<"qd_regular"> {
  private constructor(library: Library, address: number) {
    super(library, address, abi.qd_regular_free);
  }

  /** Its top left is at the origin. Each cell fills a box, or with no height has edges that long. */
  static rectangle(
    library: Library,
    tiling: Tiling,
    columns: number,
    rows: number,
    cellWidth = 1,
    cellHeight = 0,
  ): RegularGrid {
    const shape = [toTiling(tiling), columns, rows, cellWidth, cellHeight] as const;
    return new RegularGrid(library, library.make(abi.qd_regular_rectangle, ...shape));
  }

  /** `size` triangles to a side, or that many rings of hexes, round the origin. */
  static hexagon(
    library: Library,
    tiling: Tiling,
    size: number,
    cellWidth = 1,
    cellHeight = 0,
  ): RegularGrid {
    const shape = [toTiling(tiling), size, cellWidth, cellHeight] as const;
    return new RegularGrid(library, library.make(abi.qd_regular_hexagon, ...shape));
  }

  get cellCount(): number {
    return this.library.call(abi.qd_regular_cell_count, this);
  }

  /** How far apart the copies of the world lie, or 0 along an axis that does not wrap. */
  get period(): Point {
    return toPoints(this.library.answer(c.array(c.f32, 3), abi.qd_regular_period, this, AXES))[0];
  }

  /** Joins opposite borders of a rectangle, for its queries and for what is made from it later. */
  wrap(wrap: Wrap): this {
    this.library.call(abi.qd_regular_wrap, this, code(WRAPS, wrap, "wrap"));
    return this;
  }

  mesh(): Mesh {
    return new Mesh(this.library, this.library.make(abi.qd_regular_mesh, this));
  }

  grid(): Grid {
    return new Grid(this.library, this.library.make(abi.qd_regular_grid, this));
  }

  /** The cell at each pair of coordinates, or `NONE`. */
  indices(coordinates: readonly Coordinates[]): readonly number[] {
    const asked = [this, c.list(PAIR, coordinates), coordinates.length] as const;
    return this.library.answer(c.array(c.u32, asked[2]), abi.qd_regular_indices, ...asked);
  }

  /** The coordinates of each cell, or of its copy that is nearest the cell `near`. */
  coordinates(cells: readonly number[], near?: number): readonly Coordinates[] {
    const [pairs, list] = [c.array(PAIR, cells.length), c.list(c.u32, cells)];
    return near === undefined
      ? this.library.answer(pairs, abi.qd_regular_coordinates, this, list, cells.length)
      : this.library.answer(pairs, abi.qd_regular_nearest_copies, this, list, cells.length, near);
  }

  /** The center at each pair of coordinates, which may lie outside the grid. */
  positions(coordinates: readonly Coordinates[]): Point[] {
    const [pairs, xyz] = [c.list(PAIR, coordinates), new Float32Array(3 * coordinates.length)];
    this.library.call(abi.qd_regular_positions, this, AXES, pairs, coordinates.length, xyz);
    return toPoints(xyz);
  }

  /** The corners of the cell at some coordinates, counter-clockwise. */
  corners(coordinates: Coordinates): Point[] {
    const asked = [this, AXES, new c.Slot(PAIR, coordinates), 1] as const;
    return toPoints(this.library.list(c.array(c.f32, 3), abi.qd_regular_corners, ...asked).flat());
  }

  /** The cell at each point, or `NONE`. */
  cellsAt(points: readonly Point[]): readonly number[] {
    const asked = [this, AXES, new Float32Array(toXyz(points)), points.length] as const;
    return this.library.answer(c.array(c.u32, points.length), abi.qd_regular_cells_at, ...asked);
  }

  /** The cell across each edge, or `NONE` on the border. */
  neighbors(cell: number): readonly number[] {
    const row = c.array(c.u32, this.library.call(abi.qd_regular_corners_per_cell, this));
    return this.library.answer(row, abi.qd_regular_neighbors, this, new c.Slot(c.u32, cell), 1);
  }

  /** The fewest steps between two cells, with no walls. */
  distance(from: number, to: number): number {
    const ends = [new c.Slot(c.u32, from), new c.Slot(c.u32, to), 1] as const;
    return this.library.answer(c.u32, abi.qd_regular_distances, this, ...ends);
  }

  /** The cells at most `radius` steps from one, once each. */
  range(cell: number, radius: number): readonly number[] {
    return this.library.list(c.u32, abi.qd_regular_range, this, cell, radius);
  }
}
