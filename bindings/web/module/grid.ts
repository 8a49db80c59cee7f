import * as abi from "./abi.js";
import { ABSOLUTE, AXES, ORIGIN, toPoints, toPoints3, toSeed, toTiling, toXyz } from "./convert.js";
import type {
  CellId,
  Chunk,
  Edge,
  Place,
  Point,
  Point3,
  Seed,
  Tiling,
  VertexId,
} from "./convert.js";
import { Handle } from "./handle.js";
import { QuadrilleError, type Library } from "./library.js";
import { Mesh } from "./mesh.js";
import type { NoiseOptions } from "./noise.js";
import { withTerrainOptions, type TerrainOptions } from "./terrain.js";
import * as c from "./types.js";

/** The x and y of a cell of a regular grid: whole numbers. */
export type Coordinates = readonly [number, number];

export type Ray = c.Value<typeof abi.qd_ray>;

/** Where a ray meets the ground. */
export interface Hit {
  cell: CellId;
  distance: number;
  point: Point3;
  normal: Point3;
}

/** The room that a list about one cell or vertex is first given. A longer one takes a second call. */
const USUAL_ROW = 6;

/** Any grid: a set of chunks, each a flat mesh. Points are absolute. */
export class Grid extends Handle<"qd_grid"> {
  constructor(library: Library, address: number) {
    super(library, address, abi.qd_grid_free);
  }

  /** An endless tiling. Each cell fills a box, or with no height has edges `cellWidth` long. */
  static endless(library: Library, tiling: Tiling, cellWidth = 1, cellHeight = 0): Grid {
    return new Grid(
      library,
      library.make(abi.qd_tiling_new, toTiling(tiling), cellWidth, cellHeight),
    );
  }

  /** A mesh as it is now, as a grid of one chunk with the mesh's own points and ids. */
  static of(mesh: Mesh): Grid {
    return new Grid(mesh.library, mesh.library.make(abi.qd_mesh_grid, mesh));
  }

  /** A grid with the same ids, lifted by noise that spans `height`. The shore begins at 0. */
  withNoise(
    seed: Seed,
    height: number,
    noise: NoiseOptions = {},
    options: TerrainOptions = {},
  ): Grid {
    const { library } = this;
    const shape = library.options(abi.qd_noise_options, abi.qd_noise_defaults, noise);
    const address = withTerrainOptions(library, options, (raw) =>
      library.make(abi.qd_grid_with_noise, this, toSeed(seed), shape, height, raw),
    );
    return new Grid(library, address);
  }

  /** A grid with the same ids and a level terrain, for a `GameWorld` to sculpt. */
  withLevelGround(options: TerrainOptions = {}): Grid {
    const { library } = this;
    const noFunction = [AXES, 0, 0, null, null, null] as const;
    const address = withTerrainOptions(library, options, (raw) =>
      library.make(abi.qd_grid_with_heights, this, ...noFunction, raw),
    );
    return new Grid(library, address);
  }

  /** The least distance between the centers of two chunks, which is infinite on a mesh. */
  get chunkWidth(): number {
    return this.library.call(abi.qd_grid_chunk_width, this);
  }

  /** The radius of a planet without its terrain, or nothing for any other grid. */
  get planetRadius(): number | undefined {
    try {
      return this.library.answer(c.f64, abi.qd_planet_radius, this);
    } catch (error) {
      if (error instanceof QuadrilleError && error.status === abi.QD_ERROR_INVALID)
        return undefined;
      throw error;
    }
  }

  /** The point of a planet's sphere at a latitude and a longitude. Any other grid refuses this. */
  pointAtDegrees(latitude: number, longitude: number): Point3 {
    const [degrees, xyz] = [Float64Array.of(latitude, longitude), new Float64Array(3)];
    this.library.call(abi.qd_planet_points, this, ...ABSOLUTE, degrees, 1, xyz);
    return toPoints3(xyz)[0];
  }

  /** The reverse of `pointAtDegrees`, for a point of any height. */
  degreesAt(point: Point3): { latitude: number; longitude: number } {
    const degrees = new Float64Array(2);
    this.library.call(abi.qd_planet_degrees, this, ...ABSOLUTE, toXyz([point]), 1, degrees);
    return { latitude: degrees[0], longitude: degrees[1] };
  }

  /** A cheap mesh of a whole planet and its terrain, with about 2,000 × `frequency`² quads. */
  distantMesh(frequency: number): Mesh {
    return new Mesh(this.library, this.library.make(abi.qd_planet_distant_mesh, this, frequency));
  }

  /** The chunks within `radius` steps of `center`. Positions count from the center of `origin`. */
  region(center: Chunk, radius: number, origin: Chunk = ORIGIN): Mesh {
    const where = [center.q, center.r, radius, origin.q, origin.r] as const;
    return new Mesh(this.library, this.library.make(abi.qd_grid_region, this, ...where));
  }

  /** A mesh for each chunk, counted from that chunk's own center. */
  chunkMeshes(chunks: readonly Chunk[]): Mesh[] {
    const wanted = [c.list(abi.qd_chunk, chunks), chunks.length] as const;
    return this.library
      .answer(c.array(c.output, chunks.length), abi.qd_grid_chunk_meshes, this, ...wanted)
      .map((address) => new Mesh(this.library, address));
  }

  chunkCenters(chunks: readonly Chunk[]): Point[] {
    return toPoints(this.#points(abi.qd_grid_chunk_centers, abi.qd_chunk, chunks));
  }

  cellCenters(cells: readonly CellId[]): Point[] {
    return toPoints(this.#points(abi.qd_grid_cell_centers, abi.qd_cell, cells));
  }

  vertexPositions(vertices: readonly VertexId[]): Point[] {
    return toPoints(this.#points(abi.qd_grid_vertex_positions, abi.qd_vertex, vertices));
  }

  /** As `chunkCenters`, in space. */
  chunkPoints(chunks: readonly Chunk[]): Point3[] {
    return toPoints3(this.#points(abi.qd_grid_chunk_centers, abi.qd_chunk, chunks));
  }

  cellPoints(cells: readonly CellId[]): Point3[] {
    return toPoints3(this.#points(abi.qd_grid_cell_centers, abi.qd_cell, cells));
  }

  vertexPoints(vertices: readonly VertexId[]): Point3[] {
    return toPoints3(this.#points(abi.qd_grid_vertex_positions, abi.qd_vertex, vertices));
  }

  /** The way up at each point: +Z on a plane, and outward on a planet. */
  ups(points: readonly Place[]): Point3[] {
    const xyz = new Float64Array(3 * points.length);
    this.library.call(abi.qd_grid_ups, this, ...ABSOLUTE, toXyz(points), points.length, xyz);
    return toPoints3(xyz);
  }

  /** Where a ray first meets the ground, or the sea over it. */
  raycast(ray: Ray): Hit | undefined {
    const rays = [...ABSOLUTE, new c.Slot(abi.qd_ray, ray), 1] as const;
    const hit = this.library.answer(abi.qd_hit, abi.qd_grid_raycast, this, ...rays);
    const [point, normal] = toPoints3([...hit.point, ...hit.normal]);
    return hit.found ? { cell: hit.cell, distance: hit.distance, point, normal } : undefined;
  }

  /** The cells that touch a circle on the ground. */
  cellsInCircle(center: Place, radius: number): readonly CellId[] {
    const circle = [...ABSOLUTE, toXyz([center]), radius] as const;
    return this.library.list(abi.qd_cell, abi.qd_grid_cells_in_circle, this, ...circle);
  }

  /** The height of the ground at each vertex. Under the sea it is that of the bed. */
  vertexHeights(vertices: readonly VertexId[]): Float32Array {
    const [ids, heights] = [c.list(abi.qd_vertex, vertices), new Float32Array(vertices.length)];
    this.library.call(abi.qd_grid_vertex_heights, this, ids, vertices.length, heights);
    return heights;
  }

  /** The chunk whose outline holds each point. */
  chunksAt(points: readonly Place[]): readonly Chunk[] {
    return this.#pick(abi.qd_grid_chunks_at, abi.qd_chunk, points);
  }

  /** The cell at each point. Outside a finite grid, its `index` is `NONE`. */
  cellsAt(points: readonly Place[]): readonly CellId[] {
    return this.#pick(abi.qd_grid_cells_at, abi.qd_cell, points);
  }

  /** The vertex whose quarter of a cell holds each point. */
  verticesAt(points: readonly Place[]): readonly VertexId[] {
    return this.#pick(abi.qd_grid_vertices_at, abi.qd_vertex, points);
  }

  /** The cell across each edge of a cell, in other chunks too. Past a border, its `index` is `NONE`. */
  neighbors(cell: CellId): readonly CellId[] {
    return this.#row(abi.qd_cell, abi.qd_grid_cell_neighbors, new c.Slot(abi.qd_cell, cell), 1);
  }

  /** Each edge of a cell, as the neighbor across it sees it. */
  across(cell: CellId): readonly Edge[] {
    return this.#row(abi.qd_edge, abi.qd_grid_cell_across, new c.Slot(abi.qd_cell, cell), 1);
  }

  /** The vertices of a cell, counter-clockwise. The edge from vertex `k` leads to neighbor `k`. */
  vertices(cell: CellId): readonly VertexId[] {
    return this.#row(abi.qd_vertex, abi.qd_grid_cell_vertices, new c.Slot(abi.qd_cell, cell), 1);
  }

  /** The corners of a cell, counter-clockwise. */
  corners(cell: CellId): Point[] {
    return toPoints(this.cornerPoints(cell).flat());
  }

  /** As `corners`, in space. */
  cornerPoints(cell: CellId): Point3[] {
    const asked = [...ABSOLUTE, new c.Slot(abi.qd_cell, cell), 1] as const;
    return toPoints3(this.#row(c.array(c.f64, 3), abi.qd_grid_cell_corners, ...asked).flat());
  }

  /** The cells round a vertex, counter-clockwise. */
  vertexCells(vertex: VertexId): readonly CellId[] {
    return this.#row(abi.qd_cell, abi.qd_grid_vertex_cells, new c.Slot(abi.qd_vertex, vertex), 1);
  }

  /** The vertices that an edge joins to a vertex, counter-clockwise. */
  vertexNeighbors(vertex: VertexId): readonly VertexId[] {
    const asked = [new c.Slot(abi.qd_vertex, vertex), 1] as const;
    return this.#row(abi.qd_vertex, abi.qd_grid_vertex_neighbors, ...asked);
  }

  /** The cells that at most `steps` steps across edges lead to, from the nearest out. */
  cellsWithin(center: CellId, steps: number): readonly CellId[] {
    const asked = [this, new c.Slot(abi.qd_cell, center), steps] as const;
    const count = this.library.answer(c.usize, abi.qd_grid_cells_within, ...asked, null, null, 0);
    const cells = new c.Slot(c.array(abi.qd_cell, count));
    this.library.answer(c.usize, abi.qd_grid_cells_within, ...asked, cells, null, count);
    return cells.value;
  }

  /** The coordinates of each cell. A grid that is not regular refuses this. */
  coordinates(cells: readonly CellId[]): Coordinates[] {
    const pairs = c.array(c.array(c.i64, 2), cells.length);
    return this.library
      .answer(pairs, abi.qd_grid_coordinates, this, c.list(abi.qd_cell, cells), cells.length)
      .map(([x, y]) => [Number(x), Number(y)]);
  }

  /** The cell that has each pair of coordinates. */
  cellsWith(coordinates: readonly Coordinates[]): readonly CellId[] {
    const [pairs, count] = [coordinates.map((pair) => pair.map(BigInt)), coordinates.length];
    const asked = [c.list(c.array(c.i64, 2), pairs), count] as const;
    return this.library.answer(c.array(abi.qd_cell, count), abi.qd_grid_cells_with, this, ...asked);
  }

  #points<T>(target: typeof abi.qd_grid_cell_centers, item: c.Layout<T>, items: readonly T[]) {
    const xyz = new Float64Array(3 * items.length);
    this.library.call(target, this, ...ABSOLUTE, c.list(item, items), items.length, xyz);
    return xyz;
  }

  #pick<T>(target: typeof abi.qd_grid_cells_at, item: c.Layout<T>, points: readonly Place[]) {
    const found = c.array(item, points.length);
    return this.library.answer(found, target, this, ...ABSOLUTE, toXyz(points), points.length);
  }

  /** Calls a function that writes a list for each item, for one item. */
  #row<T, A extends unknown[]>(
    item: c.Layout<T>,
    target: c.Export<(grid: Grid, ...args: [...A, c.Memory, number, c.Memory]) => void>,
    ...args: NoInfer<A>
  ): readonly T[] {
    const offsets = new Uint32Array(2);
    for (let room = USUAL_ROW; ; room = offsets[1]) {
      const found = new c.Slot(c.array(item, room));
      this.library.call<[Grid, ...A, c.Memory, number, c.Memory], void>(
        target,
        this,
        ...args,
        found,
        room,
        offsets,
      );
      if (offsets[1] <= room) return found.value.slice(0, offsets[1]);
    }
  }
}
