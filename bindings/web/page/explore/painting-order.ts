/** SVG has no depth buffer, so this works out with one which faces show, and which cover which. */

import type { Point3 } from "../../module/index.js";
import type { Face } from "./faces.js";

const SAMPLES = 2e6;
/** Depths that differ by less are those of faces that only meet. */
const TOUCH = 1e-4;

type Visit = (sample: number, depth: number) => void;

/** Visits the samples in a triangle that faces the camera. */
function scan([a, b, c]: readonly Point3[], columns: number, rows: number, visit: Visit): void {
  const area = (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]);
  const [[left, right], [top, bottom]] = [columns, rows].map((size, axis) => [
    Math.max(Math.ceil(Math.min(a[axis], b[axis], c[axis])), 0),
    Math.min(Math.max(a[axis], b[axis], c[axis]), size - 1),
  ]);
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      const u = ((x - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (y - a[1])) / area;
      const v = ((b[0] - a[0]) * (y - a[1]) - (x - a[0]) * (b[1] - a[1])) / area;
      if (u >= 0 && v >= 0 && u + v <= 1)
        visit(y * columns + x, a[2] + u * (b[2] - a[2]) + v * (c[2] - a[2]));
    }
  }
}

/** The faces that show in a picture of this size, each after those that it covers. */
export function paintingOrder<F extends Face>(
  all: readonly F[],
  width: number,
  height: number,
): F[] {
  const scale = Math.sqrt(SAMPLES / (width * height));
  const [columns, rows] = [Math.ceil(scale * width), Math.ceil(scale * height)];
  const faces = all.toSorted((a, b) => a.corners[0][2] - b.corners[0][2]);
  const samplesOf = (face: number, visit: Visit) => {
    const ring = faces[face].corners.map(([x, y, depth]): Point3 => [scale * x, scale * y, depth]);
    for (let at = 2; at < ring.length; at++)
      scan([ring[0], ring[at - 1], ring[at]], columns, rows, visit);
  };

  const depths = new Float32Array(columns * rows).fill(-Infinity);
  const tops = new Int32Array(columns * rows).fill(-1);
  faces.forEach((_, face) =>
    samplesOf(face, (sample, depth) => {
      if (depth <= depths[sample]) return;
      depths[sample] = depth;
      tops[sample] = face;
    }),
  );
  const shown = new Set(tops);
  const beneath = new Map(
    faces.flatMap((_, face) => (shown.has(face) ? [[face, new Set<number>()] as const] : [])),
  );
  for (const face of beneath.keys()) {
    samplesOf(
      face,
      (sample, depth) => depth < depths[sample] - TOUCH && beneath.get(tops[sample])?.add(face),
    );
  }

  const order: F[] = [];
  const paint = (face: number) => {
    const covered = beneath.get(face);
    // Faces that cover each other in a ring are cut apart here.
    if (!beneath.delete(face)) return;
    covered?.forEach(paint);
    order.push(faces[face]);
  };
  for (const face of beneath.keys()) paint(face);
  return order;
}
