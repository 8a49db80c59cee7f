/** What the tests of Explore share. */

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  GameWorld,
  OrganicGrid,
  type CellId,
  type OrganicOptions,
  type Point,
} from "../module/index.js";
import { centerOf, downloadBy, load, settle, text } from "./support.js";

export const library = await load();
/** Bare ground from above, at 100 pixels to the unit in the wide window. */
export const FLAT = "town=off&tilt=0&span=6.52";
export const label = ({ q, r, index }: CellId): string => `(${q}, ${r}, ${index})`;

export function cellAt(point: Point, seed = 7, options: OrganicOptions = {}): string {
  return label(new OrganicGrid(library, seed, options).cellsAt([point])[0]);
}

/** Hovers some pixels from the middle of the view, and reads the cell's id. */
export async function hover(page: Page, right: number, down: number): Promise<string> {
  const [x, y] = await centerOf(page, "#world");
  await page.mouse.move(x + right, y + down);
  return text(page, "#cell-id");
}

export function isNear(address: string, setting: string, value: number): boolean {
  const found = new URLSearchParams(new URL(address).hash.slice(1)).get(setting);
  return Math.abs(Number(found) - value) < 0.001;
}

/** The pixels of a part of the view that nothing floats over. */
export async function picture(page: Page): Promise<string> {
  await page.mouse.move(0, 0);
  const [x, y] = await centerOf(page, "#world");
  await settle(page);
  const clip = { x: x - 100, y: y - 100, width: 200, height: 200 };
  return (await page.screenshot({ clip })).toString("base64");
}

export async function download(page: Page, format: string): Promise<Buffer> {
  const [name, bytes] = await downloadBy(page, `#save-${format}`);
  assert.match(name, new RegExp(`^(quadrille-\\d+|paris)\\.${format}$`));
  return bytes;
}

/** The greatest height in the downloaded view. */
export async function summit(page: Page): Promise<number> {
  const vertices = String(await download(page, "obj")).matchAll(/^v \S+ (\S+)/gm);
  return [...vertices].reduce((most, [, height]) => Math.max(most, Number(height)), 0);
}

/** Clicks some pixels from the middle of the view. */
export async function click(
  page: Page,
  right = 0,
  down = 0,
  button?: "right" | "middle",
): Promise<void> {
  const [x, y] = await centerOf(page, "#world");
  await page.mouse.click(x + right, y + down, { button });
}

/** The world, as the library reads it from a save. */
export async function saved(page: Page): Promise<GameWorld> {
  return GameWorld.read(library, await download(page, "world"));
}

export async function blockCount(page: Page): Promise<number> {
  return (await saved(page)).consume(({ blocks }) => blocks.filled().length);
}
