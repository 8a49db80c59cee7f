/** The WebAssembly memory of handles, and freeing that of those that were forgotten. */

import type { Library } from "./library.js";
import { Owner, type Export } from "./types.js";

/** What a handle owns. It does not refer to the handle, and so can outlive it. */
export class Allocation extends Owner<string> {
  /** The buffer that the latest view of it was made in. */
  viewedIn?: ArrayBuffer;

  constructor(
    readonly library: Library,
    public address: number,
    readonly release: Export<(handle: never) => void>,
  ) {
    super();
  }

  free(): void {
    if (this.address !== 0 && !this.library.dead) this.library.call(this.release, this as never);
    this.address = 0;
  }
}

/**
 * Frees what the garbage collector finds of one library's handles.
 *
 * A view may outlive its handle, and so may views of that view, which nothing can count. But growth
 * of the memory empties them all, so what was viewed waits for that.
 */
export class Collector {
  static readonly #all = new WeakMap<Library, Collector>();

  readonly #registry = new FinalizationRegistry<Allocation>((it) => this.#collect(it));
  /** All were viewed in one buffer. */
  #waiting: Allocation[] = [];

  static of(library: Library): Collector {
    const collector = Collector.#all.get(library) ?? new Collector();
    Collector.#all.set(library, collector);
    return collector;
  }

  watch(handle: object, allocation: Allocation): void {
    this.#freeWaiting();
    this.#registry.register(handle, allocation, allocation);
  }

  forget(allocation: Allocation): void {
    this.#registry.unregister(allocation);
  }

  #collect(allocation: Allocation): void {
    this.#freeWaiting();
    if (mayBeRead(allocation)) this.#waiting.push(allocation);
    else allocation.free();
  }

  #freeWaiting(): void {
    if (this.#waiting.length === 0 || mayBeRead(this.#waiting[0])) return;
    for (const allocation of this.#waiting) allocation.free();
    this.#waiting = [];
  }
}

function mayBeRead({ viewedIn, library }: Allocation): boolean {
  return viewedIn === library.memory.buffer;
}
