/** What the tests share. */

import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { after, test } from "node:test";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { Library, type Point } from "../module/index.js";
import { launch, nextFrame, settle, type BrowserName } from "../scripts/browser.js";
import { WASM } from "../scripts/paths.js";
import { serve, type Server } from "../scripts/serve.js";

export { settle };

export function load(): Promise<Library> {
  return Library.load(readFileSync(WASM));
}

const WIDE = { viewport: { width: 1000, height: 760 } };
export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

/** Where Firefox puts what it downloads. */
let downloads: string | undefined;
let server: Promise<Server> | undefined;
const browsers = new Map<BrowserName, Promise<Browser>>();
after(async () => {
  await (await server)?.stop();
  for (const browser of browsers.values()) await (await browser).close();
  if (downloads) rmSync(downloads, { recursive: true });
});

interface Setup extends BrowserContextOptions {
  browser?: BrowserName;
  /** It runs before the page is asked for, and the test is then not made to wait for the page. */
  before?: (page: Page) => Promise<unknown>;
  /** The console errors that the test causes on purpose. */
  expected?: RegExp;
}

/** A test of the page with some settings. A console error fails it, as does a request elsewhere. */
export function pageTest(
  name: string,
  settings: string,
  body: (page: Page) => Promise<void>,
  { browser = "chromium", before, expected, ...device }: Setup = {},
): void {
  test(name, async (t) => {
    const { url } = await (server ??= serve());
    const launched =
      browsers.get(browser) ??
      launch(
        browser,
        browser === "firefox" ? (downloads = mkdtempSync(join(tmpdir(), "quadrille-"))) : undefined,
      );
    browsers.set(browser, launched);
    const context = await (
      await launched
    ).newContext({ ...WIDE, ...device, reducedMotion: "reduce" });
    t.after(() => context.close());
    context.setDefaultTimeout(120_000);
    const faults: string[] = [];
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("request", (request) => {
      if (!request.url().includes(url)) faults.push(`a request for ${request.url()}`);
    });
    const page = await context.newPage();
    await before?.(page);
    await page.goto(`${url}#${settings}`, { waitUntil: before ? "commit" : "load" });
    if (!before) await settle(page);
    await body(page);
    await nextFrame(page);
    assert.deepEqual(
      faults.filter((fault) => !expected?.test(fault)),
      [],
    );
  });
}

/** Clicks a button, and gives the name and the bytes of the file that it downloads. */
export async function downloadBy(page: Page, button: string): Promise<[string, Buffer]> {
  if (!downloads) {
    const [file] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
    return [file.suggestedFilename(), readFileSync(await file.path())];
  }
  // Playwright hears nothing of Firefox's downloads. A file is empty until it is whole.
  await page.click(button);
  for (let tries = 0; tries < 1200; tries++, await setTimeout(100)) {
    const names = readdirSync(downloads);
    if (names.length !== 1 || names[0].endsWith(".part")) continue;
    const bytes = readFileSync(join(downloads, names[0]));
    if (bytes.length === 0) continue;
    rmSync(join(downloads, names[0]));
    return [names[0], bytes];
  }
  throw new Error(`${button} downloaded nothing`);
}

/** Taps a choice. The click that a tap becomes may come after the tap has returned. */
export async function tapChoice(page: Page, name: string, value: string): Promise<void> {
  await page.tap(`[name=${name}][value=${value}]`);
  await page.locator(`[name=${name}][value=${value}]:checked`).waitFor();
}

export async function reload(page: Page): Promise<void> {
  await page.reload();
  await settle(page);
}

/** Waits until the address has these settings, and no others. */
export async function arriveAt(page: Page, settings: string): Promise<void> {
  await page.waitForFunction((hash) => location.hash.slice(1) === hash, settings);
  await settle(page);
}

export async function keys(page: Page, ...names: string[]): Promise<void> {
  for (const name of names) await page.keyboard.press(name);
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
