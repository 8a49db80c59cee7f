import * as abi from "./abi.js";
import { Blocks } from "./blocks.js";
import { takeBytes } from "./bytes.js";
import { ABSOLUTE, code, toXyz, type Chunk, type Place, type VertexId } from "./convert.js";
import { Grid } from "./grid.js";
import { Handle } from "./handle.js";
import { InfiniteMap } from "./infinite-map.js";
import type { Library } from "./library.js";
import * as c from "./types.js";

const BRUSHES = { raise: abi.QD_BRUSH_RAISE, level: abi.QD_BRUSH_LEVEL, reset: abi.QD_BRUSH_RESET };
/** `raise` lifts the middle by an amount, `level` brings all to a height, `reset` removes edits. */
export type Brush = keyof typeof BRUSHES;

/** A grid and what a player changes on it, saved in one call and undone in groups. */
export class GameWorld extends Handle<"qd_game_world"> {
  /** The grid, with its terrain as it is edited. It is freed with the world. */
  readonly grid: Grid;
  /** They are freed with the world. */
  readonly blocks: Blocks;
  /** Its walls and costs, which are freed with it too. */
  readonly map: InfiniteMap;

  constructor(library: Library, address: number) {
    super(library, address, abi.qd_game_world_free);
    const [grid, blocks, map] = [new c.Slot(c.output), new c.Slot(c.output), new c.Slot(c.output)];
    library.call(abi.qd_game_world_parts, this, grid, blocks, map);
    this.grid = new Grid(library, grid.value);
    this.blocks = new Blocks(library, blocks.value);
    this.map = new InfiniteMap(library, map.value);
  }

  /** A world with no edits on a grid, with its terrain if it has one. */
  static on(grid: Grid, layerHeight: number): GameWorld {
    return new GameWorld(grid.library, grid.library.make(abi.qd_game_world_new, grid, layerHeight));
  }

  /** The world that `encode` saved. One on a mesh needs `restore`. */
  static read(library: Library, bytes: Uint8Array): GameWorld {
    return new GameWorld(library, library.make(abi.qd_game_world_read, bytes, bytes.byteLength));
  }

  /** Changes the ground within a circle, and returns the chunks to redraw. It needs a terrain. */
  sculpt(center: Place, radius: number, brush: Brush, amount = 0): readonly Chunk[] {
    const where = [...ABSOLUTE, toXyz([center]), radius] as const;
    return this.#change(abi.qd_game_world_sculpt, ...where, code(BRUSHES, brush, "brush"), amount);
  }

  /** As `sculpt`, with a height for each vertex. */
  setHeights(vertices: readonly VertexId[], heights: readonly number[]): readonly Chunk[] {
    const count = vertices.length;
    const given = [
      c.list(abi.qd_vertex, vertices),
      new c.Slot(c.array(c.f32, count), heights),
    ] as const;
    return this.#change(abi.qd_game_world_set_heights, ...given, count);
  }

  /** Ends the group of edits, which is one step to undo. */
  commit(): void {
    this.library.call(abi.qd_game_world_commit, this);
  }

  /** Keeps only so many groups to undo: 1,000 at first. 0 forgets them all. */
  setUndoLimit(groups: number): void {
    this.library.call(abi.qd_game_world_set_undo_limit, this, groups);
  }

  /** Ends the group and takes back the last, if there is one. It returns the chunks to redraw. */
  undo(): readonly Chunk[] | undefined {
    return this.#travel(false);
  }

  /** Makes the edits that were last undone again, if there are any. */
  redo(): readonly Chunk[] | undefined {
    return this.#travel(true);
  }

  /** The grid's recipe and all edits, as bytes that depend on no order of edits. */
  encode(): Uint8Array<ArrayBuffer> {
    return takeBytes(this.library, this.library.make(abi.qd_game_world_encode, this));
  }

  /** Replaces all edits with those of a save of the same grid, and forgets the history. */
  restore(bytes: Uint8Array): void {
    this.library.call(abi.qd_game_world_restore, this, bytes, bytes.byteLength);
  }

  /** As `restore`, though hills and the size of cells may differ. It is false if the ids do. */
  carryOver(bytes: Uint8Array): boolean {
    const save = [bytes, bytes.byteLength] as const;
    return this.library.answer(c.u32, abi.qd_game_world_carry_over, this, ...save) === 1;
  }

  override free(): void {
    this.grid.free();
    this.blocks.free();
    this.map.free();
    super.free();
  }

  #travel(redo: boolean) {
    const done = new c.Slot(c.u32);
    const chunks = this.#change(abi.qd_game_world_undo, Number(redo), done);
    return done.value ? chunks : undefined;
  }

  /** Calls a function that ends by lending the chunks to redraw. */
  #change<A extends unknown[]>(
    target: c.Export<(world: GameWorld, ...args: [...A, c.Memory, c.Memory]) => void>,
    ...args: NoInfer<A>
  ): readonly Chunk[] {
    const { library } = this;
    const [redraw, count] = [new c.Slot(c.input), new c.Slot(c.usize)];
    library.call<[GameWorld, ...A, c.Memory, c.Memory], void>(target, this, ...args, redraw, count);
    return library.read(c.array(abi.qd_chunk, count.value), redraw.value);
  }
}
