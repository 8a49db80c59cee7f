/** What the tests share. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { Library, type Point } from "../module/index.js";
import { launch, settle } from "../scripts/browser.js";
import { WASM } from "../scripts/paths.js";
import { serve, type Server } from "../scripts/serve.js";

export { settle };

export function load(): Promise<Library> {
  return Library.load(readFileSync(WASM));
}

const WIDE = { viewport: { width: 1000, height: 760 } };
export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

let started: Promise<[Server, Browser]> | undefined;
after(async () => {
  const [server, browser] = (await started) ?? [];
  await Promise.all([server?.stop(), browser?.close()]);
});

/** A test of the page with some settings. A console error fails it, as does a request elsewhere. */
export function pageTest(
  name: string,
  settings: string,
  body: (page: Page) => Promise<void>,
  device: BrowserContextOptions = WIDE,
): void {
  test(name, async (t) => {
    const [server, browser] = await (started ??= Promise.all([serve(), launch()]));
    const page = await browser.newPage({ ...device, reducedMotion: "reduce" });
    t.after(() => page.close());
    page.setDefaultTimeout(120_000);
    const faults: string[] = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("request", (request) => {
      if (!request.url().includes(server.url)) faults.push(`a request for ${request.url()}`);
    });
    await page.goto(`${server.url}#${settings}`);
    await settle(page);
    await body(page);
    await settle(page);
    assert.deepEqual(faults, []);
  });
}

export async function text(page: Page, selector: string): Promise<string> {
  await settle(page);
  return page.locator(selector).innerText();
}

export async function choose(page: Page, name: string, value: string): Promise<void> {
  await page.locator(`[name=${name}][value=${value}]`).check();
}

export async function centerOf(page: Page, selector: string): Promise<Point> {
  const box = await page.locator(selector).boundingBox();
  assert.ok(box, `${selector} is shown`);
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** Puts each finger down at the first of its points, and moves it through the others. */
export async function touch(page: Page, ...fingers: Point[][]): Promise<() => Promise<void>> {
  const session = await page.context().newCDPSession(page);
  for (const step of fingers[0].keys()) {
    const touchPoints = fingers.map((points, id) => ({
      x: points[step][0],
      y: points[step][1],
      id,
    }));
    await session.send("Input.dispatchTouchEvent", {
      type: step ? "touchMove" : "touchStart",
      touchPoints,
    });
    await settle(page);
  }
  return async () => {
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await settle(page);
  };
}
