/** Paths, flow, routes, sight and crowds, in Node.js. */

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  abi,
  Crowd,
  FlowField,
  GameWorld,
  Grid,
  Mesh,
  NONE,
  PathMap,
  QuadrilleError,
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

test("paths, flow and cuts follow the walls", () => {
  // 0 1 2
  // 3 4 5
  const map = new PathMap(Mesh.regular(library, "square", 3, 2));
  const field = new FlowField(map, [2]);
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

test("a path heeds edge walls, one-way steps and links, and a footprint may cut it", () => {
  // 0 1 2
  // 3 4 5
  const map = new PathMap(Mesh.regular(library, "square", 3, 2));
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

test("a path by id goes round walls and dear cells, and says why it has none", () => {
  const { grid, map } = GameWorld.on(Grid.endless(library, "square"), 1);
  const [start, between, goal] = grid.cellsWith([0, 1, 2].map((x) => [x, 0]));
  const find = (budget?: number) => searcher.findById(map, start, goal, { budget });
  assert.deepEqual(find(), { outcome: "found", cost: 2, cells: [start, between, goal] });
  assert.deepEqual(map.smooth(find().cells), grid.cellPoints([start, goal]));
  map.setCosts([between], [10]);
  assert.deepEqual([find().cost, ...map.costsAt([start, between])], [4, 1, 10]);
  assert.equal(find(1).outcome, "outOfBudget");
  map.setWalls(grid.neighbors(goal), true);
  assert.deepEqual([map.walls().length, ...map.wallsAt([start, between])], [4, 0, 1]);
  assert.deepEqual(find(), { outcome: "unreachable", cost: Infinity, cells: [] });
});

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

test("a list comes whole, however long it is", () => {
  for (const length of [1, 512, 513, 3000]) {
    const row = new PathMap(Mesh.regular(library, "square", length, 1));
    const seen = sight.cells(row, 0, Infinity).toSorted((a, b) => a - b);
    assert.deepEqual(seen, [...Array(length).keys()]);
  }
});
