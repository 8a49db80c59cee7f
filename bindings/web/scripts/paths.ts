import { fileURLToPath } from "node:url";

const beside = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export const REPOSITORY = beside("../../../");
export const WEB = beside("../");
export const DIST = beside("../dist/");
export const WASM = beside("../dist/quadrille.wasm");
export const NATIVE = beside("../../../target/release/");
