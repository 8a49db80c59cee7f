/** Loads the library, and shows the part of the playground that the settings ask for. */

import { Library } from "../module/index.js";
import { Board } from "./defend/board.js";
import { Towers } from "./defend/towers.js";
import { Walls } from "./defend/walls.js";
import { byId, notify, onClick } from "./dom.js";
import { Explore } from "./explore/explore.js";
import type { Settings } from "./settings.js";
import { Store } from "./store.js";

function report(error: unknown): void {
  notify(error instanceof Error ? error.message : String(error));
}
addEventListener("error", (event) => report(event.error ?? event.message));

const library = await Library.load(fetch("quadrille.wasm"));
const store = new Store(show);
const board = new Board();

// Each part is made when it is first shown, so Defend works where WebGL does not.
const makers = {
  explore: () => new Explore(library, store),
  towers: () => new Towers(library, board),
  walls: () => new Walls(library, board),
};
const parts: Partial<Record<keyof typeof makers, { show(settings: Settings): void }>> = {};
let shown = "";

function show(settings: Settings): void {
  const { mode, game, grid } = settings;
  const part = mode === "explore" ? mode : game;
  const words = [mode, part, `${grid}-${part}`];
  if (shown !== words.join()) {
    shown = words.join();
    for (const element of document.querySelectorAll<HTMLElement>("[data-shown]")) {
      const wanted = element.dataset.shown?.split(" ").some((word) => words.includes(word));
      element.toggleAttribute("hidden", !wanted);
    }
  }
  (parts[part] ??= makers[part]()).show(settings);
}

onClick("dismiss", () => notify(""));
onClick("shuffle", () => store.set({ seed: BigInt(Math.floor(Math.random() * 1e6)) }));
onClick("drawer", () => {
  const drawer = byId("drawer");
  drawer.ariaExpanded = String(drawer.ariaExpanded !== "true");
});
store.readAddress();
