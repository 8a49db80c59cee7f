import { ORIGIN, type Chunk, type Library, type Mesh, type Tiles } from "../../module/index.js";
import { messageOf, notify } from "../dom.js";
import { siteOf, takesBlocks } from "../effect.js";
import { versionOf, workAt } from "../kept.js";
import { keyOf, SHAPE, type Name, type Settings } from "../settings.js";
import { Colors } from "./colors.js";
import { reopen } from "./files.js";
import { Ground, nameOf } from "./ground.js";
import { Land, makeWorld, tilePatches, type Edit } from "./land.js";
import type { Scene } from "./scene.js";
import type { Globe, View } from "./view.js";

const INGREDIENTS: readonly Name[] = [...SHAPE, "stage", "color", "town"];

const isQuads = ({ cellOffsets }: Mesh) => cellOffsets.every((offset, cell) => offset === 4 * cell);

/** All that is made from the settings, and made again when they change. It keeps a scene in step. */
export class Place {
  readonly land: Land;
  readonly ground: Ground;
  readonly colors: Colors;
  readonly globe?: Globe;
  readonly hasBlocks: boolean;
  readonly #key: string;
  /** The chunks that have tiles. */
  #built = new Set<string>();

  constructor(
    library: Library,
    settings: Settings,
    readonly tiles: Tiles,
    readonly scene: Scene,
  ) {
    const opened = settings.file ? reopen(library, settings.file) : undefined;
    if (settings.file && !opened)
      notify("This link names a file that is not in this browser. Open it again.");
    this.land = new Land(
      opened ?? makeWorld(library, { ...settings, file: 0 }),
      settings.world === "sea",
    );
    const { grid } = this.land.world;
    const radius = grid.planetRadius;
    this.globe = radius ? { grid, radius } : undefined;
    this.ground = new Ground(grid, settings);
    this.colors = new Colors(library, settings);
    this.hasBlocks = takesBlocks(settings) && grid.region(ORIGIN, 0).consume(isQuads);
    this.#key = Place.#keyOf(settings);
    const errors = this.land.replay((workAt(siteOf(settings))?.items ?? []) as Edit[]);
    if (errors.length > 0) {
      notify(`Some of what was built here could not be built again: ${messageOf(errors[0])}`);
    }
    this.#survey();
  }

  static #keyOf(settings: Settings): string {
    return `${versionOf(settings)} ${keyOf(settings, INGREDIENTS)}`;
  }

  fits(settings: Settings): boolean {
    return this.#key === Place.#keyOf(settings);
  }

  /** Brings in the chunks round a view. Tiles stay once they are made, since they cost more. */
  stream(view: View): void {
    const { entered, left } = this.ground.stream(view.center, view.radius);
    for (const chunk of left) this.scene.ground.drop(chunk);
    this.scene.putGround(entered, this.colors);
    this.#putTiles(
      entered.map(({ chunk }) => chunk).filter((chunk) => !this.scene.tiles.has(chunk)),
    );
  }

  redraw(chunks: readonly Chunk[]): void {
    this.#survey();
    for (const chunk of chunks) this.scene.tiles.drop(chunk);
    this.scene.putGround(this.ground.refresh(chunks), this.colors);
    this.scene.recastShadows();
    this.#putTiles(chunks);
  }

  free(): void {
    for (const part of [this.ground, this.colors, this.land.world]) part.free();
    this.scene.ground.empty();
    this.scene.tiles.empty();
  }

  #survey(): void {
    this.#built = new Set(this.hasBlocks ? this.land.world.blocks.chunks().map(nameOf) : []);
  }

  #putTiles(chunks: readonly Chunk[]): void {
    const built = chunks.filter((chunk) => this.#built.has(nameOf(chunk)));
    if (built.length > 0) this.scene.putTiles(tilePatches(this.land.world, this.tiles, built));
  }
}
