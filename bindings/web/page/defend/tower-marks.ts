/** Drawing towers, and what is wrong with their spots. */

import type { Point, Verdict } from "../../module/index.js";
import { polygon, polyline, svg } from "../dom.js";
import { verdictMark } from "./board.js";
import { FIELD, PATHS, ROAD_RADIUS, TOWER_SIZE } from "./meadow.js";

/** How far from its center a tower can be taken hold of. */
export const REACH = 34;

const REASONS: Record<Verdict["reason"], string> = {
  legal: "It can stand here",
  tower: "Too close to a tower",
  path: "Too close to the path",
  bounds: "Outside the map",
};

export function reasonFor(verdict: Verdict): string {
  return verdict.reason === "path" && verdict.path > 0
    ? "Too close to the trees"
    : REASONS[verdict.reason];
}

function box([left, top]: Point, [right, bottom]: Point): string {
  return polygon([
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ]);
}

function square([x, y]: Point, half: number): string {
  return box([x - half, y - half], [x + half, y + half]);
}

export function towerElement(): SVGGElement {
  return svg(
    "g",
    { class: "tower", tabindex: 0, role: "button", "aria-label": "New tower" },
    svg("rect", {
      class: "reach",
      x: -REACH,
      y: -REACH,
      width: 2 * REACH,
      height: 2 * REACH,
      rx: 12,
    }),
    svg("use", { href: "#tower", class: "upright" }),
  );
}

export function spotMark(spot: Point, legal: boolean): SVGElement {
  return verdictMark(square(spot, TOWER_SIZE / 2), legal, spot);
}

/** A mark on what is in the way. `homeOf` gives the spot of a tower. */
export function obstacleMarks(verdict: Verdict, homeOf: (tower: bigint) => Point[]): SVGElement[] {
  const mark = (d: string, more = {}) =>
    svg("path", { class: `obstacle by-${verdict.reason}`, d, ...more });
  switch (verdict.reason) {
    case "legal":
      return [];
    case "tower":
      return homeOf(verdict.tower).map((home) => mark(square(home, TOWER_SIZE / 2 + 7)));
    case "path": {
      const segment = polyline(PATHS[verdict.path].slice(verdict.segment, verdict.segment + 2));
      return [mark(segment, { "stroke-width": 2 * ROAD_RADIUS })];
    }
    case "bounds":
      return [mark(box(...FIELD))];
  }
}
