/** The coordinates of hexes, squares and triangles. */

import * as abi from "./abi.js";
import { code, counted } from "./convert.js";
import type { Coordinates } from "./grid.js";
import type { Library } from "./library.js";
import * as c from "./types.js";

const KINDS = {
  triangle: abi.QD_COORDS_TRIANGLE,
  square: abi.QD_COORDS_SQUARE,
  square8: abi.QD_COORDS_SQUARE_8,
  hex: abi.QD_COORDS_HEX,
  hexOddRows: abi.QD_COORDS_HEX_ODD_ROWS,
  hexEvenRows: abi.QD_COORDS_HEX_EVEN_ROWS,
  hexOddColumns: abi.QD_COORDS_HEX_ODD_COLUMNS,
  hexEvenColumns: abi.QD_COORDS_HEX_EVEN_COLUMNS,
};
/** `hex` is axial. On `square8` a step may be diagonal. */
export type CoordsKind = keyof typeof KINDS;

const PARTS = { cell: abi.QD_PART_CELL, edge: abi.QD_PART_EDGE, corner: abi.QD_PART_CORNER };
/** A cell, or the side or corner of it that has this number. */
export interface CellPart {
  kind: keyof typeof PARTS;
  cell: Coordinates;
  number: number;
}
export type Cube = readonly [number, number, number];

const PAIR = /* @__PURE__ */ c.array(c.i32, 2) as c.Layout<Coordinates>;
const TRIPLE = /* @__PURE__ */ c.array(c.i32, 3) as c.Layout<Cube>;

/** Arithmetic on one kind of coordinates. X grows to the right, and Y down the rows. */
export class Coords {
  readonly #kind: number;

  constructor(
    readonly library: Library,
    kind: CoordsKind,
  ) {
    this.#kind = code(KINDS, kind, "kind");
  }

  /** Each cell plus `other`. Hexes in an offset form add as the axial ones that they stand for. */
  add(cells: readonly Coordinates[], other: Coordinates): readonly Coordinates[] {
    return this.#sum(cells, other, 0);
  }

  /** Each cell less `other`. */
  subtract(cells: readonly Coordinates[], other: Coordinates): readonly Coordinates[] {
    return this.#sum(cells, other, 1);
  }

  /** The fewest steps between two cells. */
  distance(cell: Coordinates, other: Coordinates): number {
    return this.distances([cell], other)[0];
  }

  /** The fewest steps from each cell to `other`. */
  distances(cells: readonly Coordinates[], other: Coordinates): readonly number[] {
    const layout = c.array(c.u32, cells.length);
    return this.library.answer(layout, abi.qd_coords_distances, ...this.#paired(cells, other));
  }

  /** The cell across one side of each cell. Sides count counter-clockwise. */
  across(cells: readonly Coordinates[], side: number): readonly Coordinates[] {
    const asked = [this.#kind, ...counted(PAIR, cells), side] as const;
    return this.library.answer(c.array(PAIR, cells.length), abi.qd_coords_across, ...asked);
  }

  /** The cell across each side. */
  neighbors(cell: Coordinates): Coordinates[] {
    return this.touching({ kind: "cell", cell, number: 0 }, "cell").map((part) => part.cell);
  }

  /**
   * Each cell, turned counter-clockwise round another's center, or round its `corner`. A full
   * circle has one turn for each side, or for each cell that meets at that corner.
   */
  rotate(
    cells: readonly Coordinates[],
    center: Coordinates,
    turns: number,
    corner = abi.QD_NONE,
  ): readonly Coordinates[] {
    const asked = [this.#kind, ...counted(PAIR, cells), ...center, corner, turns] as const;
    return this.library.answer(c.array(PAIR, cells.length), abi.qd_coords_rotate, ...asked);
  }

  /** Each cell in a mirror through another's center. Mirror 0 swaps left and right. */
  reflect(
    cells: readonly Coordinates[],
    center: Coordinates,
    mirror: number,
  ): readonly Coordinates[] {
    const asked = [this.#kind, ...counted(PAIR, cells), ...center, mirror] as const;
    return this.library.answer(c.array(PAIR, cells.length), abi.qd_coords_reflect, ...asked);
  }

  /** Each hex in another form. */
  convert(cells: readonly Coordinates[], to: CoordsKind): readonly Coordinates[] {
    const asked = [this.#kind, ...counted(PAIR, cells), code(KINDS, to, "to")] as const;
    return this.library.answer(c.array(PAIR, cells.length), abi.qd_coords_convert, ...asked);
  }

  /** The cube coordinates of each hex or triangle. */
  toCubes(cells: readonly Coordinates[]): readonly Cube[] {
    const layout = c.array(TRIPLE, cells.length);
    return this.library.answer(layout, abi.qd_coords_to_cubes, this.#kind, ...counted(PAIR, cells));
  }

  fromCubes(cubes: readonly Cube[]): readonly Coordinates[] {
    const asked = [this.#kind, c.list(TRIPLE, cubes), cubes.length] as const;
    return this.library.answer(c.array(PAIR, cubes.length), abi.qd_coords_from_cubes, ...asked);
  }

  /** The cells at exactly this distance, in order round the ring. */
  ring(center: Coordinates, radius: number): readonly Coordinates[] {
    return this.#around(abi.QD_AROUND_RING, center, radius);
  }

  /** The cells at this distance or less. */
  range(center: Coordinates, radius: number): readonly Coordinates[] {
    return this.#around(abi.QD_AROUND_RANGE, center, radius);
  }

  /** The same cells, from the nearest out. */
  spiral(center: Coordinates, radius: number): readonly Coordinates[] {
    return this.#around(abi.QD_AROUND_SPIRAL, center, radius);
  }

  /** A line one cell wide, with both ends. It has the same cells from either end. */
  line(from: Coordinates, to: Coordinates): readonly Coordinates[] {
    return this.library.list(PAIR, abi.qd_coords_line, this.#kind, ...from, ...to);
  }

  /** The edge on each side. An edge has the same name from both its cells. */
  edges(cell: Coordinates): CellPart[] {
    return this.touching({ kind: "cell", cell, number: 0 }, "edge");
  }

  /** Each corner. A corner has the same name from all the cells that meet there. */
  corners(cell: Coordinates): CellPart[] {
    return this.touching({ kind: "cell", cell, number: 0 }, "corner");
  }

  /** The cells, edges or corners that touch a cell, an edge or a corner. */
  touching({ kind, cell, number }: CellPart, wanted: CellPart["kind"]): CellPart[] {
    const part = [code(PARTS, kind, "kind"), new c.Slot(TRIPLE, [...cell, number]), 1] as const;
    return this.library
      .list(TRIPLE, abi.qd_coords_touching, this.#kind, ...part, code(PARTS, wanted, "wanted"))
      .map(([x, y, number]) => ({ kind: wanted, cell: [x, y], number }));
  }

  #around(around: number, center: Coordinates, radius: number): readonly Coordinates[] {
    return this.library.list(PAIR, abi.qd_coords_around, this.#kind, around, ...center, radius);
  }

  #paired(cells: readonly Coordinates[], other: Coordinates) {
    return [
      this.#kind,
      c.list(PAIR, cells),
      ...counted(
        PAIR,
        cells.map(() => other),
      ),
    ] as const;
  }

  #sum(cells: readonly Coordinates[], other: Coordinates, subtract: number) {
    const asked = [...this.#paired(cells, other), subtract] as const;
    return this.library.answer(c.array(PAIR, cells.length), abi.qd_coords_add, ...asked);
  }
}
