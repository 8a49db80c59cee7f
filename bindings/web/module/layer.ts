import * as abi from "./abi.js";
import { code, toText, type CellId, type Chunk, type Edge, type VertexId } from "./convert.js";
import { Handle } from "./handle.js";
import * as c from "./types.js";
import type { GameWorld } from "./world.js";

const KINDS = {
  cells: abi.QD_LAYER_CELLS,
  vertices: abi.QD_LAYER_VERTICES,
  edges: abi.QD_LAYER_EDGES,
};
const IDS = { cells: abi.qd_cell, vertices: abi.qd_vertex, edges: abi.qd_edge };
const NOWHERE = { chunk: 0, cells: 0, vertices: 0, edges: 0, count: 0 };

/** What names a place in each kind of layer. */
export interface LayerIds {
  cells: CellId;
  vertices: VertexId;
  edges: Edge;
}

/** A value for each cell, vertex or edge of a world, which saves and undoes them. */
export class Layer<Kind extends keyof LayerIds, T> extends Handle<"qd_layer"> {
  readonly #kind: Kind;
  readonly #value: c.Layout<T>;

  /**
   * `value` is the type of a value, such as `c.u8` or a `c.struct`, and all start as `base` or else as
   * zeros. If the world's save has a layer of this name, its edits come back.
   */
  constructor(world: GameWorld, name: string, kind: Kind, value: c.Layout<T>, base?: NoInfer<T>) {
    const { library } = world;
    const start = base === undefined ? null : bytesOf(value, [base]);
    const what = [toText(name, "name"), code(KINDS, kind, "kind"), value.size, start] as const;
    const address = library.make(abi.qd_game_world_add_layer, world, ...what, null, null, null);
    super(library, address, abi.qd_layer_free);
    [this.#kind, this.#value] = [kind, value];
  }

  get(ids: readonly LayerIds[Kind][]): readonly T[] {
    return this.#at(ids, (places) => this.#read(places, ids.length * this.#value.size));
  }

  /** The values of a chunk, in the order of its mesh. For edges, there is one for each corner. */
  ofChunk(chunk: Chunk): readonly T[] {
    return this.library.withCopy(bytesOf(abi.qd_chunk, [chunk]), (address) => {
      const places = new c.Slot(abi.qd_places, { ...NOWHERE, chunk: address });
      return this.#read(
        places,
        this.library.answer(c.usize, abi.qd_layer_get, this, places, null, 0),
      );
    });
  }

  set(ids: readonly LayerIds[Kind][], values: readonly T[]): void {
    const bytes = bytesOf(this.#value, values);
    this.#at(ids, (places) =>
      this.library.call(abi.qd_layer_set, this, places, bytes, bytes.length),
    );
  }

  /** Gives places their base back. */
  reset(ids: readonly LayerIds[Kind][]): void {
    this.#at(ids, (places) => this.library.call(abi.qd_layer_set, this, places, null, 0));
  }

  #at<R>(ids: readonly LayerIds[Kind][], work: (places: c.Memory) => R): R {
    return this.library.withCopy(bytesOf<unknown>(IDS[this.#kind], ids), (address) =>
      work(new c.Slot(abi.qd_places, { ...NOWHERE, [this.#kind]: address, count: ids.length })),
    );
  }

  #read(places: c.Memory, byteCount: number): readonly T[] {
    const values = new c.Slot(c.array(this.#value, byteCount / this.#value.size));
    this.library.answer(c.usize, abi.qd_layer_get, this, places, values, byteCount);
    return values.value;
  }
}

/** Padding stays zero, so equal values have equal bytes. */
function bytesOf<T>(item: c.Layout<T>, values: readonly T[]): Uint8Array {
  const bytes = new Uint8Array(item.size * values.length);
  c.array(item, values.length).write(new DataView(bytes.buffer), 0, values, "value");
  return bytes;
}
