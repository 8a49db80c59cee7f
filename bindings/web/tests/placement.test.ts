/** Where a tower may stand, in Node.js. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { Placement } from "../module/index.js";
import { load } from "./support.js";

const library = await load();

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
