/** Browsers, for the tests, the benchmark and the screenshot. */

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox, type Browser, type Page } from "playwright-core";

export type BrowserName = "chromium" | "firefox";

function find(name: BrowserName): string {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));
  const setting = name.toUpperCase();
  const program = process.env[setting] ?? onPath.find(existsSync);
  if (!program) throw new Error(`${name} is not on the PATH; set ${setting} to the program`);
  return program;
}

/** Each has WebGL in software, as any machine can. */
export function launch(name: BrowserName = "chromium", downloadsPath?: string): Promise<Browser> {
  const executablePath = find(name);
  if (name === "chromium") {
    const args = ["--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic"];
    return chromium.launch({ executablePath, args });
  }
  // This channel drives a stock Firefox, over WebDriver BiDi. From 1.65, Playwright sends a command
  // that Firefox 153 lacks, so package.json holds it back.
  const firefoxUserPrefs = {
    "webgl.force-enabled": true,
    "ui.prefersReducedMotion": 1,
    "browser.download.alwaysOpenPanel": false,
  };
  // Headless, it has no WebGL. Without a display, run it under xvfb-run.
  return firefox.launch({
    downloadsPath,
    executablePath,
    headless: false,
    channel: "moz-firefox",
    firefoxUserPrefs,
  });
}

export async function nextFrame(page: Page): Promise<void> {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(done)));
}

/** Waits until the page has started, and has drawn what it was last asked for. */
export async function settle(page: Page): Promise<void> {
  await page.locator("main > section:not([hidden])").waitFor({ state: "attached" });
  await nextFrame(page);
}
