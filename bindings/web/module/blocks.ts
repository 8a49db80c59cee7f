import * as abi from "./abi.js";
import {
  AXES,
  code,
  toSeed,
  type CellId,
  type Chunk,
  type Seed,
  type VertexId,
} from "./convert.js";
import type { Grid, Ray } from "./grid.js";
import { Handle } from "./handle.js";
import { Library } from "./library.js";
import { Mesh } from "./mesh.js";
import * as c from "./types.js";

export const BLOCK_KINDS = {
  house: abi.QD_BLOCK_HOUSE,
  wall: abi.QD_BLOCK_WALL,
  road: abi.QD_BLOCK_ROAD,
  field: abi.QD_BLOCK_FIELD,
};
/** Roads and fields are flat: they lie on the bottom of their slot. */
export type BlockKind = keyof typeof BLOCK_KINDS;

/** A slot for a block: over a vertex, from layer 0 on the ground to 255. */
export interface Block {
  vertex: VertexId;
  layer: number;
}

/** The room for one tile: a cell, from the middle of layer `level - 1` to the middle of `level`. */
export interface LayeredCell {
  cell: CellId;
  level: number;
}

export interface BlockHit {
  /** The block that the ray met, unless it came down on the ground. */
  block: Block | undefined;
  /** The empty slot against the face, if there is one. */
  empty: Block | undefined;
  point: readonly number[];
}

/** The built-in tiles: quays on layer 0, and houses above. */
export class Tiles extends Handle<"qd_tiles"> {
  constructor(library: Library) {
    super(library, library.make(abi.qd_tiles_built_in), abi.qd_tiles_free);
  }
}

/** Blocks stacked on the vertices of any grid. */
export class Blocks extends Handle<"qd_blocks"> {
  constructor(grid: Grid, layerHeight: number);
  /** Owns the `qd_blocks` that a call made. */
  constructor(library: Library, address: number);
  constructor(from: Grid | Library, number: number) {
    const library = from instanceof Library ? from : from.library;
    const address =
      from instanceof Library ? number : library.make(abi.qd_blocks_new, from, number);
    super(library, address, abi.qd_blocks_free);
  }

  /** The height of each layer. */
  get layerHeight(): number {
    return this.library.call(abi.qd_blocks_layer_height, this);
  }

  /**
   * Fills slots with a kind, by name or number, and returns the cells whose tiles may change. `true`
   * is a house, and `false` clears them.
   */
  set(slots: readonly Block[], kind: BlockKind | number | boolean): readonly LayeredCell[] {
    const filled = typeof kind === "string" ? code(BLOCK_KINDS, kind, "kind") : Number(kind);
    const [redraw, count] = [new c.Slot(c.input), new c.Slot(c.usize)];
    const change = [c.list(abi.qd_block, slots), slots.length, filled] as const;
    this.library.call(abi.qd_blocks_set, this, ...change, redraw, count);
    return this.library.read(c.array(abi.qd_layered_cell, count.value), redraw.value);
  }

  /** The kind in each slot, as a `QD_BLOCK_` constant or a game's own number; 0 if it is empty. */
  kinds(slots: readonly Block[]): Uint8Array {
    const kinds = new Uint8Array(slots.length);
    this.library.call(
      abi.qd_blocks_get,
      this,
      c.list(abi.qd_block, slots),
      slots.length,
      kinds,
      null,
    );
    return kinds;
  }

  /** Grows an island town of at most `layers` layers on the chunks within `radius` of `center`. */
  growTown(seed: Seed, layers: number, { q, r }: Chunk, radius: number): void {
    this.library.call(abi.qd_blocks_grow_town, this, toSeed(seed), layers, q, r, radius);
  }

  /** Adds walls with gates, roads, fields and arches to the town on the same chunks. */
  furnishTown(seed: Seed, { q, r }: Chunk, radius: number): void {
    this.library.call(abi.qd_blocks_furnish_town, this, toSeed(seed), q, r, radius);
  }

  /** Every filled slot: what to save. */
  filled(): readonly Block[] {
    return this.library.list(abi.qd_block, abi.qd_blocks_filled, this);
  }

  /** The chunks that have something to draw. */
  chunks(): readonly Chunk[] {
    return this.library.list(abi.qd_chunk, abi.qd_blocks_chunks, this);
  }

  /** The tiles of one chunk, counted from its center. */
  meshChunk(tiles: Tiles, { q, r }: Chunk): Mesh {
    const address = this.library.make(abi.qd_blocks_mesh_chunk, this, tiles, q, r, q, r);
    return new Mesh(this.library, address);
  }

  /** The first block that a ray enters, or else where it comes down on the ground. */
  raycast(ray: Ray): BlockHit | undefined {
    const rays = [AXES, 0, 0, new c.Slot(abi.qd_ray, ray), 1] as const;
    const hit = this.library.answer(abi.qd_block_hit, abi.qd_blocks_raycast, this, ...rays);
    const present = (slot: Block) => (slot.layer === abi.QD_NONE ? undefined : slot);
    if (!hit.found) return undefined;
    return { block: present(hit.block), empty: present(hit.empty), point: hit.point };
  }
}
