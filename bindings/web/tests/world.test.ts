/** Terrain, and a game's world, in Node.js. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { abi, c, GameWorld, Grid, Layer, Mesh, OrganicGrid, ORIGIN } from "../module/index.js";
import { Planet, Tiles, type TerrainOptions } from "../module/index.js";
import { Land, tilePatches } from "../page/explore/land.js";
import { load } from "./support.js";

const library = await load();
const flat = new OrganicGrid(library, 7);
const NOISE = { featureSize: 4 };

const heightsOf = (mesh: Mesh) => mesh.positions.filter((_, at) => at % 3 === 2);

for (const [name, grid] of Object.entries({ flat, hexes: Grid.endless(library, "pointyHex") })) {
  test(`${name}: a mesh shows the heights of its vertices, or the sea above them`, () => {
    const region = (options: TerrainOptions) =>
      grid.withNoise(5, 2, NOISE, options).region(ORIGIN, 1);
    const dry = region({ seaLevel: null });
    const vertices = Array.from({ length: dry.vertexCount }, (_, at) => dry.idOfVertex(at));
    const heights = grid.withNoise(5, 2, NOISE).vertexHeights(vertices);
    assert.ok(Math.min(...heights) < 0 && Math.max(...heights) > 0.25);
    assert.deepEqual(heightsOf(dry), heights);
    assert.equal(Math.min(...heightsOf(region({}))), 0);
    assert.equal(Math.min(...heightsOf(region({ seaLevel: 0.25 }))), 0.25);
    assert.notDeepEqual(grid.withNoise(6, 2, NOISE).vertexHeights(vertices), heights);
  });
}

test("the ground has the colors that it is given, and bad options are refused", () => {
  const colors = [
    [-9, [9, 9, 9, 255]],
    [-1, [1, 2, 3, 255]],
  ] as const;
  const mesh = flat.withLevelGround({ colors }).region(ORIGIN, 0);
  const first = library.view(Uint8Array, library.call(abi.qd_mesh_colors, mesh), 4);
  assert.deepEqual([...first], colors[1][1]);
  assert.throws(() => flat.withLevelGround({ colors: [[0, [256, 0, 0, 0]]] }), /color is 256/);
  assert.throws(() => flat.withLevelGround({ textureSize: -1 }), /-1/);
  assert.throws(() => flat.withLevelGround({ level: 1 } as never), /no option named level/);
});

test("edits are undone, redone, saved and restored", () => {
  const world = GameWorld.on(flat.withNoise(5, 2, NOISE), 0.22);
  const vertices = world.grid.verticesAt([[0, 0]]);
  const height = ({ grid }: GameWorld) => grid.vertexHeights(vertices)[0];
  const [empty, natural] = [world.encode(), height(world)];
  assert.deepEqual(world.sculpt([0, 0], 0.5, "level", 3), [ORIGIN]);
  world.commit();
  world.blocks.set([{ vertex: vertices[0], layer: 0 }], true);
  assert.deepEqual(world.setHeights(vertices, [4]), [ORIGIN]);
  const edited = world.encode();

  assert.deepEqual([world.undo(), height(world), world.blocks.filled()], [[ORIGIN], 3, []]);
  assert.deepEqual([world.undo(), world.undo(), world.encode()], [[ORIGIN], undefined, empty]);
  assert.ok(world.redo() && world.redo() && !world.redo());
  assert.deepEqual(world.encode(), edited);
  world.setUndoLimit(0);
  assert.equal(world.undo(), undefined);

  const again = GameWorld.read(library, edited);
  assert.deepEqual([height(again), again.blocks.filled()], [4, world.blocks.filled()]);
  again.sculpt([0, 0], 0.5, "raise", 1);
  assert.ok(height(again) > 4.5);
  again.sculpt([0, 0], 0.5, "reset");
  assert.deepEqual([height(again), height(world)], [natural, 4]);
  world.restore(empty);
  assert.deepEqual([height(world), world.blocks.filled()], [natural, []]);
});

test("bad input changes nothing, and the parts end with the world", () => {
  const world = GameWorld.on(flat.withLevelGround(), 0.22);
  world.sculpt([0, 0], 1, "raise", 1);
  const [save, vertices] = [world.encode(), flat.verticesAt([[0, 0]])];
  assert.throws(() => world.restore(save.subarray(0, 40)), /cut short/);
  assert.throws(() => GameWorld.read(library, Uint8Array.of(1)), /not a saved world/);
  assert.throws(() => world.setHeights(vertices, []), /heights has 0 items; it needs 1/);
  assert.throws(() => world.sculpt([0, 0], 1, "dig" as never), /raise, level, reset/);
  assert.deepEqual(world.encode(), save);
  world.free();
  assert.throws(() => world.blocks.filled(), /freed/);
  assert.throws(() => world.grid.vertexHeights(vertices), /freed/);
});

test("layers of cells, vertices and edges are saved and undone with their world", () => {
  const plot = c.struct({ owner: c.u8, price: c.f64 });
  const layers = (world: GameWorld) => ({
    plots: new Layer(world, "plöts", "cells", plot, { owner: 9, price: 0.5 }),
    posts: new Layer(world, "posts", "vertices", c.i32),
    fences: new Layer(world, "fences", "edges", c.u8),
  });
  const world = GameWorld.on(flat, 0.22);
  const { plots, posts, fences } = layers(world);
  const mesh = flat.region(ORIGIN, 0);
  const [cell, vertex] = [mesh.idOfCell(5), mesh.idOfVertex(8)];
  plots.set([cell], [{ owner: 1, price: 2 }]);
  posts.set([vertex], [-4]);
  fences.set([{ cell, side: 1 }], [7]);
  assert.throws(() => posts.set([vertex], []), /byte/);
  assert.throws(() => fences.set([{ cell, side: 1 }], [256]), /value is 256/);

  const again = layers(GameWorld.read(library, world.encode()));
  const all = again.plots.ofChunk(ORIGIN);
  assert.deepEqual(
    [all.length, all[4], all[5]],
    [mesh.cellCount, { owner: 9, price: 0.5 }, { owner: 1, price: 2 }],
  );
  assert.deepEqual(again.fences.get(flat.across(cell)), [0, 7, 0, 0]);
  assert.deepEqual(again.posts.get([vertex]), [-4]);
  again.posts.reset([vertex]);
  world.undo();
  assert.deepEqual([again.posts.get([vertex]), posts.get([vertex])], [[0], [0]]);
});

test("a ray at a planet's center lands on the cell at its latitude and longitude", () => {
  const planet = new Planet(library, 7, 3);
  const point = planet.pointAtDegrees(-30, 90);
  const [up] = planet.ups([point]);
  [0, Math.sqrt(0.75), -0.5].forEach((part, axis) => assert.ok(Math.abs(up[axis] - part) < 1e-9));
  const [origin, direction] = [2, -1].map((times) => point.map((part) => times * part));
  const hit = planet.raycast({ origin, direction, maxDistance: Infinity });
  assert.deepEqual([hit?.cell], planet.cellsAt([point]));
  assert.ok(Math.abs(Number(hit?.distance) - Number(planet.planetRadius)) < 0.01);
  assert.equal(flat.planetRadius, undefined);
  assert.ok(planet.distantMesh(1).cellCount < 2500);
});

test("in a game's own save, the playground marks a block where it will stand", () => {
  const [tiles, planet] = [new Tiles(library), new Planet(library, 7, 3)];
  for (const grid of [flat, flat.withNoise(5, 2, NOISE), planet, planet.withNoise(5, 0.5)]) {
    const world = GameWorld.on(grid, 0.9);
    const empty = world.encode();
    const land = new Land(world, false);
    assert.deepEqual(world.encode(), empty);
    const slot = { vertex: world.grid.verticesAt([[0.3, 0.2, 9]])[0], layer: 2 };
    const ghost = land.ghost({ slot, kind: "house" }, tiles);
    land.apply({ slot, kind: "house" });
    const built = tilePatches(world, tiles, world.blocks.chunks());
    const [marked, found] = [ghost, built].map((all) => all.flatMap(({ mesh }) => mesh.bounds()));
    assert.ok(found.length > 0 && marked.length === found.length);
    found.forEach((at, axis) => assert.ok(Math.abs(at - marked[axis]) < 1e-3, marked.join()));
  }
});

test("a loaded world tells its layer height, and its edits carry over to larger cells", () => {
  const on = (seed: number, edge: number) =>
    GameWorld.on(new OrganicGrid(library, seed, { edge }), 0.75);
  const [world, larger] = [on(1, 1), on(1, 2)];
  world.blocks.set([{ vertex: world.grid.verticesAt([[0, 0]])[0], layer: 3 }], true);
  assert.equal(GameWorld.read(library, world.encode()).blocks.layerHeight, 0.75);
  assert.ok(larger.carryOver(world.encode()) && !on(2, 1).carryOver(world.encode()));
  assert.deepEqual(larger.blocks.filled(), world.blocks.filled());
});
