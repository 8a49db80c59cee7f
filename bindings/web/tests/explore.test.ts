/** Moving over Explore, and its settings, in Chromium. */

import assert from "node:assert/strict";
import { OrganicGrid } from "../module/index.js";
import {
  blockCount,
  cellAt,
  click,
  FLAT,
  hover,
  isNear,
  label,
  library,
  picture,
  saved,
  summit,
} from "./exploring.js";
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

pageTest("hovering shows a cell's id and its neighbors", `${FLAT}&tool=look`, async (page) => {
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
    await reload(page);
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
  await page.click("#more summary");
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

    await page.fill("#seed", "-1");
    assert.ok(await page.locator("#notice").isVisible());
    await page.click("#shuffle");
    assert.ok(await page.locator("#notice").isHidden());
    assert.equal(await page.getAttribute("#seed", "aria-invalid"), null);
  },
);

pageTest("the keyboard pans, picks and builds, with no click or Tab first", FLAT, async (page) => {
  for (const key of ["Shift+ArrowRight", "ArrowUp"]) await page.keyboard.press(key);
  assert.equal(await text(page, "#cell-id"), cellAt([1.28, 0.16]));
  for (const key of ["+", "Enter", "Enter"]) await page.keyboard.press(key);
  await page.waitForURL(/span=4\.65/);
  const two = await summit(page);
  await page.press("#world", "Delete");
  const one = await summit(page);
  assert.ok(two > one && one > 0);
  await choose(page, "tool", "erase");
  await keys(page, "Enter");
  assert.equal(await blockCount(page), 0);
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
    await page.locator("#inspector").waitFor();
    const built = await text(page, "#cell-id");
    await tapChoice(page, "tool", "look");
    await page.touchscreen.tap(x - 90, y);
    await page.locator("#cell-id", { hasNotText: built }).waitFor();
    assert.match(await text(page, "#cell-id"), /^\(0, 0, \d+\)$/);
    await page.tap("#drawer");
    assert.equal(await blockCount(page), 1, "a look builds nothing");
    assert.equal(
      await page.evaluate(() => document.documentElement.scrollWidth),
      PHONE.viewport.width,
    );
  },
  PHONE,
);

pageTest(
  "Back leads to the earlier settings, a drag or a word at a time",
  "town=off",
  async (page) => {
    await page.click("#more summary");
    await choose(page, "pairing", "random");
    await page.click("#zoom-in");
    const [x, y] = await centerOf(page, "#variety");
    await page.mouse.move(x - 40, y);
    await page.mouse.down();
    await page.mouse.move(x + 200, y, { steps: 4 });
    await page.mouse.up();
    await page.locator("#seed").pressSequentially("12");
    await page.waitForURL(/seed=(712|127)/);
    for (const earlier of [
      "pairing=random&variety=1&town=off&span=6.4286",
      "pairing=random&town=off&span=6.4286",
      "town=off",
    ]) {
      await page.goBack();
      await arriveAt(page, earlier);
    }
    assert.deepEqual(
      [await page.inputValue("#seed"), await page.inputValue("#variety")],
      ["7", "0"],
    );
    assert.ok(await page.isChecked("[name=pairing][value=balanced]"));
    await page.goForward();
    await arriveAt(page, "pairing=random&town=off&span=6.4286");
  },
);

pageTest("controls that would have no effect are disabled", FLAT, async (page) => {
  const disabled = () =>
    page
      .locator("aside [name]:disabled")
      .evaluateAll((all: HTMLInputElement[]) =>
        [...new Set(all.map(({ name }) => name))].sort().join(" "),
      );
  assert.equal(await disabled(), "");
  await choose(page, "stage", "quads");
  assert.equal(await disabled(), "relax sweeps");
  await choose(page, "stage", "paired");
  assert.equal(await disabled(), "relax sweeps town");
  await choose(page, "stage", "triangles");
  assert.equal(await disabled(), "pairing relax sweeps town variety");
  assert.ok(await page.isDisabled("[name=tool][value=house]"));
  await choose(page, "world", "planet");
  assert.equal(await disabled(), "color stage tiling tilt");
  assert.ok(await page.isChecked("[name=tool][value=house]:enabled"));
});

pageTest(
  "each tiling has cells with its own number of sides, flat and on hills",
  `${FLAT}&tool=look`,
  async (page) => {
    const sides = {
      square: /4/,
      hex: /6/,
      triangle: /3/,
      cairo: /5/,
      trihex: /3|6/,
      rhombille: /4/,
      snub: /3|4/,
      voronoi: /[4-8]/,
    };
    const seen = new Set<string>();
    for (const [tiling, count] of Object.entries(sides)) {
      await page.selectOption("[name=tiling]", tiling);
      await hover(page, 31, 17);
      assert.match(String(await page.locator("#highlight .neighbor").count()), count, tiling);
      seen.add(String(await page.getAttribute("#highlight .cell", "d")));
    }
    assert.equal(seen.size, 8);
    await choose(page, "world", "hills");
    const { grid } = await saved(page);
    assert.equal(await hover(page, 31, 17), label(grid.cellsAt([[0.31, -0.17]])[0]));
    assert.ok((await summit(page)) > 0.3);
  },
);

pageTest(
  "a planet spins under a drag, and takes blocks all round",
  "world=planet&town=off",
  async (page) => {
    const [[x, y], { grid }] = [await centerOf(page, "#world"), await saved(page)];
    const cellAtDegrees = (latitude: number, longitude: number) =>
      label(grid.cellsAt([grid.pointAtDegrees(latitude, longitude)])[0]);
    const [before, held] = [await picture(page), await hover(page, 0, 0)];
    assert.equal(held, cellAtDegrees(20, 0));
    await page.mouse.down();
    await page.mouse.move(x, y - 60, { steps: 2 });
    await page.mouse.up();
    // 60 pixels are 1.45 units, on a radius of 5.75.
    await page.waitForURL(/latitude=5\.5/);
    assert.notEqual(await picture(page), before);
    await page.evaluate(() => (location.hash = "world=planet&town=off&latitude=-70&longitude=160"));
    await arriveAt(page, "world=planet&town=off&latitude=-70&longitude=160");
    await click(page);
    const [{ vertex }] = (await saved(page)).blocks.filled();
    assert.deepEqual([vertex], grid.verticesAt([grid.pointAtDegrees(-70, 160)]));
  },
);
