/// <reference lib="esnext.disposable" preserve="true" />

import { Allocation, Collector } from "./allocation.js";
import type { Library, ViewType } from "./library.js";
import { Owner, type Export } from "./types.js";

/** Something that lives in WebAssembly memory. Free it, or the garbage collector does, late. */
export class Handle<Kind extends string> extends Owner<Kind> implements Disposable {
  readonly #allocation: Allocation;

  constructor(
    readonly library: Library,
    address: number,
    release: Export<(handle: Handle<Kind>) => void>,
  ) {
    super();
    this.#allocation = new Allocation(library, address, release);
    Collector.of(library).watch(this, this.#allocation);
  }

  get address(): number {
    const { address } = this.#allocation;
    if (address === 0) throw new TypeError(`this ${this.constructor.name} was freed`);
    return address;
  }

  /** Frees it. Any later use throws, but for freeing it again. */
  free(): void {
    Collector.of(this.library).forget(this.#allocation);
    this.#allocation.free();
  }

  /** A view of memory that this owns. The garbage collector does not free that under the view. */
  view<V>(type: ViewType<V>, address: number, length: number): V {
    this.#allocation.viewedIn = this.library.memory.buffer;
    return this.library.view(type, address, length);
  }

  [Symbol.dispose](): void {
    this.free();
  }

  /** Gives it to `work`, and then frees it. */
  consume<T>(work: (handle: this) => T): T {
    try {
      return work(this);
    } finally {
      this.free();
    }
  }
}
