/** The map that towers stand on. */

import { Noise, NONE, OrganicGrid, ORIGIN, PathMap, Placement, Sight } from "../../module/index.js";
import type { Library, Mesh, PlacementOptions, Point } from "../../module/index.js";
import { allCells, type Rgb } from "../cells.js";
import { polyline, svg } from "../dom.js";
import { cellShapes, HEIGHT, marker, shaded } from "./board.js";

export const FIELD: readonly [Point, Point] = [
  [0, 0],
  [860, HEIGHT],
];
const ROAD: readonly Point[] = [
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
const WOODS: readonly (readonly Point[])[] = [
  [
    [380, 195],
    [395, 275],
  ],
  [
    [595, 295],
    [630, 300],
  ],
  [
    [50, 225],
    [45, 300],
  ],
  [
    [250, 410],
    [285, 400],
  ],
  [
    [818, 150],
    [815, 260],
  ],
];
/** What towers keep off: the road, and then each wood. All have one radius. */
export const PATHS = [ROAD, ...WOODS];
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
const SIGHT_RANGE = 250;

const toBoard = ([x, y]: Point): Point => [
  FIELD[1][0] / 2 + x * GRASS_SCALE,
  HEIGHT / 2 - y * GRASS_SCALE,
];
const toMesh = ([x, y]: Point): Point => [
  (x - FIELD[1][0] / 2) / GRASS_SCALE,
  (HEIGHT / 2 - y) / GRASS_SCALE,
];

/** The rules of the meadow, with no towers yet. */
export function meadowPlacement(library: Library, options: PlacementOptions): Placement {
  const placement = new Placement(library, TOWER_SIZE, { ...options, bounds: FIELD });
  for (const path of PATHS) placement.addPath(path, ROAD_RADIUS);
  return placement;
}

/** Grass on the organic grid, with woods that hide what lies behind them. */
export class Meadow {
  readonly #mesh: Mesh;
  readonly #map: PathMap;
  readonly #sight: Sight;
  readonly #shapes: string[];
  readonly #trees: Point[];
  readonly #seen = svg("path", { class: "seen" });

  constructor(readonly library: Library) {
    const mesh = (this.#mesh = new OrganicGrid(library, 3).consume((grid) =>
      grid.region(ORIGIN, 2),
    ));
    const [cells, xyz] = [allCells(mesh), mesh.centers()];
    const centers = cells.map((cell) => toBoard([xyz[3 * cell], xyz[3 * cell + 1]]));
    const wooded = meadowPlacement(library, {})
      .consume((placement) => placement.check(centers))
      .flatMap((verdict, cell) => (verdict.reason === "path" && verdict.path > 0 ? [cell] : []));
    [this.#map, this.#sight] = [new PathMap(mesh), new Sight(library)];
    this.#map.setWalls(wooded, true);
    this.#shapes = cellShapes(mesh, toBoard);
    this.#trees = wooded.map((cell) => centers[cell]);
  }

  /** Lights the cells that a tower on a spot would see, or none. */
  lookFrom(spot: Point | undefined): void {
    const [cell] = spot ? this.#mesh.cellsAt([toMesh(spot)]) : [NONE];
    const seen = cell === NONE ? [] : this.#sight.cells(this.#map, cell, SIGHT_RANGE / GRASS_SCALE);
    this.#seen.setAttribute("d", seen.map((other) => this.#shapes[other]).join(""));
  }

  draw(): SVGElement[] {
    const [shapes, d] = [this.#shapes, polyline(ROAD)];
    const { heights } = new Noise(this.library, 3, { featureSize: 3 }).consume((noise) =>
      noise.sampleCells(this.#mesh),
    );
    return [
      svg(
        "g",
        { "clip-path": "url(#field-shape)" },
        ...shaded(shapes, heights, GRASS),
        svg("path", { d: shapes.join(""), fill: "none", stroke: "#fff", "stroke-opacity": 0.12 }),
        svg("path", { class: "road verge", d, "stroke-width": 2 * ROAD_RADIUS }),
        svg("path", { class: "road bed", d, "stroke-width": 2 * ROAD_RADIUS - 7 }),
        this.#seen,
        ...this.#trees.map(([cx, cy]) => svg("circle", { class: "tree", cx, cy, r: 15 })),
      ),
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
}

function label(text: string, y: string): SVGElement {
  return svg("text", { class: "dock-name upright", y }, text);
}
