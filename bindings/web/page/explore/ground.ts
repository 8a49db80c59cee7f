import { NONE, Streamer } from "../../module/index.js";
import type { CellId, Chunk, Grid, Mesh, OrganicGrid, Point3, Stage } from "../../module/index.js";
import { neighborsOf, outlines } from "../cells.js";
import { hasIds } from "../effect.js";
import type { Settings } from "../settings.js";
import { organicGrid } from "./grids.js";

/** A mesh that is counted from the center of its chunk. */
export interface Patch {
  readonly chunk: Chunk;
  readonly center: Point3;
  readonly mesh: Mesh;
}

export interface Cell {
  /** Before there are quads it only labels the cell, with its chunk and its index there. */
  readonly id: CellId;
  readonly outline: readonly Point3[];
}

export const nameOf = ({ q, r }: Chunk): string => `${q},${r}`;

/** The chunks of a grid that are near the view. */
export class Ground {
  readonly patches = new Map<string, Patch>();
  /** Before there are quads, each chunk is a hexagon by itself. */
  readonly #hexagons?: { readonly grid: OrganicGrid; readonly stage: Stage };
  readonly #streamer: Streamer;

  constructor(
    readonly grid: Grid,
    settings: Settings,
  ) {
    this.#streamer = new Streamer(grid);
    if (hasIds(settings)) return;
    this.#hexagons = { grid: organicGrid(grid.library, settings), stage: settings.stage };
  }

  /** Makes the chunks that came within `range` of `center`, and frees those that went out of it. */
  stream(center: Point3, range: number): { entered: Patch[]; left: readonly Chunk[] } {
    const { entered, left } = this.#streamer.update(center, range);
    for (const chunk of left) this.#drop(chunk);
    return { entered: this.#make(entered), left };
  }

  /** Makes again those of some chunks that are near. */
  refresh(chunks: readonly Chunk[]): Patch[] {
    return this.#make(chunks.filter((chunk) => this.#drop(chunk)));
  }

  /** The cell under a point, and then its neighbors. */
  pick(point: Point3): Cell[] {
    const { grid } = this;
    if (!this.#hexagons) {
      const [cell] = grid.cellsAt([point]);
      const cells = cell.index === NONE ? [] : [cell, ...grid.neighbors(cell)];
      return cells
        .filter(({ index }) => index !== NONE)
        .map((id) => ({ id, outline: grid.cornerPoints(id) }));
    }
    const patch = this.patches.get(nameOf(grid.chunksAt([point])[0]));
    if (!patch) return [];
    const { chunk, center, mesh } = patch;
    const [cell] = mesh.cellsAt([[point[0] - center[0], point[1] - center[1]]]);
    const cells = cell === NONE ? [] : [cell, ...neighborsOf(mesh, cell)];
    return outlines(mesh, cells).map((outline, at) => ({
      id: { ...chunk, index: cells[at] },
      outline: outline.map(([x, y]) => [x + center[0], y + center[1], 0]),
    }));
  }

  free(): void {
    for (const { mesh } of this.patches.values()) mesh.free();
    this.#streamer.free();
    this.#hexagons?.grid.free();
  }

  #make(chunks: readonly Chunk[]): Patch[] {
    if (chunks.length === 0) return [];
    const hexagons = this.#hexagons;
    const meshes = hexagons
      ? chunks.map((chunk) => hexagons.grid.hexagon(chunk, hexagons.stage))
      : this.grid.chunkMeshes(chunks);
    const centers = this.grid.chunkPoints(chunks);
    const made = chunks.map((chunk, at) => ({ chunk, center: centers[at], mesh: meshes[at] }));
    for (const patch of made) this.patches.set(nameOf(patch.chunk), patch);
    return made;
  }

  #drop(chunk: Chunk): boolean {
    this.patches.get(nameOf(chunk))?.mesh.free();
    return this.patches.delete(nameOf(chunk));
  }
}

/** One of some xyz points that are counted from `center`. */
export function pointOf([x, y, z]: Point3, xyz: Float32Array, at: number): Point3 {
  return [x + xyz[3 * at], y + xyz[3 * at + 1], z + xyz[3 * at + 2]];
}
