import {
  abi,
  Crowd,
  FlowField,
  Mesh,
  NONE,
  OrganicGrid,
  ORIGIN,
  PathMap,
  Searcher,
} from "../../module/index.js";
import type { CellId, Library, Point } from "../../module/index.js";
import { allCells } from "../cells.js";
import { organicOptions, type Settings } from "../settings.js";
import { cellShapes, HEIGHT, WIDTH } from "./board.js";

/** Half the width and height of the part of the organic grid that is used. */
const ORGANIC_REACH = [3.7, 2.25];
/** How far routes and crowds keep from walls, where there is room. */
const CLEARANCE = 6;
const SPAWN: Point = [70, 300];
const GOAL: Point = [890, 300];
const FIRST_WALLS: readonly (readonly [Point, Point])[] = [
  [
    [230, 0],
    [260, 400],
  ],
  [
    [480, 600],
    [470, 190],
  ],
  [
    [720, 0],
    [690, 400],
  ],
];

function makeMesh(library: Library, settings: Settings): Mesh {
  if (settings.grid === "square") return Mesh.regular(library, "square", 27, 17);
  if (settings.grid === "hex") return Mesh.regular(library, "pointyHex", 25, 18);
  if (settings.grid === "triangle") return Mesh.regular(library, "triangle", 41, 15);
  const grid = new OrganicGrid(library, settings.seed, organicOptions(settings));
  return grid
    .consume(() => grid.region(ORIGIN, 2))
    .consume((region) => {
      const centers = region.centers();
      const inside = (cell: number) =>
        ORGANIC_REACH.every((reach, axis) => Math.abs(centers[3 * cell + axis]) < reach);
      return region.submesh(Uint32Array.from(allCells(region).filter(inside)));
    });
}

/** Whether a wall may stand on a cell, or why not. */
export type Site = "free" | "wall" | "spawn" | "goal" | "cut";

/** A grid with walls, a spawn, a goal and the flow between them. Points are the board's. */
export class Maze {
  readonly shapes: string[];
  readonly centers: Point[];
  readonly spawn: number;
  readonly goal: number;
  readonly field: FlowField;
  readonly crowd: Crowd;
  /** The board's units to one of the mesh. */
  readonly scale: number;
  readonly #mesh: Mesh;
  readonly #map: PathMap;
  readonly #searcher: Searcher;
  #sites: Uint8Array;

  constructor(library: Library, settings: Settings) {
    const mesh = (this.#mesh = makeMesh(library, settings));
    const [left, bottom, , right, top] = mesh.bounds();
    this.scale = Math.min(WIDTH / Math.max(-left, right), HEIGHT / Math.max(-bottom, top)) / 2;
    this.shapes = cellShapes(mesh, (point) => this.toBoard(point));
    const centers = mesh.centers();
    this.centers = allCells(mesh).map((at) => this.toBoard([centers[3 * at], centers[3 * at + 1]]));
    [this.spawn, this.goal] = [this.cellAt(SPAWN), this.cellAt(GOAL)];
    this.#map = new PathMap(mesh);
    this.field = new FlowField(this.#map, [this.goal]);
    this.crowd = new Crowd(this.#map, [this.goal], CLEARANCE / this.scale);
    this.#searcher = new Searcher(library);
    this.#sites = this.#survey();
  }

  /** The walls by id, which a change of the grid's shape keeps. */
  get walls(): CellId[] {
    return this.cellsThatAre("wall").map((cell) => this.#mesh.idOfCell(cell));
  }

  /** Replaces the walls with these, or with the starting ones. It skips any that cut the route. */
  restore(walls: readonly CellId[] | undefined): void {
    const cells = walls
      ? this.#mesh.cellIndices(walls)
      : FIRST_WALLS.flatMap((wall) => this.cellsAlong(...wall));
    this.open(this.cellsThatAre("wall"));
    for (const cell of cells) if (cell !== NONE) this.build(cell);
  }

  /** The cell at a point, or `NONE`. */
  cellAt(point: Point): number {
    return this.#mesh.cellsAt([this.toMesh(point)])[0];
  }

  cellsAlong(start: Point, end: Point): number[] {
    return this.#mesh.cellsAlong(this.toMesh(start), this.toMesh(end));
  }

  siteOf(cell: number): Site {
    if (cell === this.spawn) return "spawn";
    if (cell === this.goal) return "goal";
    if (this.#sites[cell] === abi.QD_SITE_FREE) return "free";
    return this.#sites[cell] === abi.QD_SITE_OCCUPIED ? "wall" : "cut";
  }

  cellsThatAre(site: Site): number[] {
    return allCells(this.#mesh).filter((cell) => this.siteOf(cell) === site);
  }

  /** Makes a wall of a cell if it is free, and says what it was. */
  build(cell: number): Site {
    const site = this.siteOf(cell);
    if (site === "free") this.#set([cell], true);
    return site;
  }

  open(cells: readonly number[]): void {
    this.#set(cells, false);
  }

  /** The number of steps from the spawn to the goal. */
  steps(): number {
    return (this.#searcher.find(this.#map, this.spawn, this.goal)?.cells.length ?? 1) - 1;
  }

  /** The straight route between them. */
  route(): Point[] {
    const [start, goal] = [this.spawn, this.goal].map((cell) => this.toMesh(this.centers[cell]));
    const line = (radius: number) =>
      this.#searcher.route(this.#map, start, goal, { radius }).points;
    const clear = line(CLEARANCE / this.scale);
    return (clear.length > 0 ? clear : line(0)).map(([x, y]) => this.toBoard([x, y]));
  }

  free(): void {
    for (const handle of [this.crowd, this.#searcher, this.field, this.#map, this.#mesh])
      handle.free();
  }

  #set(cells: readonly number[], wall: boolean): void {
    this.#map.setWalls(cells, wall);
    this.field.update(this.#map);
    this.#sites = this.#survey();
  }

  #survey(): Uint8Array {
    return this.#map.sites([this.spawn], [this.goal]);
  }

  toBoard([x, y]: Point): Point {
    return [WIDTH / 2 + x * this.scale, HEIGHT / 2 - y * this.scale];
  }

  toMesh([x, y]: Point): Point {
    return [(x - WIDTH / 2) / this.scale, (HEIGHT / 2 - y) / this.scale];
  }
}
