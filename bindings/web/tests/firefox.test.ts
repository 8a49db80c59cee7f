/** The main flows, in Firefox. */

import assert from "node:assert/strict";
import { assertTowers, DOCK, drag, maze, MEADOW, OTHERS, TOWER } from "./defending.js";
import { blockCount, cellAt, click, download, FLAT, hover, picture } from "./exploring.js";
import { arriveAt, centerOf, choose, keys, pageTest, reload } from "./support.js";

/** For each screenshot Playwright adds the style `body {}`, which the page's policy refuses by this hash. */
const FIREFOX = {
  browser: "firefox",
  expected: /inline style.*sha256-YjaKGiklmzC6wjXA513HAMmzus8/,
} as const;

pageTest(
  "Firefox picks, builds, keeps, undoes and goes Back",
  FLAT,
  async (page) => {
    assert.equal(await hover(page, -230, 140), cellAt([-2.3, -1.4]));
    const bare = await picture(page);
    await click(page);
    const built = await picture(page);
    assert.notEqual(built, bare);
    await reload(page);
    assert.equal(await picture(page), built);
    assert.equal(await blockCount(page), 1);
    await page.click("#shuffle");
    await page.evaluate(() => history.back());
    await arriveAt(page, "town=off&span=6.52&tilt=0");
    await keys(page, "Control+z");
    assert.equal(await picture(page), bare);
  },
  FIREFOX,
);

pageTest(
  "Firefox shows a town, hills, another tiling and a planet",
  "span=5",
  async (page) => {
    const seen = new Set([await picture(page)]);
    assert.equal((await download(page, "glb")).toString("latin1", 0, 4), "glTF");
    await page.uncheck("[name=town]");
    await choose(page, "world", "hills");
    seen.add(await picture(page));
    await page.selectOption("[name=tiling]", "cairo");
    seen.add(await picture(page));
    await choose(page, "world", "planet");
    seen.add(await picture(page));
    const [x, y] = await centerOf(page, "#world");
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x - 80, y);
    await page.mouse.up();
    seen.add(await picture(page));
    assert.equal(seen.size, 5);
  },
  FIREFOX,
);

pageTest(
  "Firefox drags towers and paints walls",
  "mode=defend",
  async (page) => {
    await drag(page, TOWER, MEADOW);
    await assertTowers(page, MEADOW, ...OTHERS, DOCK);
    await choose(page, "game", "walls");
    await page.click("#board-in");
    const before = await maze(page);
    await drag(page, [360, 200], [360, 400]);
    assert.ok((await maze(page)).walls >= before.walls + 5);
  },
  FIREFOX,
);
