/** Defend, in Chromium. */

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import type { Point } from "../module/index.js";
import { choose, pageTest, PHONE, settle, text, touch } from "./support.js";

const TOWER: Point = [190, 220];
const OTHER_TOWER: Point = [390, 410];
const MEADOW: Point = [380, 80];
const ROAD: Point = [490, 300];
const DOCK: Point = [918, 300];

/** Where a point of the board is in the window. */
function pixel(page: Page, point: Point): Promise<Point> {
  return page.locator("#board > g:not([hidden])").evaluate((game: SVGGElement, [x, y]): Point => {
    const at = new DOMPoint(x, y).matrixTransform(game.getScreenCTM() ?? undefined);
    return [at.x, at.y];
  }, point);
}

async function moveTo(page: Page, point: Point): Promise<void> {
  await page.mouse.move(...(await pixel(page, point)));
}

async function press(page: Page, point: Point): Promise<void> {
  await moveTo(page, point);
  await page.mouse.down();
}

async function drag(page: Page, from: Point, to: Point): Promise<void> {
  await press(page, from);
  await moveTo(page, to);
  await page.mouse.up();
}

/** Holds that a tower is drawn at each of these points, in the order they were made, and no other. */
async function assertTowers(page: Page, ...points: Point[]): Promise<void> {
  await settle(page);
  const towers = await page.locator(".tower .reach").all();
  assert.equal(towers.length, points.length);
  for (const [index, point] of points.entries()) {
    const [box, [x, y]] = [await towers[index].boundingBox(), await pixel(page, point)];
    const off = box && Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y);
    assert.ok(off !== null && off < 2, `tower ${index} is ${off} pixels from ${point.join()}`);
  }
}

const OTHERS: Point[] = [OTHER_TOWER, [615, 200], [585, 400]];

/** The color of the verdict's badge, and what else tells it apart. */
async function looks(page: Page) {
  const style = (part: string, property: string) =>
    page
      .locator(`.verdict ${part}`)
      .evaluate((it, name) => getComputedStyle(it).getPropertyValue(name), property);
  const [red, green] = (await style(".badge", "fill")).match(/\d+/g)?.map(Number) ?? [];
  return {
    color: red > green ? "red" : "green",
    hatched: (await style(".shape", "fill")).includes("hatch"),
    callout: await text(page, "#callout"),
  };
}

pageTest("a tower shows green over a legal spot, and stays there", "mode=defend", async (page) => {
  await press(page, TOWER);
  await moveTo(page, MEADOW);
  assert.deepEqual(await looks(page), {
    color: "green",
    hatched: false,
    callout: "✓ It can stand here",
  });
  assert.equal(await page.locator(".obstacle").count(), 0);
  await page.mouse.up();
  await assertTowers(page, MEADOW, ...OTHERS, DOCK);
  await drag(page, DOCK, TOWER);
  await assertTowers(page, MEADOW, ...OTHERS, TOWER, DOCK);
  await page.mouse.click(...(await pixel(page, MEADOW)), { button: "right" });
  await assertTowers(page, ...OTHERS, TOWER, DOCK);
  await page.mouse.dblclick(...(await pixel(page, TOWER)));
  await assertTowers(page, ...OTHERS, DOCK);
  await page.click("#reset-towers");
  await assertTowers(page, TOWER, ...OTHERS, DOCK);
});

pageTest(
  "an illegal spot says why and marks the cause, and the tower goes back",
  "mode=defend",
  async (page) => {
    const spots: [Point, string, string][] = [
      [ROAD, "Too close to the path", "M490.0 440.0L490.0 160.0"],
      [[380, 375], "Too close to a tower", "M359.0 379.0L421.0 379.0L421.0 441.0L359.0 441.0Z"],
      [[380, 10], "Outside the map", "M0.0 0.0L860.0 0.0L860.0 600.0L0.0 600.0Z"],
    ];
    for (const [spot, why, obstacle] of spots) {
      await press(page, TOWER);
      await moveTo(page, spot);
      assert.deepEqual(await looks(page), { color: "red", hatched: true, callout: `✕ ${why}` });
      assert.equal(await page.getAttribute(".obstacle", "d"), obstacle);
      await page.mouse.up();
      assert.equal(await text(page, "#outcome"), `${why}, so it went back.`);
      await assertTowers(page, TOWER, ...OTHERS, DOCK);
    }
    await choose(page, "spacing", "half");
    await choose(page, "measure", "center");
    await drag(page, TOWER, [380, 375]);
    await drag(page, DOCK, [380, 10]);
    await assertTowers(page, [380, 375], ...OTHERS, [380, 10], DOCK);
  },
);

pageTest("the keyboard moves a tower", "mode=defend", async (page) => {
  const keys = async (...names: string[]) => {
    for (const name of names) await page.keyboard.press(name);
  };
  await page.focus("[name=game]:checked");
  await keys("Tab", "Shift+ArrowLeft", "ArrowDown", "Enter");
  await assertTowers(page, [140, 230], ...OTHERS, DOCK);
  await keys("Shift+ArrowUp", "Shift+ArrowUp");
  assert.equal(await text(page, "#callout"), "✕ Too close to the path");
  await keys("Enter", "ArrowLeft", "Escape", "Tab", "Delete");
  await assertTowers(page, [140, 230], ...OTHERS.slice(1), DOCK);
});

async function maze(page: Page) {
  const d = async (part: string) => (await page.getAttribute(`#walls .${part}`, "d")) ?? "";
  const walls = (await d("wall-cells")).split("Z").length - 1;
  return { walls, route: await d("route"), arrows: await d("arrows"), needed: await d("needed") };
}

for (const grid of ["organic", "square", "hex", "triangle"]) {
  pageTest(
    `walls on the ${grid} grid bend the route, and never cut it`,
    `mode=defend&game=walls&grid=${grid}`,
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

pageTest("the keyboard paints walls", "mode=defend&game=walls&grid=square", async (page) => {
  await page.click("#clear-walls");
  await page.focus("[name=game]:checked");
  for (const key of ["Tab", "Space", "Shift+ArrowUp", "Shift+ArrowUp"])
    await page.keyboard.press(key);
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
