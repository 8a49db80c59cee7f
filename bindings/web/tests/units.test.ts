/** Routes, sight and crowds, in Node.js. */

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  abi,
  Crowd,
  GameWorld,
  Grid,
  Mesh,
  PathMap,
  Searcher,
  Sight,
  type Point,
} from "../module/index.js";
import { load } from "./support.js";

const library = await load();
const [searcher, sight] = [new Searcher(library), new Sight(library)];
const near = (found: number, wanted: number) =>
  assert.ok(Math.abs(found - wanted) < 1e-4, `${found} is not ${wanted}`);

/** Unit squares round the origin, three by three, with a wall in the middle. */
function yard(): PathMap {
  const map = new PathMap(Mesh.regular(library, "square", 3, 3));
  map.setWalls([4], true);
  return map;
}
const [WEST, EAST, NORTH_WEST]: Point[] = [
  [-1, 0],
  [1, 0],
  [-1, 1],
];

test("a route turns at a wall's corners, unless the walker is too wide", () => {
  const { outcome, points, length } = searcher.route(yard(), WEST, EAST);
  assert.deepEqual([outcome, points.map(([x]) => x)], ["found", [-1, -0.5, 0.5, 1]]);
  near(length, 1 + Math.SQRT2);
  assert.equal(searcher.route(yard(), WEST, EAST, { radius: 0.6 }).outcome, "unreachable");
});

test("on an endless grid, routes go round blocks and sight stops at them", () => {
  const { grid, blocks, map } = GameWorld.on(Grid.endless(library, "square"), 1);
  const [from, to]: Point[] = [
    [-3.5, 0.1],
    [3.5, 0.1],
  ];
  blocks.set([{ vertex: grid.verticesAt([[0, 0]])[0], layer: 0 }], "wall");
  near(searcher.route(map, from, to).length, 7);
  near(
    searcher.route({ blocks, stepHeight: 0.5, headroom: 1 }, from, to).length,
    1 + 2 * Math.hypot(3, 0.4),
  );
  const sees = (eye: number) => sight.sees(map, [[from, to]], { eye, blocks })[0];
  assert.deepEqual([sees(0.5), sees(1.5)], [0, 1]);
  assert.equal(sight.cellsById(map, grid.cellsAt([from])[0], 1.1).length, 5);
});

test("a wall is seen, and hides what is behind it", () => {
  assert.deepEqual(sight.cells(yard(), 3, 9).toSorted(), [0, 3, 4, 6]);
  assert.deepEqual(
    [
      ...sight.sees(yard(), [
        [WEST, EAST],
        [WEST, NORTH_WEST],
      ]),
    ],
    [0, 1],
  );
});

test("a crowd walks round a wall, is stopped by it, and follows the map's changes", () => {
  const crowd = new Crowd(yard(), [5]);
  const units = [{ position: [-1, 0, 0], speed: 2, cell: 0, state: 0 }];
  const stateAfter = (seconds: number) => crowd.advance(units, seconds)[0].state;
  assert.deepEqual([stateAfter(1.1), stateAfter(1.4)], [abi.QD_UNIT_WALKING, abi.QD_UNIT_ARRIVED]);
  assert.ok(Math.abs(crowd.push(units, [[2, 0]])[0].position[0] + 0.5) < 0.01);
  assert.throws(() => crowd.push(units, []), RangeError);
  crowd.map.setWalls([4], false);
  near(crowd.directions([WEST])[0][0], 1);
  crowd.setGoals([0]);
  near(crowd.directions([WEST])[0][1], 1);
});
