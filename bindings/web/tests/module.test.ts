/** The module, in Node.js. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  abi,
  Blocks,
  FlowField,
  Mesh,
  NONE,
  OrganicGrid,
  ORIGIN,
  PathMap,
} from "../module/index.js";
import { Placement, QuadrilleError, Searcher, Streamer, Tiles } from "../module/index.js";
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

test("picking, ids and neighbors agree, far from the origin", () => {
  const grid = new OrganicGrid(library, 9);
  const cells = Array.from({ length: 190 }, (_, index) => ({ q: 1e6, r: -3e6, index }));
  assert.deepEqual(grid.cellsAt(grid.cellCenters(cells)), cells);
  for (const neighbor of grid.neighbors(cells[0])) {
    assert.ok(
      grid.neighbors(neighbor).some((back) => JSON.stringify(back) === JSON.stringify(cells[0])),
    );
  }
  const corners = grid.corners(cells[0]);
  const vertices = grid.vertexPositions(grid.verticesAt(corners)).flat();
  corners.flat().forEach((value, at) => assert.ok(Math.abs(value - vertices[at]) < 1e-6));
});

test("a streamer gives back the chunks that it gave", () => {
  const streamer = new Streamer(new OrganicGrid(library, 1));
  const { entered } = streamer.update([0, 0], 5);
  assert.deepEqual(entered[0], ORIGIN);
  const names = (chunks: readonly object[]) => chunks.map((chunk) => JSON.stringify(chunk)).sort();
  assert.deepEqual(names(streamer.update([100, 0], 5).left), names(entered));
});

test("a ray raises a block, which is then drawn and hit", () => {
  const blocks = new Blocks(new OrganicGrid(library, 1), 0.25);
  const down = { origin: [0.1, 0.1, 9], direction: [0, 0, -1], maxDistance: Infinity };
  const slot = blocks.raycast(down)?.empty;
  assert.ok(slot);
  assert.ok(blocks.set([slot], true).length >= 6);
  assert.deepEqual(blocks.filled(), [slot]);
  assert.deepEqual(blocks.raycast(down)?.block, slot);
  assert.ok(blocks.meshChunk(new Tiles(library), ORIGIN).cellCount > 0);
});

test("paths, flow and cuts follow the walls", () => {
  // 0 1 2
  // 3 4 5
  const map = new PathMap(Mesh.regular(library, "square", 3, 2));
  const [searcher, field] = [new Searcher(library), new FlowField(map, [2])];
  map.setWalls([1], true);
  field.update(map);
  assert.deepEqual(searcher.find(map, 0, 2), { cost: 4, cells: [0, 3, 4, 5, 2] });
  assert.deepEqual([...field.next], [3, NONE, 2, 4, 5, 2]);
  assert.deepEqual([...field.distances], [4, Infinity, 0, 3, 2, 1]);
  const sites = map.sites([0], [2]);
  assert.deepEqual([sites[1], sites[4]], [abi.QD_SITE_OCCUPIED, abi.QD_SITE_CUTS_ROUTE]);
  map.setWalls([4], true);
  assert.deepEqual([...map.walls], [0, 1, 0, 0, 1, 0]);
  assert.equal(searcher.find(map, 0, 2), undefined);
});

test("a verdict names what is in the way", () => {
  const placement = new Placement(library, 2, {
    bounds: [
      [0, 0],
      [20, 20],
    ],
  });
  placement.addPath(
    [
      [0, 0],
      [10, 0],
      [10, 10],
    ],
    1,
  );
  const tower = placement.addTower([5, 5]);
  assert.deepEqual(
    placement.check([
      [5, 2],
      [10.5, 6],
      [5.5, 5],
      [21, 5],
    ]),
    [
      { reason: "legal" },
      { reason: "path", path: 0, segment: 1 },
      { reason: "tower", tower },
      { reason: "bounds" },
    ],
  );
  assert.deepEqual(placement.check([[5.5, 5]], tower), [{ reason: "legal" }]);
  assert.ok(Math.abs((placement.snap([5, 0.5], 0.25, 5)?.[1] ?? NaN) - 1.25) < 1e-6);
});

test("a path heeds edge walls, one-way steps and links, and a footprint may cut it", () => {
  // 0 1 2
  // 3 4 5
  const [map, searcher] = [
    new PathMap(Mesh.regular(library, "square", 3, 2)),
    new Searcher(library),
  ];
  const site = (...cells: number[]) => searcher.footprint(map, [0], [2], cells);
  assert.deepEqual([site(3, 4), site(1, 4)], [abi.QD_SITE_FREE, abi.QD_SITE_CUTS_ROUTE]);
  map.setBetween("wall", [[1, 0]], [1]);
  map.setBetween("cost", [[4, 1]], [Infinity]);
  map.setCosts([5], [3]);
  assert.deepEqual(searcher.find(map, 0, 2), { cost: 6, cells: [0, 3, 4, 5, 2] });
  assert.deepEqual(searcher.find(map, 2, 0)?.cells, [2, 1, 4, 3, 0]);
  map.setBetween("link", [[3, 2]], [0.5]);
  assert.deepEqual(searcher.find(map, 0, 2), { cost: 1.5, cells: [0, 3, 2] });
  assert.deepEqual(
    [
      map.pairs("wall"),
      [
        ...map.between("link", [
          [3, 2],
          [2, 3],
        ]),
      ],
    ],
    [[[0, 1]], [0.5, Infinity]],
  );
  assert.throws(() => map.setBetween("wall", [[0, 5]], [1]), QuadrilleError);
  assert.throws(() => map.setSlopes({ maxUp: -1 }), QuadrilleError);
});
