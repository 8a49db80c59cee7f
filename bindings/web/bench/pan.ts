/** The script time of each frame of a drag over hills in Chromium, with over 20,000 cells in view. */

import { readFileSync } from "node:fs";
import { launch, settle } from "../scripts/browser.js";
import { serve } from "../scripts/serve.js";
import { quantile } from "./quantile.js";

const FRAMES = Number(process.argv[2] ?? 120);
/** A brisk drag: a new row of chunks comes in about every fifth frame. */
const PIXELS_A_FRAME = 16;
const STROKE_FRAMES = 30;

const [server, browser] = await Promise.all([serve(), launch()]);
const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
page.setDefaultTimeout(120_000);
await page.goto(`${server.url}#world=hills&tilt=0&span=30&town=off`);
await settle(page);

// The downloaded view has a face for each cell in it.
const [file] = await Promise.all([page.waitForEvent("download"), page.click("#save-obj")]);
const cells = readFileSync(await file.path(), "utf8").match(/^f /gm)?.length;
await page.check("[name=town]");
await settle(page);

// Chromium's own count of all script on the page's thread: events, frames, timers and WebAssembly.
// It is processor time, so it leaves out waits for WebGL in software.
const session = await page.context().newCDPSession(page);
await session.send("Performance.enable", { timeDomain: "threadTicks" });
async function scriptTime(): Promise<number> {
  const { metrics } = await session.send("Performance.getMetrics");
  return 1000 * (metrics.find(({ name }) => name === "ScriptDuration")?.value ?? NaN);
}

const times: number[] = [];
for (let frame = 0; frame < FRAMES; frame++) {
  const step = frame % STROKE_FRAMES;
  if (step === 0) {
    await page.mouse.up();
    await page.mouse.move(1100, 500);
    await page.mouse.down();
  }
  const start = await scriptTime();
  await page.mouse.move(1100 - PIXELS_A_FRAME * (step + 1), 500 - 5 * step);
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(done)));
  times.push((await scriptTime()) - start);
}
await Promise.all([server.stop(), browser.close()]);

const ms = (time: number) => Number(time.toFixed(2));
console.log("Panning: script a frame, against a target of 8 ms");
console.table([
  {
    "cells in view": cells,
    frames: FRAMES,
    "mean ms": ms(times.reduce((sum, time) => sum + time) / FRAMES),
    "median ms": ms(quantile(times, 0.5)),
    "95th percentile ms": ms(quantile(times, 0.95)),
    "worst ms": ms(quantile(times, 1)),
  },
]);
