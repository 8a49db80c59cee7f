/** Drawing a maze. */

import { NONE, type Point } from "../../module/index.js";
import type { Rgb } from "../cells.js";
import { polyline, svg } from "../dom.js";
import { marker, shaded } from "./board.js";
import type { Maze } from "./maze.js";

/** From the goal to the farthest cell. */
const FLOW: Rgb[] = [
  [250, 196, 132],
  [248, 230, 178],
  [196, 226, 196],
  [146, 204, 212],
  [160, 178, 226],
];
const PLAIN = "#ece5d6";
const CUT_OFF = "#8796a1";

function arrow([x, y]: Point, toward: Point): string {
  const size = 4.5 / Math.hypot(toward[0] - x, toward[1] - y);
  const [dx, dy] = [(toward[0] - x) * size, (toward[1] - y) * size];
  const tip: Point = [x + dx, y + dy];
  const head = polyline([[x - 0.7 * dy, y + 0.7 * dx], tip, [x + 0.7 * dy, y - 0.7 * dx]]);
  return head + polyline([[x - dx, y - dy], tip]);
}

function flowField({ field, shapes, centers, goal }: Maze): SVGElement[] {
  const { next, distances } = field;
  const reached = [...shapes.keys()].filter((cell) => next[cell] !== NONE);
  const farthest = Math.max(...reached.map((cell) => distances[cell]));
  const shares = reached.map((cell) => distances[cell] / farthest);
  const arrows = reached.map((cell) =>
    cell === goal ? "" : arrow(centers[cell], centers[next[cell]]),
  );
  return [
    ...shaded(
      reached.map((cell) => shapes[cell]),
      shares,
      FLOW,
    ),
    svg("path", { class: "arrows", d: arrows.join("") }),
  ];
}

export function drawMaze(maze: Maze, flow: boolean): SVGElement[] {
  const { shapes, centers } = maze;
  const [all, route] = [shapes.join(""), polyline(maze.route())];
  const walls = maze.cellsThatAre("wall").map((cell) => shapes[cell]);
  const crosses = maze
    .cellsThatAre("cut")
    .map((cell) => `M${centers[cell].join()}m-7-7l14 14m0-14l-14 14`);
  return [
    svg("path", { class: "rim", d: all }),
    svg("path", { d: all, fill: flow ? CUT_OFF : PLAIN }),
    ...(flow ? flowField(maze) : []),
    svg("path", { class: "cells", d: all }),
    svg("path", { class: "wall-cells", d: walls.join("") }),
    svg("path", { class: "route", d: route }),
    svg("path", { class: "marchers", d: route }),
    svg("path", { class: "needed", d: crosses.join("") }),
    marker("spawn", centers[maze.spawn]),
    marker("goal", centers[maze.goal]),
  ];
}
