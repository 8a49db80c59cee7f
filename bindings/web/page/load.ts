/** Loading the library, with a plain reason if that fails. */

import { Library } from "../module/index.js";
import { messageOf } from "./dom.js";

export async function load(): Promise<Library> {
  if (typeof WebAssembly === "undefined") throw new Error("WebAssembly is off in this browser.");
  const lost = () => {
    throw new Error("The library did not arrive. Check your connection.");
  };
  const response = await fetch("quadrille.wasm").catch(lost);
  if (!response.ok) {
    throw new Error(`The server has no quadrille.wasm to give: it answered ${response.status}.`);
  }
  return Library.load(await response.arrayBuffer().catch(lost)).catch((error: unknown) => {
    const reason = "The library is damaged, or this browser is too old for WebAssembly SIMD.";
    throw new Error(error instanceof WebAssembly.CompileError ? reason : messageOf(error));
  });
}
