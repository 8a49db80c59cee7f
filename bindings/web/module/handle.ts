/// <reference lib="esnext.disposable" preserve="true" />

import type { Library } from "./library.js";
import { Owner, type Export } from "./types.js";

/** Something that lives in WebAssembly memory. The garbage collector does not free it. */
export class Handle<Kind extends string> extends Owner<Kind> implements Disposable {
  #address: number;
  readonly #release: Export<(handle: never) => void>;

  constructor(
    readonly library: Library,
    address: number,
    release: Export<(handle: Handle<Kind>) => void>,
  ) {
    super();
    this.#address = address;
    this.#release = release;
  }

  get address(): number {
    if (this.#address === 0) throw new TypeError(`this ${this.constructor.name} was freed`);
    return this.#address;
  }

  /** Frees it. Any later use throws, but for freeing it again. */
  free(): void {
    if (this.#address !== 0 && !this.library.dead) this.library.call(this.#release, this as never);
    this.#address = 0;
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
