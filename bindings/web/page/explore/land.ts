import { BLOCK_KINDS, Blocks, GameWorld, ORIGIN } from "../../module/index.js";
import type {
  Block,
  BlockHit,
  BlockKind,
  Chunk,
  Library,
  Point3,
  Ray,
  Tiles,
} from "../../module/index.js";
import { takesBlocks } from "../effect.js";
import { DEFAULTS, type Settings } from "../settings.js";
import { makeGrid } from "./grids.js";
import { nameOf, type Patch } from "./ground.js";

const LAYER_HEIGHT = 0.22;
const TOWN = { layers: 8, layersOnHills: 5, radius: 1, radiusOnPlanet: 2 };
const BRUSH = { radius: 0.9, rise: 0.16 };

const FLAT: readonly number[] = [BLOCK_KINDS.road, BLOCK_KINDS.field];

interface BlockEdit {
  slot: Block;
  kind: BlockKind | false;
}

/** One click of the user's. It holds for any grid with the same ids, with or without the town. */
export type Edit = BlockEdit | { center: Point3; rise: number };

/** A world as the settings make it, before any edit. */
export function makeWorld(library: Library, settings: Settings): GameWorld {
  const world = makeGrid(library, settings).consume((grid) => GameWorld.on(grid, LAYER_HEIGHT));
  const { grid, blocks } = world;
  if (settings.town === "off" || !takesBlocks(settings)) return world;
  const [center] = grid.planetRadius
    ? grid.chunksAt([grid.pointAtDegrees(DEFAULTS.latitude, DEFAULTS.longitude)])
    : [ORIGIN];
  const layers = settings.world === "sea" ? TOWN.layers : TOWN.layersOnHills;
  const radius = grid.planetRadius ? TOWN.radiusOnPlanet : TOWN.radius;
  blocks.growTown(settings.seed, layers, center, radius);
  blocks.furnishTown(settings.seed, center, radius);
  return world;
}

/** The tiles of some chunks, each counted from its center. */
export function tilePatches(
  world: Pick<GameWorld, "grid" | "blocks">,
  tiles: Tiles,
  chunks: readonly Chunk[],
): Patch[] {
  return world.grid.chunkPoints(chunks).map((center, at) => ({
    chunk: chunks[at],
    center,
    mesh: world.blocks.meshChunk(tiles, chunks[at]),
  }));
}

/** A world, and the user's edits to it in their order. */
export class Land {
  readonly edits: Edit[] = [];
  /** Edits that could not be made again. They are kept, since another visit may make them. */
  readonly #unmade = new Set<Edit>();
  /** For each step that the world can undo, the number of edits before it. */
  readonly #steps: number[] = [];
  #undone: Edit[][] = [];

  /** With `allSea`, the world has no terrain, and its ground stands for water. */
  constructor(
    readonly world: GameWorld,
    readonly allSea: boolean,
  ) {
    // The user did not build the grown town, and so cannot undo it.
    world.commit();
    world.setUndoLimit(0);
    world.setUndoLimit(1e6);
  }

  get canUndo(): boolean {
    return this.#steps.length > 0;
  }

  get canRedo(): boolean {
    return this.#undone.length > 0;
  }

  /** Where a ray lands, and what a tool would do there. */
  aim(ray: Ray, tool: Settings["tool"], hasBlocks: boolean): { point?: Point3; edit?: Edit } {
    const hit = hasBlocks ? this.world.blocks.raycast(ray) : undefined;
    const point = (hit ?? this.world.grid.raycast(ray))?.point as Point3 | undefined;
    if (!point || tool === "look") return { point };
    if (tool === "raise" || tool === "dig") {
      return { point, edit: { center: point, rise: tool === "dig" ? -BRUSH.rise : BRUSH.rise } };
    }
    if (tool === "erase") return { point, edit: hit?.block && { slot: hit.block, kind: false } };
    return { point, edit: hit && this.#building(hit, tool) };
  }

  /** A block takes the place of a road or a field. In the water, those need a quay first. */
  #building({ block, empty }: BlockHit, kind: BlockKind): BlockEdit | undefined {
    const [{ blocks, grid }, number] = [this.world, BLOCK_KINDS[kind]];
    const [present] = block ? blocks.kinds([block]) : [0];
    const slot = FLAT.includes(present) ? block : empty;
    if (!slot || (slot === block && present === number)) return undefined;
    const afloat = slot.layer === 0 && (this.allSea || grid.vertexHeights([slot.vertex])[0] < 0);
    return { slot, kind: afloat && FLAT.includes(number) ? "house" : kind };
  }

  /** Makes an edit, and returns the chunks to draw again. */
  apply(edit: Edit): readonly Chunk[] {
    const { world } = this;
    const changed =
      "slot" in edit
        ? world.blocks.set([edit.slot], edit.kind).map(({ cell }) => cell)
        : world.sculpt(edit.center, BRUSH.radius, "raise", edit.rise);
    world.commit();
    if (changed.length > 0) this.#steps.push(this.edits.length);
    this.edits.push(edit);
    this.#undone = [];
    return [...new Map(changed.map((chunk) => [nameOf(chunk), chunk])).values()];
  }

  /** Makes the edits of an earlier visit, and returns the errors of those that fail. */
  replay(edits: readonly Edit[]): unknown[] {
    const errors: unknown[] = [];
    for (const edit of edits) {
      try {
        this.apply(edit);
      } catch (error) {
        errors.push(error);
        this.edits.push(edit);
        this.#unmade.add(edit);
      }
    }
    return errors;
  }

  /** Undoes or redoes a step if there is one, and returns the chunks to draw again. */
  travel(redo: boolean): readonly Chunk[] {
    if (!(redo ? this.canRedo : this.canUndo)) return [];
    if (redo) {
      this.#steps.push(this.edits.length);
      this.edits.push(...(this.#undone.pop() ?? []));
    } else {
      const step = this.edits.splice(this.#steps.pop() ?? 0);
      this.#undone.push(step.filter((edit) => !this.#unmade.has(edit)));
      this.edits.push(...step.filter((edit) => this.#unmade.has(edit)));
    }
    return (redo ? this.world.redo() : this.world.undo()) ?? [];
  }

  /** The tiles of one block by itself, to show where it is or would be. */
  ghost({ slot, kind }: BlockEdit, tiles: Tiles): Patch[] {
    const { grid } = this.world;
    return new Blocks(grid, this.world.blocks.layerHeight).consume((blocks) => {
      blocks.set([slot], kind || this.world.blocks.kinds([slot])[0]);
      return tilePatches({ grid, blocks }, tiles, blocks.chunks());
    });
  }
}
