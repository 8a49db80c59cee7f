import * as abi from "./abi.js";
import { Handle } from "./handle.js";
import type { Library } from "./library.js";

/** Copies what the `qd_bytes` at an address holds, and frees it. */
export function takeBytes(library: Library, address: number): Uint8Array<ArrayBuffer> {
  return new Handle(library, address, abi.qd_bytes_free).consume((bytes) => {
    const start = library.call(abi.qd_bytes_data, bytes);
    return library.view(Uint8Array, start, library.call(abi.qd_bytes_count, bytes)).slice();
  });
}
