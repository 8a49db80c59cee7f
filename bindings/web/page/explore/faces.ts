/** The cells of meshes, as they lie on the screen. */

import type { Point3 } from "../../module/index.js";
import { pointOf, type Patch } from "./ground.js";
import type { View } from "./view.js";

export interface Face {
  readonly cell: number;
  /** Each as `View.project` gives it. */
  readonly corners: readonly Point3[];
}

/** The cells that face the camera. */
export function frontFaces({ center, mesh }: Patch, view: View): Face[] {
  const { positions, corners, cellOffsets, cellCount, vertexCount } = mesh;
  const points = Array.from({ length: vertexCount }, (_, vertex) =>
    view.project(pointOf(center, positions, vertex)),
  );
  const faces: Face[] = [];
  for (let cell = 0; cell < cellCount; cell++) {
    const ring = Array.from(
      corners.subarray(cellOffsets[cell], cellOffsets[cell + 1]),
      (at) => points[at],
    );
    // Y runs down the screen, so a front's area comes out below 0.
    const area = ring.reduce((sum, [x, y], at) => {
      const [nextX, nextY] = ring[(at + 1) % ring.length];
      return sum + x * nextY - nextX * y;
    }, 0);
    if (area < -0.01) faces.push({ cell, corners: ring });
  }
  return faces;
}
