/** Reading a mesh's cells for drawing. */

import type { Mesh, Point } from "../module/index.js";

export type Rgb = readonly [number, number, number];

/** The corners of each cell, seen from above and moved by `place`. */
export function outlines(
  mesh: Mesh,
  cells: Iterable<number>,
  place = (point: Point) => point,
): Point[][] {
  const { positions, cellOffsets, corners } = mesh;
  return Array.from(cells, (cell) =>
    Array.from(corners.subarray(cellOffsets[cell], cellOffsets[cell + 1]), (vertex) =>
      place([positions[3 * vertex], positions[3 * vertex + 1]]),
    ),
  );
}

export function allCells(mesh: Mesh): number[] {
  return Array.from({ length: mesh.cellCount }, (_, cell) => cell);
}

export function neighborsOf(mesh: Mesh, cell: number): number[] {
  const { offsets, neighbors } = mesh.adjacency();
  return [...neighbors.subarray(offsets[cell], offsets[cell + 1])];
}

/** The color at `share`, from 0 to 1, along evenly spaced stops. */
export function blend(stops: readonly Rgb[], share: number): Rgb {
  const at = Math.min(Math.max(share, 0), 1) * (stops.length - 1);
  const [low, high, part] = [stops[Math.floor(at)], stops[Math.ceil(at)], at % 1];
  const mix = (channel: number) => low[channel] + (high[channel] - low[channel]) * part;
  return [mix(0), mix(1), mix(2)];
}
