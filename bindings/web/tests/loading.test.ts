/** The page before its library has come, and when that never does. */

import assert from "node:assert/strict";
import type { Route } from "playwright-core";
import { pageTest, settle } from "./support.js";

let arrive: (route: Route) => void;
const asked = new Promise<Route>((done) => (arrive = done));

pageTest(
  "while the library loads, the page says so and shows no controls",
  "mode=defend",
  async (page) => {
    const route = await asked;
    await page.getByText("Loading the playground").waitFor();
    assert.equal(await page.locator("input:visible, button:visible").count(), 0);
    await route.continue();
    await settle(page);
    assert.ok(await page.isHidden("#loading"));
    assert.ok(await page.isVisible("#reset-towers"));
    assert.ok(await page.isHidden("#clear-walls"));
  },
  { before: (page) => page.route("**/*.wasm", arrive) },
);

const FAILURES: [string, (route: Route) => Promise<void>, string][] = [
  ["lost", (route) => route.abort(), "The library did not arrive. Check your connection."],
  ["missing", (route) => route.fulfill({ status: 404 }), "it answered 404"],
  ["damaged", (route) => route.fulfill({ body: "<html>" }), "The library is damaged"],
];
for (const [name, answer, reason] of FAILURES) {
  pageTest(
    `a library that is ${name} gets a plain reason`,
    "",
    async (page) => {
      await page.getByText(reason).waitFor();
      assert.match(
        await page.innerText("body"),
        /^The playground could not start\.\s+.*Reload the page to try again\.$/,
      );
    },
    { before: (page) => page.route("**/*.wasm", answer), expected: /Failed to load resource/ },
  );
}
