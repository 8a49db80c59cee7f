import { Tiles, type Format, type Library, type Point } from "../../module/index.js";
import { byId, notify, onClick } from "../dom.js";
import { keyOf, SHAPE, TOPOLOGY, type Name, type Settings } from "../settings.js";
import type { Store } from "../store.js";
import { Colors } from "./colors.js";
import { encode, save } from "./download.js";
import { inspect } from "./inspector.js";
import { Land, type Edits } from "./land.js";
import { Scene } from "./scene.js";
import { Steering } from "./steering.js";
import type { View } from "./view.js";
import { nameOf, World } from "./world.js";

/** What is made from the settings, and made again when they change. */
interface Made {
  readonly key: string;
  readonly world: World;
  readonly colors: Colors;
  readonly land: Land | undefined;
}
const INGREDIENTS: readonly Name[] = [...SHAPE, "stage", "color", "town"];

/** The endless grid, to pan over and build on. */
export class Explore {
  readonly #scene: Scene;
  readonly #steering: Steering;
  readonly #tiles: Tiles;
  /** By topology, so that what was built is still there on a return to its seed. */
  readonly #edits = new Map<string, Edits>();
  #made?: Made;
  #pointer?: Point;
  #asked = false;
  #stale = true;

  constructor(
    readonly library: Library,
    readonly store: Store,
  ) {
    const canvas = byId<HTMLCanvasElement>("world");
    this.#scene = new Scene(canvas);
    this.#tiles = new Tiles(library);
    this.#steering = new Steering(canvas, store, {
      hover: (pixel) => {
        this.#pointer = pixel;
        this.#askForFrame();
      },
      edit: (pixel, raise) => this.#edit(pixel, raise),
    });
    new ResizeObserver(() => this.show()).observe(canvas);
    canvas.addEventListener("webglcontextrestored", () => this.show());
    for (const format of ["svg", "obj", "glb"] as const) {
      onClick(`save-${format}`, () => this.#download(format));
    }
  }

  show(): void {
    this.#stale = true;
    this.#askForFrame();
  }

  #askForFrame(): void {
    if (this.#asked) return;
    this.#asked = true;
    requestAnimationFrame(() => {
      this.#asked = false;
      if (this.store.settings.mode !== "explore") return;
      const [view, made] = this.#catchUp();
      if (this.#stale) this.#scene.draw(view);
      this.#stale = false;
      this.#inspect(view, made);
    });
  }

  /** Brings the world and the scene up to date with the settings. */
  #catchUp(): [View, Made] {
    const [view, { settings }] = [this.#steering.view(), this.store];
    const key = keyOf(settings, INGREDIENTS);
    const made = this.#made?.key === key ? this.#made : this.#make(key, settings);
    const { entered, left } = made.world.stream(view.center, view.radius);
    for (const chunk of left) this.#scene.ground.drop(chunk);
    this.#scene.putGround(entered, made.colors);
    return [view, made];
  }

  #make(key: string, settings: Settings): Made {
    for (const part of [this.#made?.world, this.#made?.colors, this.#made?.land]) part?.free();
    this.#scene.ground.empty();
    this.#scene.tiles.empty();
    const world = new World(this.library, settings);
    const colors = new Colors(this.library, settings.seed, settings.color);
    const edits = this.#edits.get(keyOf(settings, TOPOLOGY)) ?? [];
    this.#edits.set(keyOf(settings, TOPOLOGY), edits);
    const town = settings.town === "on";
    const land = world.hasQuads ? new Land(world.grid, this.#tiles, town, edits) : undefined;
    this.#scene.putTiles(land?.meshes(() => true) ?? []);
    return (this.#made = { key, world, colors, land });
  }

  #inspect(view: View, { world, land }: Made): void {
    const pixel = this.#pointer;
    const point = pixel && (land?.pointOn(view.rayAt(pixel)) ?? view.groundAt(pixel));
    const cells = point ? world.pick([point[0], point[1]]) : [];
    const kind = world.hasQuads ? "Cell (q, r, index)" : "Cell of one hexagon";
    inspect(cells, kind, (corner) => view.pixelOf(corner, point?.[2]));
  }

  #edit(pixel: Point, raise: boolean): void {
    const [view, { land }] = this.#catchUp();
    if (!land) return notify("Tiles stand on quads. Go on to Quads or Relaxed to raise land.");
    const changed = land.edit(view.rayAt(pixel), raise);
    const names = new Set(changed.map(nameOf));
    for (const chunk of changed) this.#scene.tiles.drop(chunk);
    this.#scene.putTiles(land.meshes((chunk) => names.has(nameOf(chunk))));
    this.show();
  }

  #download(format: Format): void {
    const [view, { world, colors, land }] = this.#catchUp();
    const ground = [...world.patches.values()].map((patch) => [patch, colors.of(patch)] as const);
    const tiles = land?.meshes((chunk) => world.patches.has(nameOf(chunk))) ?? [];
    try {
      const bytes = encode(this.library, { view, ground, tiles }, format);
      save(`quadrille-${world.grid.seed}.${format}`, bytes);
    } finally {
      for (const { mesh } of tiles) mesh.free();
    }
  }
}
