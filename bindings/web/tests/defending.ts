/** What the tests of Defend share. */

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import type { Point } from "../module/index.js";
import { settle, text } from "./support.js";

export const TOWER: Point = [190, 220];
export const OTHER_TOWER: Point = [390, 410];
export const MEADOW: Point = [380, 80];
export const ROAD: Point = [490, 300];
export const DOCK: Point = [918, 300];

/** Where a point of the board is in the window. */
export function pixel(page: Page, point: Point): Promise<Point> {
  return page.locator("#board > g:not([hidden])").evaluate((game: SVGGElement, [x, y]): Point => {
    const at = new DOMPoint(x, y).matrixTransform(game.getScreenCTM() ?? undefined);
    return [at.x, at.y];
  }, point);
}

export async function moveTo(page: Page, point: Point): Promise<void> {
  await page.mouse.move(...(await pixel(page, point)));
}

export async function press(page: Page, point: Point): Promise<void> {
  await moveTo(page, point);
  await page.mouse.down();
}

export async function drag(page: Page, from: Point, to: Point): Promise<void> {
  await press(page, from);
  await moveTo(page, to);
  await page.mouse.up();
}

/** Holds that a tower is drawn at each of these points, in the order they were made, and no other. */
export async function assertTowers(page: Page, ...points: Point[]): Promise<void> {
  await settle(page);
  const towers = await page.locator(".tower .reach").all();
  assert.equal(towers.length, points.length);
  for (const [index, point] of points.entries()) {
    const [box, [x, y]] = [await towers[index].boundingBox(), await pixel(page, point)];
    const off = box && Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y);
    assert.ok(off !== null && off < 2, `tower ${index} is ${off} pixels from ${point.join()}`);
  }
}

export const OTHERS: Point[] = [OTHER_TOWER, [615, 200], [585, 400]];

/** The color of the verdict's badge, and what else tells it apart. */
export async function looks(
  page: Page,
): Promise<{ color: string; hatched: boolean; callout: string }> {
  const style = (part: string, property: string) =>
    page
      .locator(`.verdict ${part}`)
      .evaluate((it, name) => getComputedStyle(it).getPropertyValue(name), property);
  const [red, green] = (await style(".badge", "fill")).match(/\d+/g)?.map(Number) ?? [];
  return {
    color: red > green ? "red" : "green",
    hatched: (await style(".shape", "fill")).includes("hatch"),
    callout: await text(page, "#callout"),
  };
}

export async function maze(
  page: Page,
): Promise<{ walls: number; route: string; arrows: string; needed: string }> {
  const d = async (part: string) => (await page.getAttribute(`#walls .${part}`, "d")) ?? "";
  const walls = (await d("wall-cells")).split("Z").length - 1;
  return { walls, route: await d("route"), arrows: await d("arrows"), needed: await d("needed") };
}
