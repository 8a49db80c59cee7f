import * as abi from "./abi.js";
import { AXES, toPoints3, toXyz, type Place, type Point3 } from "./convert.js";
import { Handle } from "./handle.js";
import type { PathMap } from "./path.js";
import * as c from "./types.js";

/** Its `state` is a `QD_UNIT_` constant. Set `position` and `speed`; the rest may start as 0. */
export type Unit = c.Value<typeof abi.qd_unit>;

/** A flow field with a direction at every point. It follows the changes of its map, which must outlive it. */
export class Crowd extends Handle<"qd_crowd"> {
  /** Units pass the corners of walls about `margin` away. */
  constructor(
    readonly map: PathMap,
    goals: readonly number[],
    margin = 0,
  ) {
    const address = map.library.make(
      abi.qd_crowd_new,
      map,
      c.list(c.u32, goals),
      goals.length,
      margin,
    );
    super(map.library, address, abi.qd_crowd_free);
  }

  setGoals(goals: readonly number[]): void {
    this.library.call(abi.qd_crowd_set_goals, this, this.map, c.list(c.u32, goals), goals.length);
  }

  /** The unit vector in which to walk from each point, or zero where there is no way to go. */
  directions(points: readonly Place[]): Point3[] {
    const [xyz, ways] = [Float32Array.from(toXyz(points)), new Float32Array(3 * points.length)];
    this.library.call(abi.qd_crowd_directions, this, this.map, AXES, xyz, points.length, ways);
    return toPoints3(ways);
  }

  /** The units after they have walked for some time. None enters a wall. */
  advance(units: readonly Unit[], seconds: number): readonly Unit[] {
    const list = c.list(abi.qd_unit, units);
    this.library.call(abi.qd_crowd_advance, this, this.map, AXES, list, units.length, seconds);
    return list.value;
  }

  /** The units after each is pushed by its offset, sliding along walls. */
  push(units: readonly Unit[], offsets: readonly Place[]): readonly Unit[] {
    const xyz = new c.Slot(c.array(c.f32, 3 * units.length), [...toXyz(offsets)]);
    const list = c.list(abi.qd_unit, units);
    this.library.call(abi.qd_crowd_push, this, this.map, AXES, list, units.length, xyz);
    return list.value;
  }
}
