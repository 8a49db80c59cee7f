/** The view as an SVG. */

import { Vector3 } from "three";
import type { Point } from "../../module/index.js";
import { frontFaces, type Face } from "./faces.js";
import type { Patch } from "./ground.js";
import { LEVEL_LIGHT, lightOf, RELIEF_CONTRAST } from "./light.js";
import type { View } from "./view.js";

/** Points are whole numbers of these to a pixel. */
const GRAIN = 4;

const hex = (bytes: ArrayLike<number>) =>
  `#${Array.from(bytes, (byte) => Math.min(Math.round(byte), 255).toString(16).padStart(2, "0")).join("")}`;

/** Each step counts from the corner before it, which takes few digits. */
function shape(outline: readonly Point[]): string {
  const corners = outline.map((point) => point.map((at) => Math.round(GRAIN * at)));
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
  const outside = ({ outline }: Face) =>
    [width, height].some(
      (size, axis) => outline.every((at) => at[axis] < 0) || outline.every((at) => at[axis] > size),
    );
  const paint = (patch: Patch, cellColors?: Uint8Array) => {
    const faces = frontFaces(patch, view).filter((face) => !outside(face));
    const { normals, colors, corners, cellOffsets } = patch.mesh;
    return faces.map(({ cell, outline, depth }) => {
      const vertex = corners[cellOffsets[cell]];
      const [bytes, at] = cellColors ? [cellColors, 4 * cell] : [colors, 4 * vertex];
      const facing = normals ? new Vector3().fromArray(normals, 3 * vertex).dot(sun) : LEVEL_LIGHT;
      const light = 1 + RELIEF_CONTRAST * (Math.max(facing, 0) - LEVEL_LIGHT);
      const color = hex([0, 1, 2].map((part) => light * (bytes?.[at + part] ?? 255)));
      // Level ground hides nothing.
      return {
        d: shape(outline),
        color,
        lined: !!cellColors,
        depth: cellColors && !normals ? -Number.MAX_VALUE : depth,
      };
    });
  };
  // SVG has no depth buffer, so the far faces come first.
  const faces = [
    ...ground.flatMap(([patch, colors]) => paint(patch, colors)),
    ...tiles.flatMap((patch) => paint(patch)),
  ];
  faces.sort((a, b) => a.depth - b.depth);
  const stroke = hex(lines.slice(0, 3).map((part) => 255 * part));
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${GRAIN * width} ${GRAIN * height}">`,
    // An outline of a face's own color hides the gaps that smoothing leaves.
    `<style>path{fill:currentColor;stroke:currentColor;stroke-width:2;stroke-linejoin:round}`,
    `.cell{stroke:${stroke};stroke-opacity:${lines[3]};stroke-width:${1.5 * GRAIN}}</style>`,
    ...faces.map(
      ({ d, color, lined }) => `<path${lined ? ' class="cell"' : ""} color="${color}" d="${d}"/>`,
    ),
    "</svg>\n",
  ].join("\n");
}
