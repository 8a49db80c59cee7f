import * as abi from "./abi.js";
import { AXES, code, ORIGIN, toPoints, toSeed, toXyz } from "./convert.js";
import type { Chunk, Id, Point, Seed } from "./convert.js";
import { Handle } from "./handle.js";
import type { Library } from "./library.js";
import { Mesh } from "./mesh.js";
import * as c from "./types.js";

const PAIRINGS = { balanced: abi.QD_PAIRING_BALANCED, random: abi.QD_PAIRING_RANDOM };
const RELAXATIONS = {
  square: abi.QD_RELAXATION_SQUARE,
  laplacian: abi.QD_RELAXATION_LAPLACIAN,
  none: abi.QD_RELAXATION_NONE,
};
const STAGES = {
  triangles: abi.QD_STAGE_TRIANGLES,
  paired: abi.QD_STAGE_PAIRED,
  quads: abi.QD_STAGE_QUADS,
  relaxed: abi.QD_STAGE_RELAXED,
};
export type Stage = keyof typeof STAGES;

type RawOptions = c.Value<typeof abi.qd_organic_options>;
/** The fields of `qd_organic_options`. Each that is left out has its default. */
export interface OrganicOptions extends Partial<Omit<RawOptions, "pairing" | "relaxation">> {
  pairing?: keyof typeof PAIRINGS;
  relaxation?: keyof typeof RELAXATIONS;
}

/** The axes and origin chunk that make points absolute. */
const ABSOLUTE = [AXES, 0, 0] as const;
/** Every cell of the built-in generator is a quad. */
const CORNERS = 4;

/** The endless organic grid. Points are absolute. */
export class OrganicGrid extends Handle<"qd_organic"> {
  readonly seed: bigint;
  readonly #options: c.Slot<RawOptions>;

  constructor(library: Library, seed: Seed, options: OrganicOptions = {}) {
    const { pairing, relaxation } = options;
    const raw = library.options(abi.qd_organic_options, abi.qd_organic_defaults, {
      ...options,
      pairing: pairing && code(PAIRINGS, pairing, "pairing"),
      relaxation: relaxation && code(RELAXATIONS, relaxation, "relaxation"),
    });
    super(library, library.make(abi.qd_organic_new, toSeed(seed), raw), abi.qd_organic_free);
    this.seed = toSeed(seed);
    this.#options = raw;
  }

  /** The distance between the centers of neighboring chunks. */
  get chunkWidth(): number {
    return this.library.call(abi.qd_organic_chunk_width, this);
  }

  /** The chunks within `radius` steps of `center`. Positions count from the center of `origin`. */
  region(center: Chunk, radius: number, origin: Chunk = ORIGIN): Mesh {
    const where = [center.q, center.r, radius, origin.q, origin.r] as const;
    return new Mesh(this.library, this.library.make(abi.qd_organic_region, this, ...where));
  }

  /** A mesh for each chunk, counted from that chunk's own center. */
  chunkMeshes(chunks: readonly Chunk[]): Mesh[] {
    const wanted = [c.list(abi.qd_chunk, chunks), chunks.length] as const;
    return this.library
      .answer(c.array(c.output, chunks.length), abi.qd_organic_chunk_meshes, this, ...wanted)
      .map((address) => new Mesh(this.library, address));
  }

  /** One finite hexagon round the origin, paired as `chunk` is, and taken as far as `stage`. */
  hexagon({ q, r }: Chunk, stage: Stage): Mesh {
    const what = [this.seed, this.#options, q, r, code(STAGES, stage, "stage")] as const;
    return new Mesh(this.library, this.library.make(abi.qd_organic_hexagon, ...what));
  }

  chunkCenters(chunks: readonly Chunk[]): Point[] {
    return this.#points(abi.qd_organic_chunk_centers, abi.qd_chunk, chunks);
  }

  cellCenters(cells: readonly Id[]): Point[] {
    return this.#points(abi.qd_organic_cell_centers, abi.qd_id, cells);
  }

  vertexPositions(vertices: readonly Id[]): Point[] {
    return this.#points(abi.qd_organic_vertex_positions, abi.qd_id, vertices);
  }

  /** The chunk whose hexagon holds each point. */
  chunksAt(points: readonly Point[]): readonly Chunk[] {
    return this.#pick(abi.qd_organic_chunks_at, abi.qd_chunk, points);
  }

  cellsAt(points: readonly Point[]): readonly Id[] {
    return this.#pick(abi.qd_organic_cells_at, abi.qd_id, points);
  }

  /** The vertex whose quarter of a cell holds each point. */
  verticesAt(points: readonly Point[]): readonly Id[] {
    return this.#pick(abi.qd_organic_vertices_at, abi.qd_id, points);
  }

  /** The cell across each edge of a cell, in other chunks too. */
  neighbors(cell: Id): readonly Id[] {
    const [id, found] = [new c.Slot(abi.qd_id, cell), new c.Slot(c.array(abi.qd_id, CORNERS))];
    const room = [found, CORNERS, new Uint32Array(2)] as const;
    this.library.call(abi.qd_organic_cell_neighbors, this, id, 1, ...room);
    return found.value;
  }

  /** The corners of a cell, counter-clockwise. */
  corners(cell: Id): Point[] {
    const [id, xyz] = [new c.Slot(abi.qd_id, cell), new Float64Array(3 * CORNERS)];
    const room = [xyz, CORNERS, new Uint32Array(2)] as const;
    this.library.call(abi.qd_organic_cell_corners, this, ...ABSOLUTE, id, 1, ...room);
    return toPoints(xyz);
  }

  #points<T>(target: typeof abi.qd_organic_cell_centers, item: c.Layout<T>, items: readonly T[]) {
    const xyz = new Float64Array(3 * items.length);
    this.library.call(target, this, ...ABSOLUTE, c.list(item, items), items.length, xyz);
    return toPoints(xyz);
  }

  #pick<T>(target: typeof abi.qd_organic_cells_at, item: c.Layout<T>, points: readonly Point[]) {
    const found = c.array(item, points.length);
    return this.library.answer(found, target, this, ...ABSOLUTE, toXyz(points), points.length);
  }
}

/** Keeps track of the chunks near a camera. */
export class Streamer extends Handle<"qd_streamer"> {
  constructor(grid: OrganicGrid) {
    super(grid.library, grid.library.make(abi.qd_streamer_new, grid), abi.qd_streamer_free);
  }

  /** Moves the camera, and says which chunks came within `range` and which went out of it. */
  update(camera: Point, range: number): { entered: readonly Chunk[]; left: readonly Chunk[] } {
    const { library } = this;
    const where = [...ABSOLUTE, toXyz([camera]), range] as const;
    const changes = library.answer(abi.qd_stream_changes, abi.qd_streamer_update, this, ...where);
    return {
      entered: library.read(c.array(abi.qd_chunk, changes.enteredCount), changes.entered),
      left: library.read(c.array(abi.qd_chunk, changes.leftCount), changes.left),
    };
  }
}
