/** WebAssembly gives the same bits as the native library. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Noise, OrganicGrid, ORIGIN, Planet } from "../module/index.js";
import type { Chunk, Mesh, OrganicOptions } from "../module/index.js";
import { NATIVE, REPOSITORY } from "../scripts/paths.js";
import { load, pageTest } from "./support.js";

const library = await load();
/** The sources of the native golden tests. */
const PINNED = ["organic", "planet", "world"]
  .map((area) => readFileSync(join(REPOSITORY, "tests", area, "golden.rs"), "utf8"))
  .join()
  .replaceAll("_", "");

/** FNV-1a over the bytes of some arrays. */
function hash(...arrays: (ArrayBufferView | undefined)[]): string {
  let state = 0xcbf29ce484222325n;
  for (const { buffer, byteOffset, byteLength } of arrays.filter((array) => !!array)) {
    for (const byte of new Uint8Array(buffer, byteOffset, byteLength)) {
      state = BigInt.asUintN(64, (state ^ BigInt(byte)) * 0x100000001b3n);
    }
  }
  return state.toString(16).padStart(16, "0");
}

function hashes({ cellIds, vertexIds, cellOffsets, corners, positions }: Mesh): string {
  return [hash(cellIds, vertexIds), hash(cellOffsets, corners), hash(positions)].join(" ");
}

/** The JSON file that the native program writes. */
function native<T>(command: string): T {
  const folder = mkdtempSync(join(tmpdir(), "quadrille-"));
  try {
    const [program, file] = [
      process.env.QUADRILLE ?? join(NATIVE, "quadrille"),
      join(folder, "out.json"),
    ];
    execFileSync(program, [...command.split(" "), "-o", file]);
    return JSON.parse(readFileSync(file, "utf8")) as T;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const FAR = { q: 2e9, r: -2e9 };
const CLASSIC = { pairing: "random", relaxation: "laplacian" } as const;

test("the golden hashes are those that the native tests pin", (t) => {
  const regions: [bigint, OrganicOptions, Chunk][] = [
    [0n, {}, ORIGIN],
    [1n, {}, { q: -3, r: 2 }],
    [2n ** 64n - 1n, {}, FAR],
    [2n, CLASSIC, FAR],
    [3n, { side: 7, edge: 3, variety: 0.5 }, ORIGIN],
    [4n, { side: 1, iterations: 40 }, ORIGIN],
    [5n, { side: 32 }, ORIGIN],
  ];
  const meshes = [
    ...regions.map(([seed, options, at]) =>
      new OrganicGrid(library, seed, options).region(at, 2, at),
    ),
    new OrganicGrid(library, 11).hexagon(ORIGIN, "relaxed"),
    new OrganicGrid(library, 11, { ...CLASSIC, side: 9 }).hexagon(ORIGIN, "relaxed"),
  ];
  for (const found of meshes.map(hashes)) {
    t.diagnostic(found);
    assert.ok(PINNED.includes(`"${found}"`), `${found} is not in golden.rs`);
  }
});

test("planets have the golden hashes that the native tests pin", () => {
  const earth = new Planet(library, 2n ** 64n - 1n, 503_505, { edge: 2.2 });
  for (const at of [
    { q: -1, r: 0 },
    { q: 1_510_515, r: 1_007_010 },
    { q: 2_014_020, r: 755_258 },
    { q: 167_835, r: 167_835 },
  ]) {
    const { cellIds, vertexIds, corners, positions } = earth.region(at, 2, at);
    const found = [hash(cellIds, vertexIds), hash(corners), hash(positions)].join(" ");
    assert.ok(PINNED.includes(`"${found}"`), `${found} is not in golden.rs`);
  }
});

test("landscapes have the golden hashes that the native tests pin", (t) => {
  const rough = { featureSize: 9.5, octaves: 7, roughness: 0.7, water: 0.6 };
  for (const { tiles, heights } of [
    new Noise(library, 42).window(0n, 0n, 100, 75),
    new Noise(library, 42, rough).window(30_000_000_000n, -7n, 100, 75),
  ]) {
    const found = `[0x${hash(tiles)}, 0x${hash(heights)}]`;
    t.diagnostic(found);
    assert.ok(PINNED.includes(found), `${found} is not in golden.rs`);
  }
});

test("a region has the same ids, cells and position bits as the native program's", () => {
  type File = Record<"positions" | "cells" | "cell_ids", number[][]>;
  for (const relaxation of ["square", "laplacian", "none"] as const) {
    const where = "--radius 3 --center -70,41 --origin -69,40";
    const file = native<File>(`organic --seed 2718 --variety 0.25 --relax ${relaxation} ${where}`);
    const grid = new OrganicGrid(library, 2718, { variety: 0.25, relaxation });
    const mesh = grid.region({ q: -70, r: 41 }, 3, { q: -69, r: 40 });
    assert.equal(hash(mesh.positions), hash(Float32Array.from(file.positions.flat())));
    assert.equal(hash(mesh.corners), hash(Uint32Array.from(file.cells.flat())));
    assert.equal(hash(mesh.cellIds), hash(Int32Array.from(file.cell_ids.flat())));
  }
});

test("a landscape has the same tiles and height bits as the native program's", () => {
  const file = native<Record<"tiles" | "heights", number[][]>>(
    "world noise --size 131,77 --seed 5",
  );
  const { tiles, heights } = new Noise(library, 5).window(0n, 0n, 131, 77);
  assert.equal(hash(tiles), hash(Uint8Array.from(file.tiles.flat())));
  assert.equal(hash(heights), hash(Float32Array.from(file.heights.flat())));
});

pageTest("the built module gives the pinned positions in Chromium", "mode=defend", async (page) => {
  const positions = await page.evaluate(async (address) => {
    const quadrille = (await import(address)) as typeof import("../module/index.js");
    const inPage = await quadrille.Library.load(fetch("quadrille.wasm"));
    return [...new quadrille.OrganicGrid(inPage, 0).region(quadrille.ORIGIN, 2).positions];
  }, "/module/index.js");
  assert.ok(PINNED.includes(` ${hash(Float32Array.from(positions))}"`));
});
