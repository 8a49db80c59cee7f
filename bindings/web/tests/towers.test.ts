/** Placing towers, in Chromium. */

import assert from "node:assert/strict";
import type { Point } from "../module/index.js";
import {
  assertTowers,
  DOCK,
  drag,
  looks,
  MEADOW,
  moveTo,
  OTHERS,
  pixel,
  press,
  ROAD,
  TOWER,
} from "./defending.js";
import { choose, keys, pageTest, reload, text } from "./support.js";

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

pageTest("the keyboard moves a tower, with no click or Tab first", "mode=defend", async (page) => {
  await keys(page, "Shift+ArrowLeft", "ArrowDown", "Enter");
  await assertTowers(page, [140, 230], ...OTHERS, DOCK);
  await keys(page, "Shift+ArrowUp", "Shift+ArrowUp");
  assert.equal(await text(page, "#callout"), "✕ Too close to the path");
  await keys(page, "Enter", "ArrowLeft", "Escape", "Tab", "Delete");
  await assertTowers(page, [140, 230], ...OTHERS.slice(1), DOCK);
});

pageTest("a click and then a quick drag moves a tower", "mode=defend", async (page) => {
  await page.mouse.click(...(await pixel(page, TOWER)));
  await page.mouse.down({ clickCount: 2 });
  await moveTo(page, MEADOW);
  await page.mouse.up({ clickCount: 2 });
  await assertTowers(page, MEADOW, ...OTHERS, DOCK);
});

pageTest(
  "towers that stricter rules forbid are marked and counted",
  "mode=defend&spacing=half&measure=center",
  async (page) => {
    const marked = () => page.locator(".offenders .illegal").count();
    await drag(page, DOCK, [380, 380]);
    await drag(page, DOCK, [380, 10]);
    assert.equal(await marked(), 0);
    await choose(page, "spacing", "full");
    assert.equal(await marked(), 2);
    await choose(page, "measure", "square");
    assert.equal(await marked(), 3);
    assert.match(await text(page, "#outcome"), /3 towers break these rules/);
    await page.mouse.click(...(await pixel(page, [380, 380])), { button: "right" });
    assert.equal(await text(page, "#outcome"), "The tower is gone. 1 tower breaks these rules.");
    assert.match(
      await text(page, "#panel"),
      /Half lets towers overlap.*center, or its whole square/s,
    );
  },
);

pageTest(
  "a tower beside a newer one is the one that is taken",
  "mode=defend&spacing=half",
  async (page) => {
    const newer: Point = [160, 220];
    await drag(page, DOCK, newer);
    await drag(page, TOWER, MEADOW);
    await assertTowers(page, MEADOW, ...OTHERS, newer, DOCK);
    await drag(page, MEADOW, TOWER);
    await page.mouse.click(...(await pixel(page, TOWER)), { button: "right" });
    await assertTowers(page, ...OTHERS, newer, DOCK);
  },
);

pageTest(
  "the message follows a Tab away from a held tower, and a reset",
  "mode=defend",
  async (page) => {
    await keys(page, "Shift+ArrowUp", "Shift+ArrowUp");
    assert.equal(await text(page, "#outcome"), "Too close to the path.");
    await keys(page, "Tab");
    assert.equal(await text(page, "#outcome"), "The tower went back.");
    await page.click("#reset-towers");
    assert.equal(await text(page, "#outcome"), "The towers are back where they began.");
  },
);

pageTest("towers outlast a reload, and a reset can be undone", "mode=defend", async (page) => {
  await drag(page, TOWER, MEADOW);
  await reload(page);
  await assertTowers(page, MEADOW, ...OTHERS, DOCK);
  await page.click("#reset-towers");
  await page.click("#defend .undo");
  await assertTowers(page, MEADOW, ...OTHERS, DOCK);
  await keys(page, "Control+y");
  await assertTowers(page, TOWER, ...OTHERS, DOCK);
});

pageTest(
  "a held tower lights what it would see, and not what trees hide",
  "mode=defend",
  async (page) => {
    const lit = (...points: Point[]) =>
      page
        .locator(".seen")
        .evaluate(
          (seen: SVGPathElement, all) => all.map(([x, y]) => seen.isPointInFill({ x, y })),
          points,
        );
    await press(page, TOWER);
    await moveTo(page, [390, 120]);
    // Beside it, behind the wood below it, and out of range.
    assert.deepEqual(await lit([550, 120], [392, 305], [690, 120]), [true, false, false]);
    await moveTo(page, [560, 120]);
    assert.deepEqual(await lit([690, 120]), [true]);
    await moveTo(page, [390, 240]);
    assert.equal(await text(page, "#callout"), "✕ Too close to the trees");
    await page.mouse.up();
    assert.deepEqual(await lit([390, 240]), [false]);
  },
);
