/** Terrain, and a game's world, in Node.js. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { abi, GameWorld, Grid, Mesh, OrganicGrid, ORIGIN } from "../module/index.js";
import type { TerrainOptions } from "../module/index.js";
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
