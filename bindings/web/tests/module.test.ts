/** Memory, errors and the declarations of the module, in Node.js. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { abi, Mesh, OrganicGrid, ORIGIN, QuadrilleError } from "../module/index.js";
import { WASM } from "../scripts/paths.js";
import { load } from "./support.js";

const library = await load();

test("every declared function is exported, and the WebAssembly imports nothing", () => {
  const compiled = new WebAssembly.Module(readFileSync(WASM));
  const exported = WebAssembly.Module.exports(compiled).map(({ name }) => name);
  const declared = Object.entries(abi).filter(
    ([, item]) => typeof item === "object" && "name" in item,
  );
  assert.deepEqual(
    declared.map(([name]) => name).sort(),
    exported.filter((name) => /^qd_(?!wasm_)/.test(name)).sort(),
  );
  assert.deepEqual(WebAssembly.Module.imports(compiled), []);
});

test("a mesh reads the same after the memory grows", async () => {
  const grid = new OrganicGrid(await load(), 1);
  const mesh = grid.region(ORIGIN, 1);
  const [view, positions, neighbors] = [
    mesh.positions,
    mesh.positions.slice(),
    mesh.adjacency().neighbors.slice(),
  ];
  grid.region(ORIGIN, 30).free();
  assert.equal(view.length, 0, "the memory grew");
  assert.deepEqual(mesh.positions, positions);
  assert.deepEqual(mesh.adjacency().neighbors, neighbors);
  assert.throws(() => Mesh.from(grid.library, view, new Uint32Array()), TypeError);
});

test("views are safe arguments to a call that grows the memory", async () => {
  const own = await load();
  const mesh = new OrganicGrid(own, 1).region(ORIGIN, 12);
  const before = own.memory.buffer.byteLength;
  while (own.memory.buffer.byteLength === before) {
    const copy = Mesh.from(own, mesh.positions, mesh.corners, mesh.cellOffsets);
    assert.deepEqual([copy.positions, copy.corners], [mesh.positions, mesh.corners]);
  }
});

test("addresses past 2 GiB work", async () => {
  const own = await load();
  own.memory.grow(2 ** 15);
  const mesh = new OrganicGrid(own, 1).region(ORIGIN, 6);
  assert.ok(mesh.positions.byteOffset > 2 ** 31);
  assert.deepEqual(mesh.positions, new OrganicGrid(library, 1).region(ORIGIN, 6).positions);
});

test("what is freed is used again", async () => {
  const own = await load();
  const round = () =>
    new OrganicGrid(own, 1).consume((grid) =>
      grid.region(ORIGIN, 3).consume((mesh) => mesh.encode("obj")),
    );
  for (let count = 0; count < 5; count++) round();
  const before = own.memory.buffer.byteLength;
  for (let count = 0; count < 50; count++) round();
  assert.equal(own.memory.buffer.byteLength, before);
});

test("bad input is an error that names it, and the library goes on", async () => {
  const grid = new OrganicGrid(library, 1);
  assert.throws(() => grid.region(ORIGIN, 900), { name: "QuadrilleError", message: /radius 900/ });
  assert.throws(() => grid.region(ORIGIN, -1), /radius is -1/);
  assert.throws(() => grid.region({ q: 0.5, r: 0 }, 1), /q is 0.5/);
  assert.throws(() => grid.cellsAt([[NaN, 0]]), QuadrilleError);
  assert.throws(() => new OrganicGrid(library, 2 ** 60), /seed is/);
  assert.throws(() => new OrganicGrid(library, -1n), /seed is -1/);
  assert.throws(() => new OrganicGrid(library, 1, { variety: 2 }), /variety/);
  assert.throws(
    () => new OrganicGrid(library, 1, { pairing: "toString" as never }),
    /one of balanced/,
  );
  assert.throws(
    () => new OrganicGrid(library, 1, { sweeps: 1 } as never),
    /no option named sweeps/,
  );
  assert.throws(() => Mesh.from(library, new Float32Array(4), new Uint32Array()), /4 numbers/);
  const other = await load();
  assert.throws(() => other.call(abi.qd_grid_chunk_width, grid), /another Library/);
  assert.ok(grid.region(ORIGIN, 0).cellCount > 190);
  grid.free();
  grid.free();
  assert.throws(() => grid.region(ORIGIN, 0), /was freed/);
});

test("a mesh that is within the limits but not within 4 GiB is an error", async () => {
  const own = await load();
  own.memory.grow(2 ** 16 - 1000);
  const grid = new OrganicGrid(own, 1);
  assert.throws(() => grid.region(ORIGIN, 400), { status: abi.QD_ERROR_MEMORY });
  assert.ok(grid.region(ORIGIN, 0).cellCount > 190);
});

test("a panic kills its own instance, which says why from then on", async () => {
  const own = await load();
  const [broken, sound] = [Mesh.regular(own, "square", 2, 2), new OrganicGrid(own, 1)];
  // Nothing but writing to its memory is known to make the library panic.
  broken.corners[0] = 1e6;
  const death = {
    status: abi.QD_ERROR_INTERNAL,
    message: /dead.*qd_mesh_centers.*out of bounds: /s,
  };
  assert.throws(() => broken.consume(() => broken.centers()), death);
  assert.throws(() => sound.region(ORIGIN, 0), death);
  assert.throws(() => sound.chunkWidth, death);
  sound.free();
  assert.deepEqual([own.dead, library.dead], [true, false]);
});

test("a plane of 257 x 257 vertices keeps them all", () => {
  const mesh = Mesh.regular(library, "square", 256, 256);
  assert.equal(mesh.vertexCount, 66_049);
  assert.equal(
    mesh.triangles().reduce((most, index) => Math.max(most, index)),
    66_048,
  );
  assert.equal(new TextDecoder().decode(mesh.encode("obj")).match(/^v /gm)?.length, 66_049);
});

/** Lets the garbage collector run, and then what it has asked for. */
async function collect(): Promise<void> {
  setFlagsFromString("--expose-gc");
  for (let round = 0; round < 3; round++) {
    (runInNewContext("gc") as () => void)();
    await setTimeout(1);
  }
}

test("what is forgotten is used again, but not while a view of it can be read", async () => {
  const own = await load();
  const grid = new OrganicGrid(own, 1);
  const size = () => own.memory.buffer.byteLength;
  for (const use of [(mesh: Mesh) => mesh.cellCount, (mesh: Mesh) => mesh.positions]) {
    const [before, each] = [size(), grid.region(ORIGIN, 3).consume((it) => it.corners.byteLength)];
    for (let count = 0; count < 200; count++) {
      use(grid.region(ORIGIN, 3));
      if (count % 10 === 0) await collect();
    }
    assert.ok(size() - before < 200 * each, `it grew by ${(size() - before) / each} of 200`);
  }

  const other = await load();
  const square = (edge: number) => Mesh.regular(other, "square", 3, 3, edge);
  square(1).free();
  const view = square(1).positions.subarray(0);
  const copy = view.slice();
  await collect();
  for (let count = 0; count < 5; count++) square(2);
  assert.deepEqual(view, copy);
});

test("a mesh that lies far out has a dual once it is recentered", () => {
  const near = Mesh.regular(library, "triangle", 6, 6, 8);
  const positions = near.positions.map((at, index) => at + (index % 3 === 2 ? 0 : 8e6));
  const far = Mesh.from(library, positions, near.corners, near.cellOffsets);
  assert.throws(() => far.dual(), /recenter it first/);
  far.recenter();
  assert.ok(Math.abs(far.origin[0] - 8e6) < 1e4);
  assert.equal(far.dual().cellCount, near.dual().cellCount);
});
