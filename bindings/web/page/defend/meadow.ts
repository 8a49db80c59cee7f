/** The map that towers stand on. */

import { Noise, OrganicGrid, ORIGIN, type Library, type Point } from "../../module/index.js";
import type { Rgb } from "../cells.js";
import { polyline, svg } from "../dom.js";
import { cellShapes, HEIGHT, marker, shaded } from "./board.js";

export const FIELD: readonly [Point, Point] = [
  [0, 0],
  [860, HEIGHT],
];
export const ROAD: readonly Point[] = [
  [40, 120],
  [230, 120],
  [290, 180],
  [290, 270],
  [130, 360],
  [130, 440],
  [190, 500],
  [430, 500],
  [490, 440],
  [490, 160],
  [550, 100],
  [680, 100],
  [740, 160],
  [740, 300],
  [680, 370],
  [680, 450],
  [730, 500],
  [820, 500],
];
export const ROAD_RADIUS = 24;
export const TOWER_SIZE = 48;
export const FIRST_TOWERS: readonly Point[] = [
  [190, 220],
  [390, 410],
  [615, 200],
  [585, 400],
];
/** Where the next new tower waits, off the field. */
export const DOCK: Point = [918, HEIGHT / 2];

const GRASS: Rgb[] = [
  [78, 146, 92],
  [124, 182, 100],
  [178, 210, 118],
];
const GRASS_SCALE = 110;

export function drawMeadow(library: Library): SVGElement[] {
  const mesh = new OrganicGrid(library, 3).consume((grid) => grid.region(ORIGIN, 2));
  const noise = new Noise(library, 3, { featureSize: 3 });
  const { heights } = noise.consume(() => noise.sampleCells(mesh));
  const place = ([x, y]: Point): Point => [
    FIELD[1][0] / 2 + x * GRASS_SCALE,
    HEIGHT / 2 - y * GRASS_SCALE,
  ];
  const shapes = mesh.consume(() => cellShapes(mesh, place));
  const d = polyline(ROAD);
  return [
    svg(
      "g",
      { "clip-path": "url(#field-shape)" },
      ...shaded(shapes, heights, GRASS),
      svg("path", { d: shapes.join(""), fill: "none", stroke: "#fff", "stroke-opacity": 0.12 }),
    ),
    svg("path", { class: "road verge", d, "stroke-width": 2 * ROAD_RADIUS }),
    svg("path", { class: "road bed", d, "stroke-width": 2 * ROAD_RADIUS - 7 }),
    svg("path", { class: "marchers", d }),
    marker("spawn", ROAD[0]),
    marker("goal", ROAD[ROAD.length - 1]),
    svg(
      "g",
      { transform: `translate(${DOCK.join()})` },
      svg("rect", { class: "dock", x: -38, y: -38, width: 76, height: 76, rx: 14 }),
      svg(
        "g",
        { transform: "translate(0 -122)" },
        label("Drag a", "-0.65em"),
        label("new tower", "0.65em"),
      ),
    ),
  ];
}

function label(text: string, y: string): SVGElement {
  return svg("text", { class: "dock-name upright", y }, text);
}
