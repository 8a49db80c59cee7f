/** The main flows, in Firefox. Its input may arrive after a call returns, so each step awaits its effect. */

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { assertTowers, DOCK, drag, maze, MEADOW, OTHERS, TOWER } from "./defending.js";
import { blockCount, cellAt, click, download, FLAT, hover, picture } from "./exploring.js";
import { arriveAt, centerOf, choose, keys, pageTest, reload } from "./support.js";

/** For each screenshot Playwright adds the style `body {}`, which the page's policy refuses by this hash. */
const FIREFOX = {
  browser: "firefox",
  expected: /inline style.*sha256-YjaKGiklmzC6wjXA513HAMmzus8/,
} as const;

/** Waits for a picture that is `wanted`. */
async function pictureThat(page: Page, wanted: (picture: string) => boolean): Promise<string> {
  for (let tries = 0; tries < 50; tries++) {
    const now = await picture(page);
    if (wanted(now)) return now;
  }
  assert.fail(`no picture was ${String(wanted)}`);
}

pageTest(
  "Firefox picks, builds, keeps, undoes and goes Back",
  FLAT,
  async (page) => {
    const bare = await picture(page);
    await hover(page, -230, 140);
    await page.locator("#cell-id", { hasText: cellAt([-2.3, -1.4]) }).waitFor();
    await click(page);
    await page.locator("#explore .undo:enabled").waitFor();
    await reload(page);
    await pictureThat(page, (now) => now !== bare);
    assert.equal(await blockCount(page), 1);
    await page.click("#shuffle");
    await page.waitForFunction(() => location.hash.includes("seed"));
    await page.evaluate(() => history.back());
    await arriveAt(page, "town=off&span=6.52&tilt=0");
    await page.locator("#explore .undo:enabled").waitFor();
    await keys(page, "Control+z");
    await pictureThat(page, (now) => now === bare);
  },
  FIREFOX,
);

pageTest(
  "Firefox shows a town, hills, another tiling and a planet",
  "span=5",
  async (page) => {
    const seen = new Set<string>();
    const changes = async () => seen.add(await pictureThat(page, (now) => !seen.has(now)));
    await changes();
    assert.equal((await download(page, "glb")).toString("latin1", 0, 4), "glTF");
    await page.uncheck("[name=town]");
    await changes();
    await choose(page, "world", "hills");
    await changes();
    await page.selectOption("[name=tiling]", "cairo");
    await changes();
    await choose(page, "world", "planet");
    await changes();
    const [x, y] = await centerOf(page, "#world");
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x - 80, y);
    await page.mouse.up();
    await changes();
  },
  FIREFOX,
);

pageTest(
  "Firefox drags towers, paints walls and sends a crowd",
  "mode=defend",
  async (page) => {
    await drag(page, TOWER, MEADOW);
    await page.getByText("The tower stands.").waitFor();
    await assertTowers(page, MEADOW, ...OTHERS, DOCK);
    await choose(page, "game", "walls");
    await page.click("#board-in");
    await page.locator("#board.zoomed").waitFor();
    const before = await maze(page);
    await drag(page, [360, 200], [360, 400]);
    await page.locator("#defend .undo:enabled").waitFor();
    assert.ok((await maze(page)).walls >= before.walls + 5);
    await page.click("#send-crowd");
    await page.locator(".crowd[d^=M]").waitFor();
  },
  FIREFOX,
);
