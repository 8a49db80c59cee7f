import * as abi from "./abi.js";
import { takeBytes } from "./bytes.js";
import { AXES, code, itemCount, toTiling, toXyz } from "./convert.js";
import type { CellId, Point, Tiling, VertexId } from "./convert.js";
import { Handle } from "./handle.js";
import type { Library } from "./library.js";
import * as c from "./types.js";

const FORMATS = {
  png: abi.QD_FORMAT_PNG,
  svg: abi.QD_FORMAT_SVG,
  obj: abi.QD_FORMAT_OBJ,
  glb: abi.QD_FORMAT_GLB,
  json: abi.QD_FORMAT_JSON,
};
export type Format = keyof typeof FORMATS;

/**
 * Vertices, and the cells that they bound. Its methods name them by index.
 *
 * Each array is a new view of WebAssembly memory, and copies nothing. Any call may grow that memory,
 * which empties every view: read the property again, or keep a `slice()`.
 */
export class Mesh extends Handle<"qd_mesh"> {
  constructor(library: Library, address: number) {
    super(library, address, abi.qd_mesh_free);
  }

  /** A mesh from copies of its arrays. Without `cellOffsets`, each cell is a triangle. */
  static from(
    library: Library,
    positions: Float32Array,
    corners: Uint32Array,
    cellOffsets?: Uint32Array,
  ): Mesh {
    const vertices = [positions, itemCount(positions, 3, "positions")] as const;
    const cells = cellOffsets
      ? ([cellOffsets, cellOffsets.length - 1] as const)
      : ([null, itemCount(corners, 3, "corners")] as const);
    const address = library.make(abi.qd_mesh_new, ...vertices, corners, corners.length, ...cells);
    return new Mesh(library, address);
  }

  /** A regular grid whose edges are `edge` long, centered on the origin. */
  static regular(library: Library, tiling: Tiling, columns: number, rows: number, edge = 1): Mesh {
    const kind = toTiling(tiling);
    const address = library.make(abi.qd_regular_rectangle, kind, columns, rows, edge, 0);
    return new Handle(library, address, abi.qd_regular_free).consume((grid) => {
      library.call(abi.qd_regular_center_on, grid, AXES, new Float32Array(3));
      return new Mesh(library, library.make(abi.qd_regular_mesh, grid));
    });
  }

  get vertexCount(): number {
    return this.library.call(abi.qd_mesh_vertex_count, this);
  }

  get cellCount(): number {
    return this.library.call(abi.qd_mesh_cell_count, this);
  }

  get cornerCount(): number {
    return this.library.call(abi.qd_mesh_corner_count, this);
  }

  /** The xyz of each vertex. */
  get positions(): Float32Array {
    const address = this.library.call(abi.qd_mesh_positions, this);
    return this.view(Float32Array, address, 3 * this.vertexCount);
  }

  /** The xyz normal of each vertex, if the mesh has them. */
  get normals(): Float32Array | undefined {
    const address = this.library.call(abi.qd_mesh_normals, this);
    return address ? this.view(Float32Array, address, 3 * this.vertexCount) : undefined;
  }

  /** The sRGB color and alpha of each vertex, if the mesh has them. */
  get colors(): Uint8Array | undefined {
    const address = this.library.call(abi.qd_mesh_colors, this);
    return address ? this.view(Uint8Array, address, 4 * this.vertexCount) : undefined;
  }

  /** Where each cell starts in `corners`, and then where the last ends. */
  get cellOffsets(): Uint32Array {
    const address = this.library.call(abi.qd_mesh_cell_offsets, this);
    return this.view(Uint32Array, address, this.cellCount + 1);
  }

  /** The vertex of each corner, cell after cell and counter-clockwise. */
  get corners(): Uint32Array {
    const address = this.library.call(abi.qd_mesh_corners, this);
    return this.view(Uint32Array, address, this.cornerCount);
  }

  /** The q, r and index of each vertex, if the mesh is part of a grid of chunks. */
  get vertexIds(): Int32Array | undefined {
    const address = this.library.call(abi.qd_mesh_vertex_ids, this);
    return address ? this.view(Int32Array, address, 3 * this.vertexCount) : undefined;
  }

  /** The q, r and index of each cell, if the mesh is part of a grid of chunks. */
  get cellIds(): Int32Array | undefined {
    const address = this.library.call(abi.qd_mesh_cell_ids, this);
    return address ? this.view(Int32Array, address, 3 * this.cellCount) : undefined;
  }

  /**
   * For the dual of part of a grid: the grid's vertex that each cell lies round, and the grid's cell
   * that each vertex lies in. Both are copies, and empty for any other mesh.
   */
  dualIds(): { ofCells: readonly VertexId[]; ofVertices: readonly CellId[] } {
    const [cells, vertices] = [new c.Slot(c.input), new c.Slot(c.input)];
    this.library.call(abi.qd_mesh_dual_ids, this, cells, vertices);
    const copy = <T>(id: c.Layout<T>, address: number, count: number) =>
      address ? this.library.read(c.array(id, count), address) : [];
    return {
      ofCells: copy(abi.qd_vertex, cells.value, this.cellCount),
      ofVertices: copy(abi.qd_cell, vertices.value, this.vertexCount),
    };
  }

  /** The id of a cell. A mesh without the ids of a grid is itself a grid of the chunk (0, 0). */
  idOfCell(cell: number): CellId {
    return idOf(this.cellIds, cell, this.cellCount, "cell");
  }

  idOfVertex(vertex: number): VertexId {
    return idOf(this.vertexIds, vertex, this.vertexCount, "vertex");
  }

  /** The index of each cell, or `NONE` if the mesh has no such cell. */
  cellIndices(cells: readonly CellId[]): Uint32Array {
    return this.#indices(abi.qd_mesh_cell_indices, abi.qd_cell, cells);
  }

  vertexIndices(vertices: readonly VertexId[]): Uint32Array {
    return this.#indices(abi.qd_mesh_vertex_indices, abi.qd_vertex, vertices);
  }

  /** Gives each vertex an xyz normal. */
  setNormals(normals: Float32Array): void {
    const count = itemCount(normals, 3, "normals");
    this.library.call(abi.qd_mesh_set_normals, this, AXES, normals, count);
  }

  /** Gives each vertex an sRGB color and its alpha. */
  setColors(colors: Uint8Array): void {
    this.library.call(abi.qd_mesh_set_colors, this, colors, itemCount(colors, 4, "colors"));
  }

  /** The index buffer. It is built on first use, which may grow the memory. */
  triangles(): Uint32Array {
    const [address, count] = [new c.Slot(c.input), new c.Slot(c.usize)];
    this.library.call(abi.qd_mesh_triangles, this, address, count);
    return this.view(Uint32Array, address.value, 3 * count.value);
  }

  /** For each corner, the matching one across its edge, or `NONE`. It is built on first use. */
  across(): Uint32Array {
    const address = this.library.answer(c.input, abi.qd_mesh_across, this);
    return this.view(Uint32Array, address, this.cornerCount);
  }

  /** Cell `i` shares an edge with `neighbors[offsets[i]]` up to `neighbors[offsets[i + 1]]`. */
  adjacency(): { offsets: Uint32Array; neighbors: Uint32Array } {
    const [first, second] = [new c.Slot(c.input), new c.Slot(c.input)];
    this.library.call(abi.qd_mesh_adjacency, this, first, second);
    const offsets = this.view(Uint32Array, first.value, this.cellCount + 1);
    const neighbors = this.view(Uint32Array, second.value, offsets[this.cellCount]);
    return { offsets, neighbors };
  }

  /** A copy of the xyz center of each cell. */
  centers(): Float32Array {
    const centers = new Float32Array(3 * this.cellCount);
    this.library.call(abi.qd_mesh_centers, this, AXES, null, this.cellCount, centers);
    return centers;
  }

  /** The least and the greatest xyz of the vertices. */
  bounds(): readonly number[] {
    return this.library.answer(c.array(c.f32, 6), abi.qd_mesh_bounds, this, AXES);
  }

  /** The cell at each point, or `NONE`. */
  cellsAt(points: readonly Point[]): Uint32Array {
    const [xyz, cells] = [Float32Array.from(toXyz(points)), new Uint32Array(points.length)];
    this.library.call(abi.qd_mesh_cells_at, this, AXES, xyz, points.length, cells);
    return cells;
  }

  /** The cells that a segment touches, in the order that it enters them. */
  cellsAlong(start: Point, end: Point): number[] {
    const { library } = this;
    // Rounded as the points of `cellsAt` are, so that the two agree on an edge.
    const [from, to] = [start, end].map((point) => toXyz([point]).map(Math.fround));
    const found = new Handle(
      library,
      library.make(abi.qd_mesh_grid, this),
      abi.qd_grid_free,
    ).consume((grid) =>
      library.list(abi.qd_crossing, abi.qd_grid_cells_along, grid, AXES, 0, 0, from, to),
    );
    return [...this.cellIndices(found.map(({ cell }) => cell))];
  }

  /** A new mesh in which vertices within `tolerance` on every axis are one. */
  weld(tolerance: number): Mesh {
    return new Mesh(this.library, this.library.make(abi.qd_mesh_weld, this, tolerance));
  }

  /** The xyz that the positions count from. */
  get origin(): readonly number[] {
    return this.library.answer(c.array(c.f64, 3), abi.qd_mesh_origin, this, AXES);
  }

  /**
   * Counts the positions from an `origin` near them, if they lie so far out that floats would round
   * the vertices that steps such as `dual` make. Any other mesh stays as it is.
   */
  recenter(): void {
    this.library.call(abi.qd_mesh_recenter, this);
  }

  /** A new mesh with a vertex in each cell, and a cell round each inner vertex. */
  dual(): Mesh {
    return new Mesh(this.library, this.library.make(abi.qd_mesh_dual, this));
  }

  /** A new mesh of the chosen cells. */
  submesh(cells: Uint32Array): Mesh {
    return new Mesh(
      this.library,
      this.library.make(abi.qd_mesh_submesh, this, cells, cells.length),
    );
  }

  /** The bytes of a file. `cellColors` is empty, or holds RGBA for each cell. */
  encode(format: Format, cellColors: Uint8Array = new Uint8Array()): Uint8Array<ArrayBuffer> {
    const { library } = this;
    const cellColorCount = itemCount(cellColors, 4, "cellColors");
    const address = library.withCopy(cellColors, (copy) => {
      const changes = { cellColors: copy, cellColorCount };
      const style = library.options(abi.qd_mesh_style, abi.qd_mesh_style_defaults, changes);
      return library.make(abi.qd_mesh_encode, this, style, code(FORMATS, format, "format"));
    });
    return takeBytes(library, address);
  }

  #indices<T>(target: typeof abi.qd_mesh_cell_indices, id: c.Layout<T>, ids: readonly T[]) {
    const indices = new Uint32Array(ids.length);
    this.library.call(target, this, c.list(id, ids), ids.length, indices);
    return indices;
  }
}

function idOf(ids: Int32Array | undefined, at: number, count: number, name: string) {
  c.check({ ...c.u32, range: [0, count - 1] }, at, name);
  const [q, r, index] = ids?.subarray(3 * at, 3 * at + 3) ?? [0, 0, at];
  return { q, r, index };
}
