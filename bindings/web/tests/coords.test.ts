/** Coordinates and regular grids, in Node.js. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { Coords, PathMap, RegularGrid, Searcher, type CoordsKind } from "../module/index.js";
import { load } from "./support.js";

const library = await load();

test("hexes have the published answers", () => {
  const [hexes, hex, zero] = [new Coords(library, "hex"), [1, -3], [0, 0]] as const;
  assert.equal(hexes.distance(hex, zero), 3);
  assert.deepEqual(hexes.toCubes([hex]), [[1, -3, 2]]);
  assert.deepEqual(hexes.convert([hex], "hexOddRows"), [[-1, -3]]);
  assert.deepEqual(new Coords(library, "hexOddRows").fromCubes([[1, -3, 2]]), [[-1, -3]]);
  assert.deepEqual(hexes.rotate([hex], zero, 1), [[-2, -1]]);
  assert.deepEqual(hexes.reflect([hex], zero, 0), [[2, -3]]);
  const lists = [hexes.ring(hex, 3), hexes.range(hex, 3), hexes.spiral(hex, 3)];
  assert.deepEqual(
    lists.map((cells) => cells.length),
    [18, 37, 37],
  );
  assert.throws(() => hexes.ring([0.5, 0], 1), RangeError);
  assert.throws(() => new Coords(library, "cube" as CoordsKind), /must be one of/);
});

test("every kind has lists, edges and corners that agree", () => {
  const [center, far] = [
    [-3, 2],
    [4, -7],
  ] as const;
  for (const name of ["triangle", "square", "square8", "hex", "hexEvenColumns"] as const) {
    const kind = new Coords(library, name);
    assert.deepEqual(new Set(kind.distances(kind.ring(center, 4), center)), new Set([4]));
    assert.equal(kind.line(center, far).length, kind.distance(center, far) + 1);
    assert.deepEqual(kind.add(kind.subtract([far], center), center), [far]);
    const beside = kind.neighbors(center)[1];
    assert.deepEqual(
      [kind.across([center], 1), kind.rotate([center], center, -1, 1)],
      [[beside], [beside]],
    );
    const names = (parts: object[]) => parts.map((part) => JSON.stringify(part));
    const [edge, corner] = [kind.edges(center)[1], kind.corners(center)[1]];
    assert.ok(names(kind.edges(beside)).includes(JSON.stringify(edge)));
    assert.ok(names(kind.touching(edge, "corner")).includes(JSON.stringify(corner)));
  }
});

test("a wrapped grid has ranges, copies and paths across its join", () => {
  using grid = RegularGrid.rectangle(library, "square", 10, 2, 2);
  assert.throws(() => grid.wrap("both"), /2 rows cannot join/);
  assert.deepEqual(grid.wrap("x").period, [20, 0]);
  assert.deepEqual([grid.range(0, 1), grid.distance(0, 19)], [[9, 0, 1, 10], 2]);
  const copies = grid.coordinates([19], 0);
  assert.deepEqual([grid.positions(copies), grid.corners(copies[0])[0]], [[[-1, -3]], [-2, -4]]);
  assert.deepEqual([grid.indices(copies), grid.cellsAt([[-1, -3]])], [[19], [19]]);
  assert.equal(grid.neighbors(0)[3], 9);

  using map = new PathMap(grid);
  using searcher = new Searcher(library);
  assert.deepEqual(searcher.find(map, 1, 8)?.cells, [1, 0, 9, 8]);
  using whole = grid.grid();
  assert.equal(whole.cellsWithin({ q: 0, r: 0, index: 0 }, 2).length, 8);
});
