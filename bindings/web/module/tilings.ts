/** Tilings that repeat, Voronoi cells, and worlds that wrap. */

import * as abi from "./abi.js";
import { AXES, code, toPoints, toSeed, toXyz, type Point, type Seed } from "./convert.js";
import { Grid } from "./grid.js";
import type { Library } from "./library.js";
import type { Mesh } from "./mesh.js";
import * as c from "./types.js";

const PATTERNS = {
  cairo: abi.QD_PATTERN_CAIRO,
  trihex: abi.QD_PATTERN_TRIHEX,
  rhombille: abi.QD_PATTERN_RHOMBILLE,
  snubSquare: abi.QD_PATTERN_SNUB_SQUARE,
};
export type Pattern = keyof typeof PATTERNS;

/** A pattern without end. Cairo's short edges are 0.73 of `edge`. */
export class PatternGrid extends Grid {
  constructor(library: Library, pattern: Pattern, edge = 1) {
    super(library, library.make(abi.qd_pattern_new, code(PATTERNS, pattern, "pattern"), edge));
  }
}

/** The endless tiling in which the cells of `unit` repeat along two vectors. */
export class RepeatingGrid extends Grid {
  constructor(unit: Mesh, first: Point, second: Point) {
    const vectors = [AXES, toXyz([first]), toXyz([second])] as const;
    super(unit.library, unit.library.make(abi.qd_mesh_repeating, unit, ...vectors));
  }
}

/** The fields of `qd_voronoi_options`. Each that is left out has its default. */
export type VoronoiOptions = Partial<c.Value<typeof abi.qd_voronoi_options>>;

/** Endless Voronoi cells round seeded sites. */
export class VoronoiGrid extends Grid {
  constructor(library: Library, seed: Seed, options: VoronoiOptions = {}) {
    const raw = library.options(abi.qd_voronoi_options, abi.qd_voronoi_defaults, options);
    super(library, library.make(abi.qd_voronoi_new, toSeed(seed), raw));
  }
}

/** A world that repeats after so many chunks of an endless grid. Along an axis given as 0 it does not. */
export class WrappedGrid extends Grid {
  constructor(endless: Grid, columns: number, rows = 0) {
    super(endless.library, endless.library.make(abi.qd_grid_wrapped, endless, columns, rows));
  }

  /** The size of the world along X and Y, or 0 where it does not wrap. */
  get period(): Point {
    const [x, y] = this.library.answer(c.array(c.f64, 2), abi.qd_grid_period, this);
    return [x, y];
  }

  /** The way from a point to the nearest copy of another. */
  offset(start: Point, end: Point): Point {
    const xyz = new Float64Array(3);
    this.library.call(abi.qd_grid_offsets, this, AXES, toXyz([start]), toXyz([end]), 1, xyz);
    return toPoints(xyz)[0];
  }
}
