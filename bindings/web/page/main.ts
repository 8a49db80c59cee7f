/** Loads the library, and shows the part of the playground that the settings ask for. */

import type { Library } from "../module/index.js";
import { Board } from "./defend/board.js";
import { Towers } from "./defend/towers.js";
import { Walls } from "./defend/walls.js";
import { byId, messageOf, notify, onClick } from "./dom.js";
import { Explore } from "./explore/explore.js";
import { changes } from "./kept.js";
import { routeKeys } from "./keys.js";
import { load } from "./load.js";
import type { Part } from "./part.js";
import type { Settings } from "./settings.js";
import { Shelf } from "./shelf.js";
import { Store } from "./store.js";

let shownWords = "";

/** Shows the elements whose `data-shown` has one of these words, and hides the others. */
function showOnly(words: string[]): void {
  if (shownWords === (shownWords = words.join())) return;
  for (const element of document.querySelectorAll<HTMLElement>("[data-shown]")) {
    const wanted = element.dataset.shown?.split(" ").some((word) => words.includes(word));
    element.toggleAttribute("hidden", !wanted);
  }
}

function start(library: Library): void {
  const store = new Store(show);
  const [shelf, board] = [new Shelf(store), new Board()];
  // Each part is made when it is first shown, so Defend works where WebGL does not.
  const makers = {
    explore: () => new Explore(library, store),
    towers: () => new Towers(library, board),
    walls: () => new Walls(library, board),
  };
  const parts: Partial<Record<keyof typeof makers, Part>> = {};
  let part: Part | undefined;

  function show(settings: Settings): void {
    const { mode, game, grid, world, file } = settings;
    const name = mode === "explore" ? mode : game;
    showOnly([mode, name, `${grid}-${name}`, `${world}-${name}`, file ? `file-${name}` : ""]);
    shelf.show(settings);
    part = undefined;
    (part = parts[name] ??= makers[name]()).show(settings);
  }

  addEventListener("error", (event) => {
    const broken = "The library has failed. Reload the page: what you built is kept.\n";
    notify((library.dead ? broken : "") + messageOf(event.error ?? event.message));
  });
  changes.addEventListener("elsewhere", () => show(store.settings));
  routeKeys(() => part);
  for (const button of document.querySelectorAll(".undo, .redo")) {
    button.addEventListener("click", () => part?.travel(button.matches(".redo")));
  }
  onClick("dismiss", () => notify(""));
  onClick("shuffle", () => store.set({ seed: BigInt(Math.floor(Math.random() * 1e6)) }));
  onClick("drawer", () => {
    const drawer = byId("drawer");
    drawer.ariaExpanded = String(drawer.ariaExpanded !== "true");
  });
  [byId("loading").hidden, byId("app").hidden] = [true, false];
  store.readAddress();
}

const library = await load().catch((error: unknown) => {
  byId("loading-state").textContent = "The playground could not start.";
  byId("loading-reason").textContent = `${messageOf(error)} Reload the page to try again.`;
  byId("loading-bar").remove();
});
if (library) start(library);
