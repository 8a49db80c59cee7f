/** quadrille in WebAssembly, for browsers and Node.js. docs/web.md is its manual. */

export * as abi from "./abi.js";
export { QD_NONE as NONE } from "./abi.js";
export * from "./blocks.js";
export type { Between, Slopes } from "./cell-map.js";
export { ORIGIN } from "./convert.js";
export type {
  CellId,
  Chunk,
  Edge,
  Outcome,
  Place,
  Point,
  Point3,
  Seed,
  Tiling,
  VertexId,
} from "./convert.js";
export * from "./coords.js";
export * from "./crowd.js";
export * from "./grid.js";
export * from "./handle.js";
export * from "./infinite-map.js";
export * from "./layer.js";
export * from "./library.js";
export * from "./mesh.js";
export * from "./noise.js";
export * from "./organic.js";
export * from "./path.js";
export * from "./placement.js";
export * from "./regular.js";
export type { Ground, Route, Town, Walker } from "./route.js";
export * from "./sight.js";
export * from "./streamer.js";
export * from "./tilings.js";
export type { TerrainOptions } from "./terrain.js";
export * as c from "./types.js";
export * from "./world.js";
