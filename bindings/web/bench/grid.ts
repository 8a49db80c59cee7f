/** Making the organic grid in WebAssembly and in the native library, in turns and on one thread. */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import koffi from "koffi";
import { Library, OrganicGrid, ORIGIN } from "../module/index.js";
import { NATIVE, REPOSITORY, WASM } from "../scripts/paths.js";
import { quantile } from "./quantile.js";

const SIZES = [
  { radius: 0, rounds: 2001 },
  { radius: 3, rounds: 501 },
  { radius: 12, rounds: 61 },
  { radius: 41, rounds: 11 },
];
const FILES: Partial<Record<string, string>> = {
  win32: "quadrille.dll",
  darwin: "libquadrille.dylib",
};

function buildNative(): string {
  execFileSync("cargo", ["build", "--release", "--lib"], { cwd: REPOSITORY, stdio: "inherit" });
  return join(NATIVE, FILES[process.platform] ?? "libquadrille.so");
}

const library = await Library.load(readFileSync(WASM));
const native = koffi.load(process.argv[2] ?? buildNative());
const declare = (signature: string) => native.func(signature) as (...args: unknown[]) => number;
const c = {
  threads: declare("int qd_set_threads(uint32_t)"),
  grid: declare("int qd_organic_new(uint64_t, void *, _Out_ void **)"),
  region: declare("int qd_grid_region(void *, int, int, uint32_t, int, int, _Out_ void **)"),
  adjacency: declare("int qd_mesh_adjacency(void *, _Out_ void **, _Out_ void **)"),
  cellCount: declare("size_t qd_mesh_cell_count(void *)"),
  freeMesh: declare("void qd_mesh_free(void *)"),
  freeGrid: declare("void qd_grid_free(void *)"),
};
c.threads(1);

/** Each makes a new grid and one region of it, with ids and adjacency, and returns its cell count. */
const makers = [
  (seed: number, radius: number) => {
    const [grid, mesh] = [[null], [null]];
    c.grid(seed, null, grid);
    c.region(grid[0], 0, 0, radius, 0, 0, mesh);
    c.adjacency(mesh[0], [null], [null]);
    const cells = c.cellCount(mesh[0]);
    c.freeMesh(mesh[0]);
    c.freeGrid(grid[0]);
    return cells;
  },
  (seed: number, radius: number) =>
    new OrganicGrid(library, seed).consume((grid) =>
      grid.region(ORIGIN, radius).consume((mesh) => mesh.adjacency().offsets.length - 1),
    ),
];

console.log("Making the grid: medians, against a target of 3 times the native time");
console.table(
  SIZES.map(({ radius, rounds }) => {
    const times: number[][] = [[], []];
    let cells: number[] = [];
    for (let seed = 0; seed < rounds; seed++) {
      cells = makers.map((make, which) => {
        const start = performance.now();
        const count = make(seed, radius);
        times[which].push(((performance.now() - start) * 1e6) / count);
        return count;
      });
      if (cells[0] !== cells[1]) throw new Error(`the two made ${cells.join(" and ")} cells`);
    }
    const [nativeTime, wasmTime] = times.map((each) => quantile(each, 0.5));
    return {
      cells: cells[0],
      "native ns a cell": Math.round(nativeTime),
      "WebAssembly ns a cell": Math.round(wasmTime),
      ratio: Number((wasmTime / nativeTime).toFixed(2)),
    };
  }),
);
