import { Blocks, ORIGIN } from "../../module/index.js";
import type { Block, Chunk, Mesh, OrganicGrid, Point, Ray, Tiles } from "../../module/index.js";

const LAYER_HEIGHT = 0.22;
const TOWN = { layers: 8, radius: 1 };

/** What the user has filled and cleared, in order. It holds for any grid with the same ids. */
export type Edits = { slot: Block; filled: boolean }[];

/** The raised land of one grid. */
export class Land {
  readonly #blocks: Blocks;

  constructor(
    readonly grid: OrganicGrid,
    readonly tiles: Tiles,
    town: boolean,
    readonly edits: Edits,
  ) {
    this.#blocks = new Blocks(grid, LAYER_HEIGHT);
    if (town) this.#blocks.growTown(grid.seed, TOWN.layers, ORIGIN, TOWN.radius);
    for (const { slot, filled } of edits) this.#blocks.set([slot], filled);
  }

  /** Raises or lowers the land that a ray meets, and returns the chunks to draw again. */
  edit(ray: Ray, filled: boolean): Chunk[] {
    const hit = this.#blocks.raycast(ray);
    const slot = filled ? hit?.empty : hit?.block;
    if (!slot) return [];
    this.edits.push({ slot, filled });
    return this.#blocks.set([slot], filled).map(({ cell }) => cell);
  }

  /** The xyz point where a ray meets the land or the ground. */
  pointOn(ray: Ray): readonly number[] | undefined {
    return this.#blocks.raycast(ray)?.point;
  }

  /** The tiles of each chunk that has some, counted from its center. */
  meshes(wanted: (chunk: Chunk) => boolean): { chunk: Chunk; center: Point; mesh: Mesh }[] {
    const chunks = this.#blocks.chunks().filter(wanted);
    return this.grid.chunkCenters(chunks).map((center, at) => ({
      chunk: chunks[at],
      center,
      mesh: this.#blocks.meshChunk(this.tiles, chunks[at]),
    }));
  }

  free(): void {
    this.#blocks.free();
  }
}
