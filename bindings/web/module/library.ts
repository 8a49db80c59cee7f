/** Loading the WebAssembly, and calling it. */

import * as abi from "./abi.js";
import * as c from "./types.js";

/** A call that the library refused. `status` is one of the `QD_ERROR_` constants. */
export class QuadrilleError extends Error {
  override readonly name = "QuadrilleError";

  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** A `WebAssembly.Memory`, spelled out so that these types need no `dom` library. */
export interface LibraryMemory {
  readonly buffer: ArrayBuffer;
  grow(pages: number): number;
}

interface Exports extends Record<string, unknown> {
  memory: LibraryMemory;
  qd_last_error(): number;
  qd_wasm_record_panics(): void;
}

/** The room that a list is first given. A longer one takes a second call, which does the work again. */
const USUAL_LIST = 512;

export type ViewType<V> = new (buffer: ArrayBuffer, at: number, length: number) => V;

/** An argument that is copied to WebAssembly memory for the length of one call. */
interface Copy {
  readonly index: number;
  readonly name: string;
  readonly offset: number;
  readonly data: Uint8Array | c.Slot<unknown>;
  readonly written: boolean;
}

/** One instance of the library, with a memory of its own. */
export class Library {
  readonly #exports: Exports;
  /** Why it is dead. */
  #death?: string;

  /** `wasm` is quadrille.wasm: its bytes, or the response to a `fetch` of it. */
  static async load(
    wasm: ArrayBuffer | ArrayBufferView | Response | Promise<Response>,
  ): Promise<Library> {
    const source = await wasm;
    if (source instanceof Response && !source.ok) {
      throw new Error(`cannot fetch ${source.url}: the server answered ${source.status}`);
    }
    const bytes = source instanceof Response ? await source.arrayBuffer() : source;
    // Many servers answer a wrong address with their front page.
    if (source instanceof Response && source.headers.get("content-type")?.includes("html")) {
      throw new Error(`${source.url} is a web page, not quadrille.wasm; check its address`);
    }
    return new Library((await WebAssembly.instantiate(bytes as BufferSource)).instance);
  }

  /** Takes a `WebAssembly.Instance` of quadrille.wasm. */
  constructor(instance: { readonly exports: object }) {
    this.#exports = instance.exports as Exports;
    const [found, wanted] = [this.call(abi.qd_abi_version), abi.QD_ABI_VERSION];
    if (found !== wanted) {
      throw new Error(`quadrille.wasm has ABI ${found}, not ${wanted}; use both from one build`);
    }
    this.#exports.qd_wasm_record_panics();
  }

  get memory(): LibraryMemory {
    return this.#exports.memory;
  }

  /** A panic leaves the memory half changed, so every call after one throws. Load a new `Library`. */
  get dead(): boolean {
    return this.#death !== undefined;
  }

  /** Calls any function of the C ABI. A failure is thrown. */
  call<A extends unknown[], R>(target: c.Export<(...args: A) => R>, ...args: NoInfer<A>): R {
    const values: unknown[] = [...args];
    const copies: Copy[] = [];
    let byteCount = 0;
    target.parameters.forEach(([name, layout], index) => {
      const value = args[index];
      if (layout !== c.input && layout !== c.output) {
        c.check(layout, value, name);
      } else if (value === null) {
        values[index] = 0;
      } else if (value instanceof c.Owner) {
        if (value.library !== this) throw new TypeError(`${name} belongs to another Library`);
        values[index] = value.address;
      } else {
        const data = value instanceof c.Slot ? value : this.#bytesOf(value, name);
        copies.push({ index, name, offset: byteCount, data, written: layout === c.output });
        byteCount += c.roundUp(data instanceof c.Slot ? data.layout.size : data.length, 8);
      }
    });
    if (copies.length === 0) return this.#invoke(target, values) as R;

    return this.#withRoom(byteCount, (start) => {
      let view = new DataView(this.memory.buffer);
      for (const { index, name, offset, data } of copies) {
        const at = (values[index] = start + offset);
        if (!(data instanceof c.Slot)) this.view(Uint8Array, at, data.length).set(data);
        else if (data.value !== undefined) data.layout.write(view, at, data.value, name);
      }
      const result = this.#invoke(target, values) as R;
      view = new DataView(this.memory.buffer);
      for (const { offset, data } of copies.filter((copy) => copy.written)) {
        if (data instanceof c.Slot) data.value = data.layout.read(view, start + offset);
        else data.set(this.view(Uint8Array, start + offset, data.length));
      }
      return result;
    });
  }

  /** Calls a function whose last argument points to its answer, and returns that. */
  answer<T, A extends unknown[]>(
    layout: c.Layout<T>,
    target: c.Export<(...args: [...A, c.Memory]) => void>,
    ...args: NoInfer<A>
  ): T {
    const out = new c.Slot(layout);
    this.call<[...A, c.Memory], void>(target, ...args, out);
    return out.value;
  }

  /** Calls a function that makes a handle, and returns its address. */
  make<A extends unknown[]>(
    target: c.Export<(...args: [...A, c.Memory]) => void>,
    ...args: NoInfer<A>
  ): number {
    return this.answer<number, A>(c.output, target, ...args);
  }

  /** Calls a function that ends in an array, its capacity and a count, and returns the whole list. */
  list<T, A extends unknown[]>(
    item: c.Layout<T>,
    target: c.Export<(...args: [...A, c.Memory, number, c.Memory]) => void>,
    ...args: NoInfer<A>
  ): readonly T[] {
    const count = new c.Slot(c.usize);
    for (let room = USUAL_LIST; ; room = count.value) {
      const items = new DataView(new ArrayBuffer(room * item.size));
      this.call<[...A, c.Memory, number, c.Memory], void>(target, ...args, items, room, count);
      if (count.value <= room) return c.array(item, count.value).read(items, 0);
    }
  }

  /** The struct that a `_defaults` function fills, with `changes` laid over it. */
  options<T extends object>(
    layout: c.Layout<T>,
    defaults: c.Export<(out: c.Memory) => void>,
    changes: Partial<T>,
  ): c.Slot<T> {
    const options = this.answer(layout, defaults);
    for (const [name, value] of Object.entries<unknown>(changes)) {
      if (!(name in options)) throw new TypeError(`there is no option named ${name}`);
      if (value !== undefined) Object.assign(options, { [name]: value });
    }
    return new c.Slot(layout, options);
  }

  /**
   * A view of `length` items in place. When the memory grows, it becomes empty. For memory that a
   * handle owns, use that handle's `view`.
   */
  view<V>(type: ViewType<V>, address: number, length: number): V {
    return new type(this.memory.buffer, address, length);
  }

  /** The C value at an address. */
  read<T>(layout: c.Layout<T>, address: number): T {
    return layout.read(new DataView(this.memory.buffer), address);
  }

  /** Lends `work` the address of a copy of `data`, for a struct that points to it. */
  withCopy<T>(data: ArrayBufferView, work: (address: number) => T): T {
    const bytes = this.#bytesOf(data, "data");
    return this.#withRoom(bytes.length, (address) => {
      this.view(Uint8Array, address, bytes.length).set(bytes);
      return work(address);
    });
  }

  #bytesOf(data: unknown, name: string): Uint8Array {
    if (!ArrayBuffer.isView(data)) throw new TypeError(`${name} must be a typed array`);
    // This throws for a view that growth has emptied, which would otherwise pass as "no items".
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    // Making room may grow the memory, and empty a view of it before it is read.
    return data.buffer === this.memory.buffer ? bytes.slice() : bytes;
  }

  #withRoom<T>(byteCount: number, work: (address: number) => T): T {
    const address =
      byteCount < 2 ** 31 ? (this.#enter("qd_wasm_allocate", [byteCount]) as number) >>> 0 : 0;
    if (address === 0) {
      const message = `WebAssembly has no room for ${byteCount} bytes; pass fewer at a time`;
      throw new QuadrilleError(abi.QD_ERROR_MEMORY, message);
    }
    try {
      return work(address);
    } finally {
      if (!this.dead) this.#enter("qd_wasm_free", [address, byteCount]);
    }
  }

  /** The one way into the WebAssembly. */
  #enter(name: string, values: unknown[]): unknown {
    if (this.#death) throw new QuadrilleError(abi.QD_ERROR_INTERNAL, this.#death);
    try {
      return (this.#exports[name] as (...args: unknown[]) => unknown)(...values);
    } catch (error) {
      // An argument of the wrong type never gets in.
      if (error instanceof TypeError) throw error;
      const last = this.#lastError();
      const cause = last.startsWith("panicked") ? last : String(error);
      this.#death = `this Library is dead, so load a new one; ${name} broke it: ${cause}`;
      throw new QuadrilleError(abi.QD_ERROR_INTERNAL, this.#death);
    }
  }

  #lastError(): string {
    const text = new Uint8Array(this.memory.buffer, this.#exports.qd_last_error() >>> 0);
    return new TextDecoder().decode(text.subarray(0, text.indexOf(0)));
  }

  #invoke(target: c.Export<c.Signature>, values: unknown[]): unknown {
    const result = this.#enter(target.name, values);
    if (target.result === c.status) {
      if (result === abi.QD_OK) return undefined;
      throw new QuadrilleError(result as number, this.#lastError());
    }
    // Integers come back signed, and so would every address past 2 GiB.
    const least = target.result?.range?.[0];
    if (least === 0n) return BigInt.asUintN(64, result as bigint);
    return least === 0 ? (result as number) >>> 0 : result;
  }
}
