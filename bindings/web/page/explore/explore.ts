import { Tiles, type Chunk, type Library, type Point } from "../../module/index.js";
import { byId, enableHistory, messageOf, notify, onClick, retract } from "../dom.js";
import { hasIds } from "../effect.js";
import { keepWork, read } from "../kept.js";
import type { Part } from "../part.js";
import type { Settings } from "../settings.js";
import type { Store } from "../store.js";
import { open, save } from "./files.js";
import { markBlock, markCells, nameCells } from "./inspector.js";
import { tilePatches } from "./land.js";
import { model } from "./model.js";
import { picture } from "./picture.js";
import { Place } from "./place.js";
import { Scene } from "./scene.js";
import { Steering } from "./steering.js";
import { View } from "./view.js";

type Tool = Settings["tool"];
/** What the right button does in place of each tool. For the others, it erases. */
const OPPOSITES: Partial<Record<Tool, Tool>> = { raise: "dig", dig: "raise", look: "look" };
const HINTS: Partial<Record<Tool, string>> = {
  look: "read a cell",
  erase: "erase",
  raise: "raise the ground",
  dig: "dig",
};

/** An endless grid or a planet, to move over and build on. */
export class Explore implements Part {
  readonly keys = byId<HTMLCanvasElement>("world");
  readonly #scene = new Scene(this.keys);
  readonly #tiles: Tiles;
  #made?: Place;
  #pointer?: Point;
  #asked = false;
  #stale = true;
  #refusal = "";

  constructor(
    readonly library: Library,
    readonly store: Store,
  ) {
    this.#tiles = new Tiles(library);
    new Steering(this.keys, store, () => this.#view(), {
      hover: (pixel) => {
        this.#pointer = pixel;
        this.#askForFrame();
      },
      edit: (pixel, other) => this.#edit(pixel, other),
    });
    new ResizeObserver(() => this.show()).observe(this.keys);
    this.keys.addEventListener("webglcontextrestored", () => this.show());
    for (const format of ["svg", "obj", "glb"] as const) {
      onClick(`save-${format}`, () => this.#download(format));
    }
    onClick("save-world", () => save(`${this.#name()}.world`, this.#place().land.world.encode()));
    onClick("close-world", () => store.set({ file: 0 }));
    const chooser = byId<HTMLInputElement>("chooser");
    onClick("open-world", () => chooser.click());
    chooser.addEventListener("change", () => {
      const file = chooser.files?.[0];
      if (file) void this.#open(file).finally(() => (chooser.value = ""));
    });
  }

  show(): void {
    this.#stale = true;
    this.#askForFrame();
  }

  travel(redo: boolean): void {
    this.#changed(this.#place().land.travel(redo));
  }

  #askForFrame(): void {
    if (this.#asked) return;
    this.#asked = true;
    requestAnimationFrame(() => {
      this.#asked = false;
      if (this.store.settings.mode !== "explore") return;
      const [place, view] = [this.#place(), this.#view()];
      if (this.#stale) this.#draw(place, view);
      this.#stale = false;
      this.#inspect(place, view);
    });
  }

  #place(): Place {
    const { settings } = this.store;
    if (this.#made?.fits(settings)) return this.#made;
    this.#made?.free();
    this.#made = undefined;
    return (this.#made = new Place(this.library, settings, this.#tiles, this.#scene));
  }

  #view(): View {
    const { clientWidth, clientHeight } = this.keys;
    return new View(this.store.settings, clientWidth || 1, clientHeight || 1, this.#place().globe);
  }

  #draw(place: Place, view: View): void {
    place.stream(view);
    this.#scene.draw(view);
    enableHistory(place.land.canUndo, place.land.canRedo);
    const action = HINTS[this.store.settings.tool] ?? "build";
    const hint = `Drag to ${place.globe ? "spin" : "pan"}. Click or tap to ${action}.`;
    if (byId("hint").textContent !== hint) byId("hint").textContent = hint;
  }

  #inspect({ land, ground, hasBlocks }: Place, view: View): void {
    const [pixel, { settings }] = [this.#pointer, this.store];
    const { point, edit } = pixel ? land.aim(view.rayAt(pixel), settings.tool, hasBlocks) : {};
    const cells = point ? ground.pick(point) : [];
    nameCells(cells, hasIds(settings) ? "Cell (q, r, index)" : "Cell of one hexagon");
    if (edit && "slot" in edit) markBlock(land.ghost(edit, this.#tiles), !!edit.kind, view);
    else markCells(cells, view);
  }

  #edit(pixel: Point, other: boolean): void {
    const [{ land, hasBlocks }, { tool }] = [this.#place(), this.store.settings];
    const ray = this.#view().rayAt(pixel);
    const { edit } = land.aim(ray, other ? (OPPOSITES[tool] ?? "erase") : tool, hasBlocks);
    if (edit) this.#changed(land.apply(edit));
    else if (!hasBlocks && !OPPOSITES[tool])
      notify("Blocks stand on quads, and this grid has other cells.");
  }

  #changed(chunks: readonly Chunk[]): void {
    const place = this.#place();
    const { edits } = place.land;
    keepWork(this.store.settings, edits.length > 0 ? edits : undefined);
    place.redraw(chunks);
    this.show();
  }

  async #open(file: File): Promise<void> {
    retract(this.#refusal);
    try {
      this.store.set(await open(this.library, file));
    } catch (error) {
      notify((this.#refusal = `${file.name} cannot be opened: ${messageOf(error)}.`));
    }
  }

  /** What a download is called. */
  #name(): string {
    const { file, seed } = this.store.settings;
    return read(`name/${file}`)?.replace(/\.[^.]*$/, "") ?? `quadrille-${seed}`;
  }

  #download(format: "svg" | "obj" | "glb"): void {
    const [place, view, name] = [this.#place(), this.#view(), `${this.#name()}.${format}`];
    const [{ world }, { colors, hasBlocks }] = [place.land, place];
    place.stream(view);
    const ground = [...place.ground.patches.values()].map(
      (patch) => [patch, colors.of(patch)] as const,
    );
    if (format !== "svg") {
      return save(
        name,
        model(view, ground, place.land, hasBlocks ? this.#tiles : undefined, format),
      );
    }
    const town = tilePatches(world, this.#tiles, hasBlocks ? world.blocks.chunks() : []);
    save(name, picture(view, ground, town, colors.lines));
    for (const { mesh } of town) mesh.free();
  }
}
