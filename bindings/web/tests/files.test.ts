/** Explore's downloads and saves, in Chromium. */

import assert from "node:assert/strict";
import { validateBytes } from "gltf-validator";
import type { Page } from "playwright-core";
import { abi, GameWorld, Grid, Mesh, OrganicGrid, Planet } from "../module/index.js";
import {
  blockCount,
  click,
  download,
  FLAT,
  hover,
  label,
  library,
  picture,
  saved,
} from "./exploring.js";
import { arriveAt, pageTest, reload, text } from "./support.js";

pageTest("the view downloads as OBJ, SVG and glTF", FLAT, async (page) => {
  const obj = String(await download(page, "obj"));
  const count = (pattern: RegExp) => obj.match(pattern)?.length ?? 0;
  // The view is 6.52 by 7.6, and a cell covers 0.0522.
  assert.ok(Math.abs(count(/^f /gm) - 949) < 30, `${count(/^f /gm)} cells`);
  assert.ok(count(/^v /gm) < 1.15 * count(/^f /gm), "cells share their vertices");
  const colors = new Set(
    Array.from(obj.matchAll(/^v(?: \S+){3}((?: \S+){3})$/gm), ([, rgb]) => rgb),
  );
  assert.ok(colors.size > 20, "its vertices have the sea's colors");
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

pageTest(
  "a close view downloads whole houses, those whose foot is below its edge too",
  "span=3",
  async (page) => {
    const [bytes, { grid, blocks }] = [await download(page, "obj"), await saved(page)];
    const model = new Mesh(library, library.make(abi.qd_mesh_read, bytes, bytes.length));
    const [centers, { positions, corners, cellOffsets }] = [model.centers(), model];
    const [right, top] = [1.5, (1.5 * 760) / 652];
    const [rise, run] = [Math.sin, Math.cos].map((part) => part((50 * Math.PI) / 180));
    const filled = blocks.filled();
    const above = (cell: number) =>
      corners
        .subarray(cellOffsets[cell], cellOffsets[cell + 1])
        .some((at) => positions[3 * at + 2] !== 0);
    const town = [...Array(model.cellCount).keys()].filter(above);

    let footless = 0;
    grid.vertexPositions(filled.map(({ vertex }) => vertex)).forEach(([x, y], at) => {
      const z = 0.22 * (filled[at].layer + 0.5);
      if (Math.abs(x) > right || Math.abs(y * run + z * rise) > top || y * run > -top) return;
      footless++;
      const near = (cell: number) =>
        Math.hypot(centers[3 * cell] - x, centers[3 * cell + 1] - y) < 0.25 &&
        centers[3 * cell + 2] > z;
      assert.ok(town.some(near), `the block at ${x}, ${y}, ${z} is there`);
    });
    assert.ok(footless > 3, `${footless} blocks show without their feet`);
    const open = model.submesh(Uint32Array.from(town)).weld(1e-5);
    const [across, points, ends] = [open.across(), open.positions, open.corners];
    const cut = [...ends].filter(
      (vertex, corner) => across[corner] === abi.QD_NONE && points[3 * vertex + 2] > 0,
    );
    assert.equal(cut.length, 0, "no house is cut open");
  },
);

pageTest("the SVG of a town has the grid, and is small", "", async (page) => {
  const svg = String(await download(page, "svg"));
  assert.ok(svg.length < 2e6, `${svg.length} bytes`);
  const [cells, all] = [/stroke="#e6ffff"/g, /<path/g].map((path) => svg.match(path)?.length ?? 0);
  // The view is 9 by 16.3, and a cell covers 0.0522. The town hides some.
  assert.ok(cells > 1500 && cells < 3200 && all > 4 * cells, `${cells} cells in ${all} faces`);
  // A path that is malformed is an error in the console.
  await (await page.context().newPage()).setContent(svg);
});

async function open(page: Page, name: string, bytes: Uint8Array): Promise<void> {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.click("#open-world"),
  ]);
  await chooser.setFiles({
    name,
    mimeType: "application/octet-stream",
    buffer: Buffer.from(bytes),
  });
}

pageTest(
  "a saved world opens as it was, and can be built on",
  `world=hills&seed=3&${FLAT}`,
  async (page) => {
    await click(page);
    await click(page);
    const [bytes, first] = [await download(page, "world"), await hover(page, 0, 0)];
    await page.fill("#seed", "4");
    await open(page, "<b>.world", bytes);
    await page.waitForURL(/file=/);
    assert.equal(await hover(page, 0, 0), first);
    assert.ok(await page.isDisabled("#seed"));
    await click(page, 80, 0);
    const built = await picture(page);
    await reload(page);
    assert.equal(await picture(page), built);
    assert.equal(await text(page, "#shelf :checked"), "<b>.world");
    await page.click("#close-world");
    await arriveAt(page, "world=hills&seed=4&town=off&tilt=0");
    assert.equal(await blockCount(page), 0);
  },
);

pageTest("a game's own saves open, and what is no save is refused by name", FLAT, async (page) => {
  const world = GameWorld.on(new Planet(library, 5, 40), 0.22);
  const point = world.grid.pointAtDegrees(48, 2);
  const [vertex] = world.grid.verticesAt([point]);
  world.blocks.set([{ vertex, layer: 0 }], true);
  await open(page, "paris.world", world.encode());
  await page.waitForURL(/world=planet&file=\d+.*latitude=4[78]/);
  const [round, picked] = [world.grid.vertexCells(vertex).map(label), await hover(page, 1, 1)];
  assert.ok(round.includes(picked), `${picked} is not among ${round.join()}`);
  assert.deepEqual(await download(page, "world"), Buffer.from(world.encode()));

  const refusals: [Uint8Array, RegExp][] = [
    [new Uint8Array(), /0\.world cannot be opened/],
    [world.encode().slice(0, -3), /1\.world cannot be opened: .*cut short/],
    [GameWorld.on(new OrganicGrid(library, 1, { edge: 0.01 }), 1).encode(), /2\.world .*too small/],
  ];
  for (const [at, [bytes, reason]] of refusals.entries()) {
    await open(page, `${at}.world`, bytes);
    await page.locator("#notice", { hasText: reason }).waitFor();
  }
  assert.equal(await blockCount(page), 1);
  await open(page, "hexes.world", GameWorld.on(Grid.endless(library, "flatHex"), 1).encode());
  await page.waitForURL(/#file=/);
  await hover(page, 3, 3);
  assert.equal(await page.locator("#cell-neighbors span").count(), 6);
  assert.ok(await page.locator("#notice").isHidden());
});

pageTest("an edit that cannot be made again is kept, as are those after it", FLAT, async (page) => {
  const kept = (insert: boolean) =>
    page.evaluate((insert) => {
      const [name] = Object.keys(localStorage).filter((key) => key.includes("work/"));
      const work = JSON.parse(localStorage.getItem(name) ?? "") as { items: unknown[] };
      if (insert) work.items.splice(1, 0, { center: [0, 0, 0], rise: 1e30 });
      localStorage.setItem(name, JSON.stringify(work));
      return work.items.length;
    }, insert);
  await click(page);
  await click(page, 80, 0);
  assert.equal(await kept(true), 3);
  await reload(page);
  await page.locator("#notice", { hasText: "could not be built again" }).waitFor();
  await click(page, -80, 0);
  assert.deepEqual([await blockCount(page), await kept(false)], [3, 4]);
  for (let step = 0; step < 3; step++) await page.keyboard.press("Control+z");
  assert.deepEqual([await blockCount(page), await kept(false)], [0, 1]);
});
