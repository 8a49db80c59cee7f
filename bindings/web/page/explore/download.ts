/** Saving what is in view. */

import { Mesh, type Format, type Library, type Point } from "../../module/index.js";
import { allCells } from "../cells.js";
import type { View } from "./view.js";
import type { Patch } from "./world.js";

/** Far less than any edge, and far more than `float` loses across the view. */
const SEAM = 1e-3;

/** Separate cells, gathered from several meshes and counted from the middle of the view. */
class Soup {
  readonly #positions: number[] = [];
  readonly #normals: number[] = [];
  readonly #colors: number[] = [];
  readonly #offsets = [0];

  constructor(readonly view: View) {}

  /** Adds the cells of a patch whose centers are in view. */
  add({ center, mesh }: Patch, cellColors?: Uint8Array): void {
    const [centers, cells] = [mesh.centers(), allCells(mesh)];
    const { positions, normals, colors, cellOffsets, corners } = mesh;
    const shift = [center[0] - this.view.center[0], center[1] - this.view.center[1], 0];
    for (const cell of cells) {
      const middle: Point = [center[0] + centers[3 * cell], center[1] + centers[3 * cell + 1]];
      if (!this.view.shows(middle)) continue;
      for (const vertex of corners.subarray(cellOffsets[cell], cellOffsets[cell + 1])) {
        for (let axis = 0; axis < 3; axis++) {
          this.#positions.push(positions[3 * vertex + axis] + shift[axis]);
          this.#normals.push(normals ? normals[3 * vertex + axis] : Number(axis === 2));
        }
        for (let part = 0; part < 4; part++) {
          this.#colors.push(cellColors?.[4 * cell + part] ?? colors?.[4 * vertex + part] ?? 255);
        }
      }
      this.#offsets.push(this.#positions.length / 3);
    }
  }

  get cellCount(): number {
    return this.#offsets.length - 1;
  }

  /** The RGBA of each cell's first corner. */
  get cellColors(): Uint8Array {
    const color = (corner: number) => this.#colors.slice(4 * corner, 4 * corner + 4);
    return Uint8Array.from(this.#offsets.slice(0, -1).flatMap(color));
  }

  /** Only a `shaded` mesh has normals and colors. */
  mesh(library: Library, shaded: boolean): Mesh {
    const corners = Uint32Array.from({ length: this.#positions.length / 3 }, (_, at) => at);
    const [positions, offsets] = [
      Float32Array.from(this.#positions),
      Uint32Array.from(this.#offsets),
    ];
    const mesh = Mesh.from(library, positions, corners, offsets);
    if (shaded) {
      mesh.setNormals(Float32Array.from(this.#normals));
      mesh.setColors(Uint8Array.from(this.#colors));
    }
    return mesh;
  }
}

export interface Sight {
  readonly view: View;
  /** Each with the RGBA of its cells. */
  readonly ground: readonly (readonly [Patch, Uint8Array])[];
  readonly tiles: readonly Patch[];
}

/** A file of the cells in view. Bare ground is one connected mesh; with tiles, faces stay apart. */
export function encode(library: Library, sight: Sight, format: Format): Uint8Array<ArrayBuffer> {
  const soup = new Soup(sight.view);
  for (const patch of sight.tiles) soup.add(patch);
  const shaded = soup.cellCount > 0;
  for (const [patch, colors] of sight.ground) soup.add(patch, colors);
  return soup.mesh(library, shaded).consume((mesh) => {
    if (shaded) return mesh.encode(format);
    return mesh.weld(SEAM).consume((joined) => joined.encode(format, soup.cellColors));
  });
}

export function save(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The browser reads the address some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
