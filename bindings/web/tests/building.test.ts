/** Building in Explore, and keeping it, in Chromium. */

import assert from "node:assert/strict";
import { abi } from "../module/index.js";
import { blockCount, click, FLAT, hover, picture, saved } from "./exploring.js";
import { arriveAt, centerOf, choose, keys, pageTest, reload, settle, text } from "./support.js";

pageTest("what is built outlasts a reload, with its steps to undo", "span=4", async (page) => {
  const town = await blockCount(page);
  await click(page);
  await click(page, 60, 60, "right");
  await click(page, -60, 60, "right");
  const built = await picture(page);
  await page.click("#explore .undo");
  assert.notEqual(await picture(page), built);
  await page.click("#explore .redo");
  await reload(page);
  assert.equal(await picture(page), built);
  assert.equal(await blockCount(page), town - 1);
  await keys(page, "Control+z", "Control+z", "Control+Shift+z");
  assert.equal(await blockCount(page), town);
  await keys(page, "Control+z", "Control+z", "Control+z");
  assert.equal(await blockCount(page), town, "the town is not undone");
  await page.locator("#explore .undo:disabled").waitFor();
});

pageTest(
  "work stays through Sweeps, and is found again after Variety or a random seed",
  FLAT,
  async (page) => {
    await click(page);
    await page.click("#more summary");
    await page.fill("#sweeps", "4");
    assert.equal(await blockCount(page), 1);
    await page.fill("#variety", "0.5");
    assert.equal(await blockCount(page), 0);
    await page.goBack();
    await arriveAt(page, "sweeps=4&town=off&span=6.52&tilt=0");
    assert.equal(await blockCount(page), 1);
    await page.click("#shuffle");
    await reload(page);
    assert.equal(await text(page, "#shelf :checked"), "Go back to 1 kept world");
    await page.selectOption("#shelf", { label: "Sea, seed 7" });
    assert.equal(await blockCount(page), 1);
  },
);

pageTest("two tabs build on one world, and neither loses the other's work", FLAT, async (page) => {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await settle(other);
  await click(other, 50, 0);
  await page.bringToFront();
  await page.locator("#explore .undo:enabled").waitFor();
  await click(page, -50, 0);
  await reload(page);
  assert.equal(await blockCount(page), 2);
});

pageTest(
  "only the main button builds, and where the highlight said",
  "town=off&span=3",
  async (page) => {
    await click(page, 0, 0, "middle");
    assert.equal(await blockCount(page), 0);
    const [x, y] = await centerOf(page, "#world");
    const [rise, run] = [Math.sin, Math.cos].map((part) => (part((50 * Math.PI) / 180) * 652) / 3);
    for (let count = 1; count <= 3; count++) {
      await hover(page, 20, 10);
      const marked = await centerOf(page, "#highlight .block.coming");
      const before = (await saved(page)).blocks.filled().map((block) => JSON.stringify(block));
      await click(page, 20, 10);
      const { grid, blocks } = await saved(page);
      const [{ vertex, layer }] = blocks
        .filled()
        .filter((block) => !before.includes(JSON.stringify(block)));
      const [[east, north]] = grid.vertexPositions([vertex]);
      const landed = [x + (east * 652) / 3, y - north * run - 0.22 * (layer + 0.5) * rise];
      // A block is about 50 pixels across.
      assert.ok(
        Math.hypot(landed[0] - marked[0], landed[1] - marked[1]) < 16,
        `block ${count}: ${landed.join()} is not ${marked.join()}`,
      );
    }
  },
);

pageTest(
  "hills take each kind of block, and are raised and dug",
  `world=hills&${FLAT}`,
  async (page) => {
    const pictures = new Set([await picture(page)]);
    for (const [at, kind] of ["house", "wall", "road", "field"].entries()) {
      await choose(page, "tool", kind);
      await click(page, 50 * at - 75, 0);
      pictures.add(await picture(page));
    }
    assert.equal(pictures.size, 5);
    const { grid, blocks } = await saved(page);
    const vertices = grid.verticesAt([0, 1, 2, 3].map((at) => [0.5 * at - 0.75, 0]));
    assert.deepEqual(
      [...blocks.kinds(vertices.map((vertex) => ({ vertex, layer: 0 })))],
      [abi.QD_BLOCK_HOUSE, abi.QD_BLOCK_WALL, abi.QD_BLOCK_ROAD, abi.QD_BLOCK_FIELD],
    );

    const middle = grid.verticesAt([[0, -0.6]]);
    const risen = async () =>
      (await saved(page)).grid.vertexHeights(middle)[0] - grid.vertexHeights(middle)[0];
    await choose(page, "tool", "raise");
    await click(page, 0, 60);
    assert.ok(!pictures.has(await picture(page)));
    await reload(page);
    assert.ok((await risen()) > 0.1);
    await click(page, 0, 60, "right");
    await click(page, 0, 60, "right");
    assert.ok((await risen()) < -0.1);
  },
);

pageTest(
  "in the water a road lays its quay first, and a house takes a road's place",
  FLAT,
  async (page) => {
    const column = async () =>
      (await saved(page)).consume(({ blocks }) => [...blocks.kinds(blocks.filled())]);
    await choose(page, "tool", "road");
    for (let count = 0; count < 3; count++) await click(page);
    assert.deepEqual(await column(), [abi.QD_BLOCK_HOUSE, abi.QD_BLOCK_ROAD]);
    await choose(page, "tool", "house");
    await click(page);
    assert.deepEqual(await column(), [abi.QD_BLOCK_HOUSE, abi.QD_BLOCK_HOUSE]);
  },
);

pageTest(
  "with storage off, building goes on and says what it risks",
  FLAT,
  async (page) => {
    await settle(page);
    await click(page);
    assert.match(await text(page, "#notice"), /storage is off or full/);
    await page.click("#shuffle");
    await page.selectOption("#shelf", { label: "Sea, seed 7" });
    assert.equal(await blockCount(page), 1);
  },
  {
    before: (page) =>
      page.addInitScript(
        'Object.defineProperty(window, "localStorage", { get() { throw new Error("off"); } })',
      ),
  },
);
