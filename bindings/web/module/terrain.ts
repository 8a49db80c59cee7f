/** The sea and the look of a terrain. */

import * as abi from "./abi.js";
import type { Library } from "./library.js";
import * as c from "./types.js";

/** Each that is left out has its default. */
export interface TerrainOptions {
  /** The height of the sea, or null for none. By default it is 0 in noise, and otherwise none. */
  seaLevel?: number | null;
  /** The distance over which UVs repeat: 1. */
  textureSize?: number;
  /** An RGBA color, in bytes, at each of some rising heights. The ground blends between them. */
  colors?: readonly (readonly [number, readonly [number, number, number, number]])[];
}

/** Lends `work` the options as a `qd_terrain_options`. */
export function withTerrainOptions<T>(
  library: Library,
  { seaLevel, colors = [], ...plain }: TerrainOptions,
  work: (raw: c.Memory) => T,
): T {
  const unstated = seaLevel === null ? abi.QD_SEA_NONE : abi.QD_SEA_USUAL;
  const sea = typeof seaLevel === "number" ? abi.QD_SEA_AT_LEVEL : unstated;
  // One block holds the heights, and after them the colors.
  const [colorCount, rgba] = [colors.length, c.array(c.u8, 4)];
  const block = new DataView(new ArrayBuffer(8 * colorCount));
  colors.forEach(([height, color], at) => {
    c.f32.write(block, 4 * at, height, "height");
    rgba.write(block, 4 * (colorCount + at), color, "color");
  });
  return library.withCopy(block, (start) => {
    const stops = { colorHeights: start, colors: start + 4 * colorCount, colorCount };
    const changes = { ...plain, ...stops, sea, seaLevel: seaLevel ?? 0 };
    return work(library.options(abi.qd_terrain_options, abi.qd_terrain_defaults, changes));
  });
}
