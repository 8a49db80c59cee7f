/** Tilings and wrapping, in Node.js. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { Mesh, Noise, PatternGrid, RepeatingGrid } from "../module/index.js";
import { VoronoiGrid, WrappedGrid } from "../module/index.js";
import { load } from "./support.js";

const library = await load();

test("each tiling has its own cells", () => {
  const unit = Mesh.regular(library, "square", 1, 1);
  const grids = [
    unit.consume((mesh) => new RepeatingGrid(mesh, [1, 0], [0, 1])),
    new PatternGrid(library, "rhombille"),
    new PatternGrid(library, "cairo", 2),
    new VoronoiGrid(library, 1, { wildness: 0 }),
  ];
  const sides = grids.map((grid) =>
    grid.consume(() => grid.neighbors(grid.cellsAt([[40.3, -7.1]])[0]).length),
  );
  assert.deepEqual(sides, [4, 4, 5, 6]);
});

test("a world and its landscape wrap", () => {
  const world = new VoronoiGrid(library, 1).consume((grid) => new WrappedGrid(grid, 3));
  assert.deepEqual(world.period, [48, 0]);
  assert.deepEqual(world.offset([1, 0], [47, 100]), [-2, 100]);
  assert.deepEqual(world.cellsAt([[1, 2]]), world.cellsAt([[97, 2]]));
  new Noise(library, 1, {}, world.period).consume((noise) => {
    assert.deepEqual(noise.window(0n, 0n, 4, 4), noise.window(48n, 0n, 4, 4));
  });
  world.free();
});
