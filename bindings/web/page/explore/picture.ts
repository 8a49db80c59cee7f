/** The view as an SVG. */

import { Vector3 } from "three";
import type { Point3 } from "../../module/index.js";
import { frontFaces } from "./faces.js";
import type { Patch } from "./ground.js";
import { LEVEL_LIGHT, lightOf, RELIEF_CONTRAST } from "./light.js";
import { paintingOrder } from "./painting-order.js";
import type { View } from "./view.js";

/** Coordinates are written as whole numbers, with this many to a pixel. */
const GRAIN = 4;

const hex = (bytes: ArrayLike<number>) =>
  `#${Array.from(bytes, (byte) => Math.min(Math.round(byte), 255).toString(16).padStart(2, "0")).join("")}`;

/** Each step counts from the corner before it, which takes few digits. */
function shape(outline: readonly Point3[]): string {
  const corners = outline.map(([x, y]) => [x, y].map((at) => Math.round(GRAIN * at)));
  const steps = corners.slice(1).flatMap(([x, y], at) => [x - corners[at][0], y - corners[at][1]]);
  return `M${corners[0].join(" ")}l${steps.join(" ").replaceAll(" -", "-")}z`;
}

/** `ground` has the RGBA of each patch's cells, and `lines` is that of their outlines, from 0 to 1. */
export function picture(
  view: View,
  ground: readonly (readonly [Patch, Uint8Array])[],
  tiles: readonly Patch[],
  lines: readonly number[],
): string {
  const [{ width, height }, { sun }] = [view, lightOf(view)];
  const painted = (patch: Patch, cellColors?: Uint8Array) => {
    const faces = frontFaces(patch, view);
    const { normals, colors, corners, cellOffsets } = patch.mesh;
    return faces.map((face) => {
      const vertex = corners[cellOffsets[face.cell]];
      const [bytes, at] = cellColors ? [cellColors, 4 * face.cell] : [colors, 4 * vertex];
      const facing = normals ? new Vector3().fromArray(normals, 3 * vertex).dot(sun) : LEVEL_LIGHT;
      const light = 1 + RELIEF_CONTRAST * (Math.max(facing, 0) - LEVEL_LIGHT);
      const color = hex([0, 1, 2].map((part) => light * (bytes?.[at + part] ?? 255)));
      return { ...face, color, lined: !!cellColors };
    });
  };
  const all = [
    ...ground.flatMap(([patch, colors]) => painted(patch, colors)),
    ...tiles.flatMap((patch) => painted(patch)),
  ];
  const faces = paintingOrder(all, width, height);
  const stroke = hex(lines.slice(0, 3).map((part) => 255 * part));
  const rim = `stroke="${stroke}" stroke-opacity="${lines[3]}" stroke-width="${1.5 * GRAIN}"`;
  const size = `width="${width}" height="${height}" viewBox="0 0 ${GRAIN * width} ${GRAIN * height}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} stroke-width="2" stroke-linejoin="round">`,
    // An outline of a face's own color hides the gaps that smoothing leaves.
    ...faces.map(
      ({ corners, color, lined }) =>
        `<path fill="${color}" ${lined ? rim : `stroke="${color}"`} d="${shape(corners)}"/>`,
    ),
    "</svg>\n",
  ].join("\n");
}
