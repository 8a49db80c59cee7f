/** What is in view, as a model. */

import {
  GameWorld,
  Mesh,
  type CellId,
  type Format,
  type Library,
  type Tiles,
  type VertexId,
} from "../../module/index.js";
import { allCells } from "../cells.js";
import { pointOf, type Patch } from "./ground.js";
import { tilePatches, type Land } from "./land.js";
import type { View } from "./view.js";

/** Far less than any edge, and far more than `float` loses across the view. */
const SEAM = 1e-3;
/** The widest house. One that shows at the edge of the view may reach this far past it. */
const HOUSE = 0.75;

const keyOf = ({ q, r, index }: CellId | VertexId) => `${q},${r},${index}`;

/** Separate cells, gathered from several meshes and counted from the middle of the view. */
class Soup {
  readonly #positions: number[] = [];
  readonly #normals: number[] = [];
  readonly #colors: number[] = [];
  readonly #offsets = [0];

  constructor(readonly view: View) {}

  add({ center, mesh }: Patch, cells: readonly number[], cellColors?: Uint8Array): void {
    const { positions, normals, colors, cellOffsets, corners } = mesh;
    const shift = center.map((at, axis) => at - this.view.center[axis]);
    for (const cell of cells) {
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

  /** Only a `shaded` mesh has normals. */
  mesh(library: Library, shaded: boolean): Mesh {
    const corners = Uint32Array.from({ length: this.#positions.length / 3 }, (_, at) => at);
    const [positions, offsets] = [
      Float32Array.from(this.#positions),
      Uint32Array.from(this.#offsets),
    ];
    const mesh = Mesh.from(library, positions, corners, offsets);
    if (shaded) mesh.setNormals(Float32Array.from(this.#normals));
    mesh.setColors(Uint8Array.from(this.#colors));
    return mesh;
  }
}

/**
 * Adds the columns of blocks that show, and returns the cells under them. The others are cleared from
 * a copy of the world, so that tiles close the town where it is cut.
 */
function addTown(soup: Soup, { world }: Land, tiles: Tiles): Set<string> {
  const [{ grid }, blocks] = [world, world.blocks.filled()];
  const { layerHeight } = world.blocks;
  const feet = grid.vertexPoints(blocks.map(({ vertex }) => vertex));
  const ups = grid.ups(feet);
  const seen = blocks.filter(({ layer }, at) => {
    const [x, y, z] = feet[at].map((part, axis) => part + ups[at][axis] * layerHeight * layer);
    return soup.view.shows([x, y, z], HOUSE);
  });
  const columns = new Map(seen.map(({ vertex }) => [keyOf(vertex), vertex]));
  GameWorld.read(world.library, world.encode()).consume((copy) => {
    copy.blocks.set(
      blocks.filter(({ vertex }) => !columns.has(keyOf(vertex))),
      false,
    );
    for (const patch of tilePatches(copy, tiles, copy.blocks.chunks())) {
      patch.mesh.consume((mesh) => soup.add(patch, allCells(mesh)));
    }
  });
  return new Set([...columns.values()].flatMap((vertex) => grid.vertexCells(vertex).map(keyOf)));
}

/**
 * A file of the cells in view. Bare ground is one connected mesh; with a town, faces stay apart.
 * `ground` has the RGBA of each patch's cells.
 */
export function model(
  view: View,
  ground: readonly (readonly [Patch, Uint8Array])[],
  land: Land,
  tiles: Tiles | undefined,
  format: Format,
): Uint8Array<ArrayBuffer> {
  const soup = new Soup(view);
  const builtOn = tiles && addTown(soup, land, tiles);
  const shaded = soup.cellCount > 0;
  for (const [patch, colors] of ground) {
    const { center, mesh } = patch;
    const centers = mesh.centers();
    const wanted = (cell: number) =>
      view.shows(pointOf(center, centers, cell)) ||
      (shaded && builtOn?.has(keyOf(mesh.idOfCell(cell))));
    soup.add(patch, allCells(mesh).filter(wanted), colors);
  }
  return soup.mesh(land.world.library, shaded).consume((mesh) => {
    if (shaded) return mesh.encode(format);
    return mesh.weld(SEAM).consume((joined) => joined.encode(format, soup.cellColors));
  });
}
