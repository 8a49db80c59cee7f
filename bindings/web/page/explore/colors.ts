/** The colors of the ground. */

import { Noise, type Library, type Mesh } from "../../module/index.js";
import { blend, type Rgb } from "../cells.js";
import type { Settings } from "../settings.js";
import type { Patch } from "./ground.js";

const SEA: Rgb[] = [
  [44, 122, 160],
  [62, 152, 176],
  [104, 192, 194],
];
/** For each `QD_NOISE_` value, from its lowest ground to its highest. */
const WORLD: Rgb[][] = [
  [
    [34, 92, 142],
    [40, 108, 156],
    [54, 140, 174],
    [122, 204, 200],
  ],
  [
    [240, 226, 178],
    [228, 212, 154],
  ],
  [
    [158, 200, 108],
    [84, 152, 88],
  ],
  [
    [132, 140, 100],
    [152, 140, 126],
  ],
  [
    [226, 230, 236],
    [255, 255, 255],
  ],
];
const CHUNKS: Rgb[] = [
  [246, 232, 204],
  [168, 212, 204],
  [242, 188, 156],
];

/** A terrain has a color at each vertex. */
function cellMeans({ corners, cellOffsets, cellCount }: Mesh, colors: Uint8Array): Uint8Array {
  const means = new Uint8Array(4 * cellCount).fill(255);
  for (let cell = 0; cell < cellCount; cell++) {
    const [start, end] = [cellOffsets[cell], cellOffsets[cell + 1]];
    for (let part = 0; part < 3; part++) {
      let sum = 0;
      for (let corner = start; corner < end; corner++) sum += colors[4 * corners[corner] + part];
      means[4 * cell + part] = sum / (end - start);
    }
  }
  return means;
}

export class Colors {
  readonly #scheme: Settings["color"];
  readonly #noise: Noise;
  /** The height at which each kind of ground begins, and then 1. */
  readonly #levels: number[];

  constructor(library: Library, { seed, world, color }: Settings) {
    this.#scheme = world === "sea" ? color : "world";
    this.#noise = new Noise(library, seed, { featureSize: 8, octaves: 4, hills: 0.16 });
    this.#levels = [0, ...this.#noise.thresholds(), 1];
  }

  /** The RGBA of each cell. */
  of({ chunk, center, mesh }: Patch): Uint8Array {
    const own = mesh.colors;
    if (own) return cellMeans(mesh, own);
    const { heights, tiles } = this.#noise.sampleCells(mesh, center);
    const { cellOffsets } = mesh;
    const colors = new Uint8Array(4 * tiles.length);
    const tint = CHUNKS[(((chunk.q - chunk.r) % 3) + 3) % 3];
    tiles.forEach((tile, cell) => {
      const color = this.#scheme === "chunks" ? tint : this.#natural(tile, heights[cell]);
      // Cells differ a little, and triangles are darker, so that pairing shows.
      const triangle = cellOffsets[cell + 1] - cellOffsets[cell] === 3;
      const shade = (triangle ? 0.88 : 1) - 0.045 * ((heights[cell] * 9973) % 1);
      for (let part = 0; part < 3; part++) colors[4 * cell + part] = color[part] * shade;
      colors[4 * cell + 3] = 255;
    });
    return colors;
  }

  /** The RGBA of the lines between cells, from 0 to 1. */
  get lines(): [number, number, number, number] {
    return this.#scheme === "sea"
      ? [0.9, 1, 1, 0.36]
      : [0.08, 0.13, 0.17, this.#scheme === "world" ? 0.25 : 0.6];
  }

  free(): void {
    this.#noise.free();
  }

  #natural(tile: number, height: number): Rgb {
    if (this.#scheme === "sea") return blend(SEA, height);
    const [low, high] = [this.#levels[tile], this.#levels[tile + 1]];
    return blend(WORLD[tile], (height - low) / (high - low));
  }
}
