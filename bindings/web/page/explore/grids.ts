/** From the settings to a grid. */

import {
  Grid,
  OrganicGrid,
  PatternGrid,
  Planet,
  VoronoiGrid,
  type Library,
} from "../../module/index.js";
import { organicOptions, type Settings } from "../settings.js";

const PLANET = { frequency: 2, mostSweeps: 32 };
const HILLS = { height: 2.4, noise: { featureSize: 9, roughness: 0.42, water: 0.33, hills: 0.16 } };
const CONTINENTS = {
  height: 1.1,
  noise: { featureSize: 2.8, octaves: 4, roughness: 0.4, water: 0.36, hills: 0.12, snow: 0.03 },
};

export function organicGrid(library: Library, settings: Settings): OrganicGrid {
  const options = organicOptions(settings);
  if (settings.stage !== "relaxed") options.relaxation = "none";
  return new OrganicGrid(library, settings.seed, options);
}

/** Each has cells of about the organic grid's area. */
const TILINGS: Record<Settings["tiling"], (library: Library, settings: Settings) => Grid> = {
  organic: organicGrid,
  square: (library) => Grid.endless(library, "square", 0.23),
  hex: (library) => Grid.endless(library, "pointyHex", 0.15),
  triangle: (library) => Grid.endless(library, "triangle", 0.35),
  cairo: (library) => new PatternGrid(library, "cairo", 0.19),
  trihex: (library) => new PatternGrid(library, "trihex", 0.22),
  rhombille: (library) => new PatternGrid(library, "rhombille", 0.25),
  snub: (library) => new PatternGrid(library, "snubSquare", 0.29),
  voronoi: (library, { seed }) => new VoronoiGrid(library, seed, { spacing: 0.25 }),
};

export function makeGrid(library: Library, settings: Settings): Grid {
  const { world, tiling, seed, sweeps } = settings;
  const lifted = (grid: Grid, { height, noise }: typeof HILLS) =>
    grid.consume(() => grid.withNoise(seed, height, noise));
  if (world === "planet") {
    const options = {
      ...organicOptions(settings),
      iterations: Math.min(sweeps, PLANET.mostSweeps),
    };
    return lifted(new Planet(library, seed, PLANET.frequency, options), CONTINENTS);
  }
  const flat = TILINGS[tiling](library, settings);
  return world === "hills" ? lifted(flat, HILLS) : flat;
}
