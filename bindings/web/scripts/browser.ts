/** Headless Chromium, for the tests, the benchmark and the screenshot. */

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, type Browser, type Page } from "playwright-core";

export function launch(): Promise<Browser> {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("chromium is not on the PATH; set CHROMIUM to the program");
  // WebGL in software, which every machine has.
  return chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
}

/** Waits until the page has started, and has drawn what it was last asked for. */
export async function settle(page: Page): Promise<void> {
  await page.locator("main > section:not([hidden])").waitFor({ state: "attached" });
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(done)));
}
