/** Painting walls, in Chromium. */

import assert from "node:assert/strict";
import type { Point } from "../module/index.js";
import {
  assertTowers,
  DOCK,
  drag,
  looks,
  maze,
  MEADOW,
  OTHERS,
  pixel,
  ROAD,
  TOWER,
} from "./defending.js";
import {
  arriveAt,
  centerOf,
  choose,
  keys,
  pageTest,
  PHONE,
  reload,
  settle,
  tapChoice,
  text,
  touch,
} from "./support.js";

const WALLS = "mode=defend&game=walls";

for (const grid of ["organic", "square", "hex", "triangle"]) {
  pageTest(
    `walls on the ${grid} grid bend the route, and never cut it`,
    `${WALLS}&grid=${grid}`,
    async (page) => {
      await page.click("#clear-walls");
      const open = await maze(page);
      assert.deepEqual([open.walls, open.needed], [0, ""]);
      await drag(page, [410, 110], [410, 480]);
      const bent = await maze(page);
      assert.ok(bent.walls >= 10);
      assert.notEqual(bent.route, open.route);
      assert.notEqual(bent.arrows, open.arrows);

      // From side to side: the cell that would close it is left open.
      await drag(page, [550, 2], [550, 620]);
      const narrow = await maze(page);
      const [x, y] = /^M([\d.]+),([\d.]+)/.exec(narrow.needed)?.slice(1).map(Number) ?? [];
      await drag(page, [x, y], [x, y]);
      assert.deepEqual(await looks(page), {
        color: "red",
        hatched: true,
        callout: "✕ A wall here would cut the route",
      });
      assert.deepEqual(await maze(page), narrow);

      await drag(page, [410, 110], [410, 480]);
      assert.equal((await maze(page)).walls, narrow.walls - bent.walls);
    },
  );
}

pageTest("a refused wall leaves nothing to undo or to keep", WALLS, async (page) => {
  await drag(page, [70, 300], [70, 300]);
  assert.equal(await text(page, "#callout"), "✕ The spawn must stay open");
  assert.deepEqual(
    [await page.isDisabled("#defend .undo"), await page.isHidden("#built")],
    [true, true],
  );
});

pageTest("the keyboard paints walls", `${WALLS}&grid=square`, async (page) => {
  await page.click("#clear-walls");
  await keys(page, "Space", "Shift+ArrowUp", "Shift+ArrowUp");
  assert.match(await text(page, "#outcome"), /takes 26 steps, with 3 walls/);
  await page.keyboard.press("Space");
  assert.equal((await maze(page)).walls, 2);
});

pageTest(
  "on a phone, a finger drags towers and paints walls",
  "mode=defend",
  async (page) => {
    const stroke = async (...points: Point[]) =>
      touch(page, await Promise.all(points.map((point) => pixel(page, point))));
    const lift = await stroke(TOWER, MEADOW, ROAD);
    assert.equal(await text(page, "#callout"), "✕ Too close to the path");
    await lift();
    await (
      await stroke(TOWER, ROAD, MEADOW)
    )();
    await assertTowers(page, MEADOW, ...OTHERS, DOCK);
    await choose(page, "game", "walls");
    const before = await maze(page);
    await (
      await stroke([360, 100], [360, 200], [360, 300])
    )();
    assert.ok((await maze(page)).walls >= before.walls + 6);
  },
  PHONE,
);

pageTest(
  "a held arrow keeps the cursor to its column or its row, on every grid",
  WALLS,
  async (page) => {
    for (const grid of ["hex", "triangle", "square", "organic"]) {
      await choose(page, "grid", grid);
      await choose(page, "brush", "erase");
      for (const [key, axis, end] of [
        ["ArrowUp", 0, [400, 0]],
        ["ArrowRight", 1, [960, 540]],
      ] as const) {
        const start = await pixel(page, [400, 540]);
        await page.mouse.move(...start);
        const first = await centerOf(page, "#walls .picked");
        let last = first;
        for (let step = 0; step < 26; step++) {
          await keys(page, key);
          last = await centerOf(page, "#walls .picked");
          assert.ok(Math.abs(last[axis] - first[axis]) < 22, `${key} strays on the ${grid} grid`);
        }
        const border = await pixel(page, end);
        assert.ok(
          Math.abs(last[1 - axis] - border[1 - axis]) < 40,
          `${key} crosses the ${grid} grid`,
        );
      }
    }
  },
);

pageTest(
  "walls outlast Sweeps, a reload and another seed, and can be undone",
  WALLS,
  async (page) => {
    const count = async () => (await maze(page)).walls;
    await page.click("#clear-walls");
    await drag(page, [410, 110], [410, 480]);
    const painted = await count();
    await page.mouse.click(...(await pixel(page, [600, 300])), { button: "middle" });
    await page.click("#more summary");
    await page.fill("#sweeps", "3");
    assert.equal(await count(), painted);
    await keys(page, "Control+z");
    assert.equal(await count(), 0);
    await page.click("#defend .redo");
    await reload(page);
    assert.equal(await count(), painted);
    await page.click("#shuffle");
    assert.notEqual(await count(), painted);
    await page.selectOption("#shelf", { label: "Walls, seed 7" });
    await arriveAt(page, "mode=defend&sweeps=3&game=walls");
    assert.equal(await count(), painted);
  },
);

pageTest(
  "on a phone, the board zooms, erases one wall, and keeps still under Settings",
  `${WALLS}&grid=square`,
  async (page) => {
    const corners = () => Promise.all([pixel(page, [0, 0]), pixel(page, [960, 600])]);
    const [whole, { walls }] = [await corners(), await maze(page)];
    await page.tap("#drawer");
    await page.locator("#panel").waitFor();
    await settle(page);
    assert.deepEqual(await corners(), whole);
    await page.tap("#drawer");
    await page.locator("#panel").waitFor({ state: "hidden" });

    const [x, y] = await pixel(page, [480, 300]);
    await (
      await touch(
        page,
        [
          [x - 20, y + 40],
          [x - 60, y + 40],
        ],
        [
          [x + 20, y + 40],
          [x + 60, y + 40],
        ],
      )
    )();
    const [[, top], [, next]] = [await pixel(page, [480, 300]), await pixel(page, [515, 300])];
    assert.ok(next - top > 40, `a cell is ${next - top} pixels`);
    assert.equal((await maze(page)).walls, walls, "a pinch paints nothing");
    await tapChoice(page, "brush", "erase");
    for (const point of [
      [515, 300],
      [480, 300],
    ] as const)
      await page.touchscreen.tap(...(await pixel(page, point)));
    await page.locator("#outcome", { hasText: `with ${walls - 1} walls` }).waitFor();

    await tapChoice(page, "brush", "move");
    const before = await pixel(page, [480, 300]);
    await (
      await touch(page, [
        [x, y],
        [x + 30, y],
        [x + 50, y],
      ])
    )();
    assert.ok(Math.abs((await pixel(page, [480, 300]))[0] - before[0] - 50) < 1);
    assert.equal((await maze(page)).walls, walls - 1);
    await choose(page, "game", "towers");
    const label = await page.locator(".dock-name").first().boundingBox();
    assert.ok(
      Number(label?.height) >= 12 && Number(label?.width) > 30,
      "the label is upright and legible",
    );
  },
  PHONE,
);

pageTest("a crowd walks round the walls to the goal", `${WALLS}&flow=off`, async (page) => {
  await page.click("#send-crowd");
  const seen = await page.evaluate(async () => {
    const [walls, crowd] = document.querySelectorAll<SVGPathElement>(".wall-cells, .crowd");
    const found = { most: 0, farthest: 0, inWalls: 0 };
    while (!document.querySelector("#outcome")?.textContent?.includes("arrived")) {
      const dots = [...String(crowd.getAttribute("d")).matchAll(/M(\S+) ([^m]+)/g)];
      found.most = Math.max(found.most, dots.length);
      for (const [x, y] of dots.map((dot) => dot.slice(1).map(Number))) {
        found.farthest = Math.max(found.farthest, x);
        // One that slides along a wall lies on its outline.
        if (walls.isPointInFill({ x, y }) && !walls.isPointInStroke({ x, y })) found.inWalls++;
      }
      await new Promise(requestAnimationFrame);
    }
    return found;
  });
  assert.ok(seen.most > 100 && seen.farthest > 820 && seen.inWalls === 0, JSON.stringify(seen));
  assert.match(await text(page, "#outcome"), /All 150 arrived/);
});
