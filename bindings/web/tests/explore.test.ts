/** Explore, in Chromium. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { validateBytes } from "gltf-validator";
import type { Page } from "playwright-core";
import { OrganicGrid, type CellId, type OrganicOptions, type Point } from "../module/index.js";
import { centerOf, choose, load, pageTest, PHONE, settle, text, touch } from "./support.js";

const library = await load();
/** Bare ground from above, at 100 pixels to the unit in the wide window. */
const FLAT = "town=off&tilt=0&span=6.52";
const label = ({ q, r, index }: CellId) => `(${q}, ${r}, ${index})`;

function cellAt(point: Point, seed = 7, options: OrganicOptions = {}): string {
  return label(new OrganicGrid(library, seed, options).cellsAt([point])[0]);
}

/** Hovers some pixels from the middle of the view, and reads the cell's id. */
async function hover(page: Page, right: number, down: number): Promise<string> {
  const [x, y] = await centerOf(page, "#world");
  await page.mouse.move(x + right, y + down);
  return text(page, "#cell-id");
}

function isNear(address: string, setting: string, value: number): boolean {
  const found = new URLSearchParams(new URL(address).hash.slice(1)).get(setting);
  return Math.abs(Number(found) - value) < 0.001;
}

/** The pixels of a part of the view that nothing floats over. */
async function picture(page: Page): Promise<string> {
  await page.mouse.move(0, 0);
  const [x, y] = await centerOf(page, "#world");
  await settle(page);
  const clip = { x: x - 100, y: y - 100, width: 200, height: 200 };
  return (await page.screenshot({ clip })).toString("base64");
}

async function download(page: Page, format: string): Promise<Buffer> {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(`#save-${format}`)]);
  assert.equal(file.suggestedFilename(), `quadrille-7.${format}`);
  return readFileSync(await file.path());
}

/** The greatest height in the downloaded view. */
async function summit(page: Page): Promise<number> {
  const vertices = String(await download(page, "obj")).matchAll(/^v \S+ (\S+)/gm);
  return [...vertices].reduce((most, [, height]) => Math.max(most, Number(height)), 0);
}

pageTest("hovering shows a cell's id and its neighbors", FLAT, async (page) => {
  const grid = new OrganicGrid(library, 7);
  const [cell] = grid.cellsAt([[-2.3, -1.4]]);
  assert.equal(await hover(page, -230, 140), label(cell));
  const neighbors = await page.locator("#cell-neighbors span").allInnerTexts();
  assert.deepEqual(neighbors, grid.neighbors(cell).map(label));
  assert.equal(await page.locator("#highlight .neighbor").count(), 4);
});

pageTest(
  "a drag pans, the wheel zooms on the pointer, and a link shows the same",
  FLAT,
  async (page) => {
    const [first, before] = [await picture(page), await hover(page, 110, 70)];
    const [x, y] = await centerOf(page, "#world");
    await page.mouse.down();
    await page.mouse.move(x - 190, y - 130, { steps: 3 });
    await page.mouse.up();
    await page.waitForURL(({ href }) => isNear(href, "x", 3) && isNear(href, "y", -2));
    assert.equal(await hover(page, -190, -130), before);
    await page.mouse.wheel(0, -400);
    await page.waitForURL(/span=3\.26/);
    assert.equal(await hover(page, -190, -130), before);
    const [panned, cell] = [await picture(page), await hover(page, 55, 45)];
    assert.notEqual(panned, first);
    await page.reload();
    await settle(page);
    assert.equal(await hover(page, 55, 45), cell);
    assert.equal(await picture(page), panned);
  },
);

pageTest("each setting changes the picture and the address", FLAT, async (page) => {
  const changes: [string, string, "fill" | "choose"][] = [
    ["seed", "18446744073709551615", "fill"],
    ["pairing", "random", "choose"],
    ["relax", "laplacian", "choose"],
    ["sweeps", "1", "fill"],
    ["variety", "1", "fill"],
    ["stage", "quads", "choose"],
    ["stage", "paired", "choose"],
    ["stage", "triangles", "choose"],
    ["color", "world", "choose"],
  ];
  const seen = new Set([await picture(page)]);
  for (const [name, value, how] of changes) {
    await (how === "fill" ? page.fill(`[name=${name}]`, value) : choose(page, name, value));
    await page.waitForURL(new RegExp(`${name}=${value}`));
    const now = await picture(page);
    assert.ok(!seen.has(now), `${name}=${value} shows`);
    seen.add(now);
  }
  await hover(page, 30, 10);
  assert.equal(await page.locator("#highlight .neighbor").count(), 3);
});

pageTest(
  "a link sets the grid, a billion units out",
  `${FLAT}&seed=42&pairing=RANDOM&sweeps=3&variety=0.5&x=1e9&y=-1e9`,
  async (page) => {
    const options = { pairing: "random", iterations: 3, variety: 0.5 } as const;
    assert.equal(await hover(page, 120, 40), cellAt([1e9 + 1.2, -1e9 - 0.4], 42, options));
    assert.equal(await page.inputValue("#sweeps"), "3");
    assert.ok(await page.locator("#notice").isHidden());
  },
);

pageTest(
  "clicks raise and lower land, which outlasts a change of settings",
  "town=off",
  async (page) => {
    const [bare, middle] = [await picture(page), await centerOf(page, "#world")];
    await page.mouse.click(...middle);
    const raised = await picture(page);
    assert.notEqual(raised, bare);
    assert.ok((await summit(page)) > 0.2);
    await page.fill("#seed", "8");
    await settle(page);
    await page.fill("#seed", "7");
    assert.equal(await picture(page), raised);
    await page.mouse.click(...middle, { button: "right" });
    assert.equal(await summit(page), 0);
  },
);

pageTest("the view downloads as OBJ, SVG and glTF", FLAT, async (page) => {
  const obj = String(await download(page, "obj"));
  const count = (pattern: RegExp) => obj.match(pattern)?.length ?? 0;
  // The view is 6.52 by 7.6, and a cell covers 0.0522.
  assert.ok(Math.abs(count(/^f /gm) - 949) < 30, `${count(/^f /gm)} cells`);
  assert.ok(count(/^v /gm) < 1.15 * count(/^f /gm), "cells share their vertices");
  const parsed = await page.evaluate(
    (source) =>
      new DOMParser()
        .parseFromString(source, "image/svg+xml")
        .querySelector("svg:not(:has(parsererror)) path") !== null,
    String(await download(page, "svg")),
  );
  assert.ok(parsed);
  const bare = await validateBytes(await download(page, "glb"));
  assert.equal(bare.info.totalTriangleCount, 2 * count(/^f /gm));
  await page.check("[name=town]");
  const town = await validateBytes(await download(page, "glb"));
  assert.ok(town.info.totalTriangleCount > 10 * bare.info.totalTriangleCount);
  for (const { issues } of [bare, town])
    assert.equal(issues.numErrors, 0, JSON.stringify(issues.messages));
});

const MARKUP = `<img id="injected" src="x" onerror="document.title='ran'">`;
const NONSENSE = new URLSearchParams({
  seed: MARKUP,
  sweeps: "-4",
  x: "NaN",
  stage: "constructor",
  [MARKUP]: "1",
});

pageTest(
  "nonsense and markup in a link stay text",
  `${NONSENSE.toString()}&__proto__=1&span=%E0%A4%A&variety=1e999&y=&mode=&${FLAT}`,
  async (page) => {
    const notice = await text(page, "#notice");
    assert.match(notice, /seed is “<img id="injected".*must be a whole number from 0 to 1844/);
    assert.match(notice, /sweeps is “-4”; it must be a whole number from 0 to 64/);
    assert.equal(await page.locator("#injected").count(), 0);
    assert.equal(await page.title(), "quadrille playground");
    await page.click("#dismiss");
    assert.equal(await hover(page, 30, 10), cellAt([0.3, -0.1]));
    await page.waitForURL(/#town=off&span=6.52&tilt=0$/);

    await page.fill("#seed", "12x");
    assert.match(await text(page, "#notice"), /seed is “12x”/);
    await page.fill("#seed", " 12 ");
    assert.equal(await hover(page, 30, 20), cellAt([0.3, -0.2], 12));
    assert.ok(await page.locator("#notice").isHidden());
  },
);

pageTest("the keyboard pans, picks and builds", FLAT, async (page) => {
  await page.focus("#world");
  for (const key of ["Shift+ArrowRight", "ArrowUp"]) await page.keyboard.press(key);
  assert.equal(await text(page, "#cell-id"), cellAt([1.28, 0.16]));
  for (const key of ["+", "Enter", "Enter"]) await page.keyboard.press(key);
  await page.waitForURL(/span=4\.65/);
  const two = await summit(page);
  await page.press("#world", "Delete");
  const one = await summit(page);
  assert.ok(two > one && one > 0);
});

pageTest(
  "on a phone, fingers pan, pinch and build",
  "town=off&tilt=0&span=3.6",
  async (page) => {
    const [x, y] = await centerOf(page, "#world");
    await (
      await touch(page, [
        [x, y],
        [x - 50, y],
        [x - 100, y],
      ])
    )();
    await page.waitForURL(({ href }) => isNear(href, "x", 1));
    await (
      await touch(
        page,
        [
          [x - 30, y],
          [x - 61, y],
        ],
        [
          [x + 30, y],
          [x + 60, y],
        ],
      )
    )();
    await page.waitForURL(/span=1\.(8|79)/);
    await page.touchscreen.tap(x, y);
    assert.match(await text(page, "#cell-id"), /^\(0, 0, \d+\)$/);
    await page.tap("#drawer");
    assert.ok((await summit(page)) > 0.2);
    assert.equal(
      await page.evaluate(() => document.documentElement.scrollWidth),
      PHONE.viewport.width,
    );
  },
  PHONE,
);
