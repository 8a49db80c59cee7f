/** Straight routes, for `Searcher.route`. */

import * as abi from "./abi.js";
import type { Blocks } from "./blocks.js";
import {
  ABSOLUTE,
  AXES,
  OUTCOMES,
  toPoints3,
  toXyz,
  type Outcome,
  type Place,
  type Point3,
} from "./convert.js";
import type { Handle } from "./handle.js";
import { InfiniteMap } from "./infinite-map.js";
import * as c from "./types.js";

/** The ground and the roofs that blocks make, as they are at each call. */
export interface Town {
  blocks: Blocks;
  /** The highest step up or down. Half a layer is usual. */
  stepHeight: number;
  /** The room that a floor needs above it. One layer is usual. */
  headroom: number;
  /** `false` keeps to the blocks, as in a town in the water. */
  bareGround?: boolean;
  /** The walls and costs of the ground. */
  map?: InfiniteMap;
}

/** A `PathMap`, an `InfiniteMap` or a town. */
export type Ground = Handle<"qd_path_map"> | InfiniteMap | Town;

export interface Walker {
  /** How far it keeps from walls: 0. */
  radius?: number;
  /** The most crossings of edges to try: no limit on a `PathMap`, and otherwise 250,000. */
  budget?: number;
}

/** Unless one was found, it has no points and an infinite length. */
export interface Route {
  outcome: Outcome;
  /** On the ground, with both ends. */
  points: Point3[];
  /** The points from which a link leads to the next. */
  links: readonly number[];
  length: number;
  cost: number;
}

export function findRoute(
  searcher: Handle<"qd_searcher">,
  ground: Ground,
  start: Place,
  goal: Place,
  { radius = 0, budget = 0 }: Walker,
): Route {
  const { library } = searcher;
  const [route, points, links] = [
    new c.Slot(abi.qd_route),
    new c.Slot(c.input),
    new c.Slot(c.input),
  ];
  const question = [toXyz([start]), toXyz([goal]), radius, budget, route, points, links] as const;
  if ("blocks" in ground) {
    const { blocks, map = null, stepHeight, headroom, bareGround = true } = ground;
    const town = [blocks, map, stepHeight, headroom, Number(bareGround)] as const;
    library.call(abi.qd_searcher_route_town, searcher, ...town, ...ABSOLUTE, ...question);
  } else if (ground instanceof InfiniteMap) {
    library.call(abi.qd_searcher_route_infinite, searcher, ground, ...ABSOLUTE, ...question);
  } else library.call(abi.qd_searcher_route, searcher, ground, AXES, ...question);
  const { outcome, length, cost, pointCount, linkCount } = route.value;
  return {
    outcome: OUTCOMES[outcome],
    points: toPoints3(library.read(c.array(c.f64, 3 * pointCount), points.value)),
    links: library.read(c.array(c.u32, linkCount), links.value),
    length,
    cost,
  };
}
