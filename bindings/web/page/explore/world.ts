import { NONE, OrganicGrid, Streamer } from "../../module/index.js";
import type { CellId, Chunk, Library, Mesh, Point, Stage } from "../../module/index.js";
import { neighborsOf, outlines } from "../cells.js";
import { organicOptions, type Settings } from "../settings.js";

/** A mesh that is counted from the center of its chunk. */
export interface Patch {
  readonly chunk: Chunk;
  readonly center: Point;
  readonly mesh: Mesh;
}

export interface Cell {
  /** Before there are quads it only labels the cell, with its chunk and its index there. */
  readonly id: CellId;
  readonly outline: readonly Point[];
}

export const nameOf = ({ q, r }: Chunk): string => `${q},${r}`;

/** The endless grid at one stage, with the chunks that are near the view. */
export class World {
  readonly grid: OrganicGrid;
  readonly patches = new Map<string, Patch>();
  readonly #stage: Stage;
  readonly #streamer: Streamer;

  constructor(library: Library, settings: Settings) {
    const options = organicOptions(settings);
    if (settings.stage !== "relaxed") options.relaxation = "none";
    this.grid = new OrganicGrid(library, settings.seed, options);
    this.#stage = settings.stage;
    this.#streamer = new Streamer(this.grid);
  }

  /** Before this, each chunk is a hexagon by itself: cells have no ids, and carry no tiles. */
  get hasQuads(): boolean {
    return this.#stage === "quads" || this.#stage === "relaxed";
  }

  /** Makes the chunks that came within `range` of `center`, and frees those that went out of it. */
  stream(center: Point, range: number): { entered: Patch[]; left: readonly Chunk[] } {
    const { entered: chunks, left } = this.#streamer.update(center, range);
    for (const name of left.map(nameOf)) {
      this.patches.get(name)?.mesh.free();
      this.patches.delete(name);
    }
    const meshes = this.hasQuads
      ? this.grid.chunkMeshes(chunks)
      : chunks.map((chunk) => this.grid.hexagon(chunk, this.#stage));
    const centers = this.grid.chunkCenters(chunks);
    const entered = chunks.map((chunk, at) => ({ chunk, center: centers[at], mesh: meshes[at] }));
    for (const patch of entered) this.patches.set(nameOf(patch.chunk), patch);
    return { entered, left };
  }

  /** The cell at a point, and then its neighbors. */
  pick(point: Point): Cell[] {
    const { grid } = this;
    if (this.hasQuads) {
      const [cell] = grid.cellsAt([point]);
      return [cell, ...grid.neighbors(cell)].map((id) => ({ id, outline: grid.corners(id) }));
    }
    const patch = this.patches.get(nameOf(grid.chunksAt([point])[0]));
    if (!patch) return [];
    const { chunk, center, mesh } = patch;
    const [cell] = mesh.cellsAt([[point[0] - center[0], point[1] - center[1]]]);
    const cells = cell === NONE ? [] : [cell, ...neighborsOf(mesh, cell)];
    return outlines(mesh, cells, ([x, y]) => [x + center[0], y + center[1]]).map((outline, at) => ({
      id: { ...chunk, index: cells[at] },
      outline,
    }));
  }

  free(): void {
    for (const { mesh } of this.patches.values()) mesh.free();
    this.#streamer.free();
    this.grid.free();
  }
}
