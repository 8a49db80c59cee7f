/** Which settings have an effect, given the others. */

import { format, TOPOLOGY, type Name, type Settings } from "./settings.js";

const SCULPTING: readonly string[] = ["raise", "dig"];
const QUADS: readonly Settings["tiling"][] = ["organic", "square", "rhombille"];

/** Only the flat organic grid has stages, and a planet has only the organic grid. */
function narrowed(settings: Settings): Settings {
  const tiling = settings.world === "planet" ? "organic" : settings.tiling;
  const staged = !settings.file && settings.world === "sea" && tiling === "organic";
  return { ...settings, tiling, stage: staged ? settings.stage : "relaxed" };
}

/** Before there are quads, each chunk is a hexagon by itself, and its cells have no ids. */
export function hasIds({ stage }: Settings): boolean {
  return stage === "quads" || stage === "relaxed";
}

/** Blocks stand on quads. What a file holds is for the library to say. */
export function takesBlocks(settings: Settings): boolean {
  return settings.file > 0 || (hasIds(settings) && QUADS.includes(settings.tiling));
}

/** Whether the control of a setting changes anything. A tool is asked about by its `value`. */
export function matters(chosen: Settings, name: string, value: string): boolean {
  const settings = narrowed(chosen);
  const { mode, file, world, tiling, stage, relax } = settings;
  if (mode === "defend") return name !== "sweeps" || relax !== "none";
  const organic = !file && tiling === "organic";
  switch (name) {
    case "world":
    case "seed":
      return !file;
    case "tiling":
      return !file && world !== "planet";
    case "stage":
      return organic && world === "sea";
    case "pairing":
    case "variety":
      return organic && stage !== "triangles";
    case "relax":
      return organic && stage === "relaxed";
    case "sweeps":
      return organic && stage === "relaxed" && relax !== "none";
    case "color":
      return world === "sea";
    case "tilt":
      return world !== "planet";
    case "town":
      return !file && takesBlocks(settings);
    case "tool":
      return (
        value === "look" || (SCULPTING.includes(value) ? world !== "sea" : takesBlocks(settings))
      );
    default:
      return true;
  }
}

/** The settings, with what cannot be had replaced by what can. */
export function effective(chosen: Settings): Settings {
  const tool = matters(chosen, "tool", chosen.tool) ? chosen.tool : "look";
  return { ...narrowed(chosen), tool };
}

/** What is built is kept under this name. Settings that give the same ids give the same name. */
export function siteOf(settings: Settings): string {
  const { mode, game, grid, file, tiling } = settings;
  const names = (): Name[] => {
    if (mode === "explore" && file) return ["file"];
    if (mode === "explore")
      return ["world", "tiling", ...(tiling === "organic" ? TOPOLOGY : ["seed" as const])];
    if (game === "towers") return ["mode"];
    return ["mode", "game", "grid", ...(grid === "organic" ? TOPOLOGY : [])];
  };
  return format(settings, names());
}
