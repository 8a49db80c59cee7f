import * as abi from "./abi.js";
import { AXES, code, toXyz, type Point } from "./convert.js";
import { Handle } from "./handle.js";
import type { Library } from "./library.js";
import * as c from "./types.js";

const SPACINGS = { half: abi.QD_SPACING_HALF, full: abi.QD_SPACING_FULL };

export interface PlacementOptions {
  /** How near two towers may stand: "half", the default, lets their squares overlap. */
  spacing?: keyof typeof SPACINGS;
  /** Measures to paths and bounds from a tower's whole square instead of its center. */
  wholeSquare?: boolean;
  /** Two opposite corners of where towers may stand. */
  bounds?: readonly [Point, Point];
}

/** Whether a spot is legal, and if not, what is in the way. */
export type Verdict =
  | { reason: "legal" }
  | { reason: "tower"; tower: bigint }
  | { reason: "path"; path: number; segment: number }
  | { reason: "bounds" };

/** Towers, paths, and the rules of where a tower may stand. A tower is named by a bigint. */
export class Placement extends Handle<"qd_placement"> {
  constructor(library: Library, towerSize: number, options: PlacementOptions = {}) {
    const { spacing, wholeSquare, bounds } = options;
    const rules = library.options(abi.qd_placement_options, abi.qd_placement_defaults, {
      spacing: spacing && code(SPACINGS, spacing, "spacing"),
      wholeSquare: wholeSquare === undefined ? undefined : Number(wholeSquare),
    });
    const corners = bounds ? toXyz([bounds[0], bounds[1]]) : null;
    const address = library.make(abi.qd_placement_new, towerSize, rules, AXES, corners);
    super(library, address, abi.qd_placement_free);
  }

  /** Adds a polyline that towers must stay further than `radius` from, and returns its number. */
  addPath(points: readonly Point[], radius: number): number {
    const path = [AXES, toXyz(points), points.length, radius] as const;
    return this.library.answer(c.u32, abi.qd_placement_add_path, this, ...path);
  }

  /** Adds a tower, without checking that its spot is legal. */
  addTower(center: Point): bigint {
    const tower = [AXES, toXyz([center]), null, 1] as const;
    return this.library.answer(c.u64, abi.qd_placement_add_towers, this, ...tower);
  }

  moveTower(tower: bigint, center: Point): void {
    this.library.call(abi.qd_placement_move_tower, this, tower, AXES, toXyz([center]));
  }

  removeTower(tower: bigint): void {
    this.library.call(abi.qd_placement_remove_tower, this, tower);
  }

  /** A verdict for each spot. `moving` is the tower being moved, which does not block itself. */
  check(spots: readonly Point[], moving = 0n): Verdict[] {
    const question = [0, moving, AXES, toXyz(spots), spots.length] as const;
    return this.library
      .answer(c.array(abi.qd_verdict, spots.length), abi.qd_placement_check, this, ...question)
      .map(({ reason, tower, path, segment }) => {
        if (reason === abi.QD_VERDICT_TOWER) return { reason: "tower", tower };
        if (reason === abi.QD_VERDICT_PATH) return { reason: "path", path, segment };
        return { reason: reason === abi.QD_VERDICT_LEGAL ? "legal" : "bounds" };
      });
  }

  /** The nearest legal spot with `clearance` to spare, if there is one within `maxDistance`. */
  snap(cursor: Point, clearance: number, maxDistance: number, moving = 0n): Point | undefined {
    const spot = new Float64Array(3);
    const question = [0, moving, AXES, toXyz([cursor]), clearance, maxDistance, spot] as const;
    const found = this.library.answer(c.u32, abi.qd_placement_snap, this, ...question);
    return found ? [spot[0], spot[1]] : undefined;
  }
}
