/** From JavaScript's names and numbers to the ABI's. */

import * as abi from "./abi.js";
import { list, type Layout, type Memory, type Value } from "./types.js";

export type Chunk = Value<typeof abi.qd_chunk>;
/** Never set: it keeps the kinds of id apart for the type checker. */
declare const kind: unique symbol;
/** The lasting name of a cell. Its `index` is its number in its chunk, and no index into a mesh. */
export type CellId = Value<typeof abi.qd_cell> & { readonly [kind]?: "cell" };
/** The lasting name of a vertex. */
export type VertexId = Value<typeof abi.qd_vertex> & { readonly [kind]?: "vertex" };
/** An edge, as one of its cells sees it. Side `k` starts at the cell's corner `k`. */
export interface Edge {
  cell: CellId;
  side: number;
}
/** A point on the ground: x and y. */
export type Point = readonly [number, number];
/** A point in space: x, y and z. */
export type Point3 = readonly [number, number, number];
/** Either kind of point. One on the ground has a z of 0, so a planet needs the other. */
export type Place = Point | Point3;
export type Seed = bigint | number;

/** The core's axes, which the classes use throughout: the ground is XY, and +Z is up. */
export const AXES = abi.QD_AXES_CORE;
/** The axes and origin chunk that make points absolute. */
export const ABSOLUTE = [AXES, 0, 0] as const;
export const ORIGIN: Chunk = { q: 0, r: 0 };

/** In the order of the `QD_OUTCOME_` constants. */
export const OUTCOMES = ["found", "unreachable", "outOfBudget"] as const;
export type Outcome = (typeof OUTCOMES)[number];

const TILINGS = {
  triangle: abi.QD_TILING_TRIANGLE,
  square: abi.QD_TILING_SQUARE,
  pointyHex: abi.QD_TILING_POINTY_HEX,
  flatHex: abi.QD_TILING_FLAT_HEX,
};
export type Tiling = keyof typeof TILINGS;

export function toTiling(tiling: Tiling): number {
  return code(TILINGS, tiling, "tiling");
}

export function toSeed(seed: Seed): bigint {
  if (typeof seed === "number" && !Number.isSafeInteger(seed)) {
    throw new RangeError(`seed is ${seed}; it must be a whole number below 2^53, or a bigint`);
  }
  return BigInt(seed);
}

/** The constant that `key` names in `table`. */
export function code<K extends string>(table: Record<K, number>, key: K, name: string): number {
  if (Object.hasOwn(table, key)) return table[key];
  throw new RangeError(`${name} is "${key}"; it must be one of ${Object.keys(table).join(", ")}`);
}

/** How many items of `width` numbers an array holds. */
export function itemCount(numbers: ArrayLike<number>, width: number, name: string): number {
  if (numbers.length % width === 0) return numbers.length / width;
  throw new RangeError(`${name} has ${numbers.length} numbers; it needs ${width} for each item`);
}

/** An array for a call to read, and then its length. */
export function counted<T>(item: Layout<T>, values: readonly T[]): [Memory, number] {
  return [list(item, values), values.length];
}

export function toXyz(points: readonly Place[]): Float64Array {
  const xyz = new Float64Array(3 * points.length);
  points.forEach(([x, y, z = 0], index) => xyz.set([x, y, z], 3 * index));
  return xyz;
}

export function toPoints(xyz: ArrayLike<number>): Point[] {
  return Array.from({ length: xyz.length / 3 }, (_, at) => [xyz[3 * at], xyz[3 * at + 1]]);
}

export function toPoints3(xyz: ArrayLike<number>): Point3[] {
  return toPoints(xyz).map(([x, y], at) => [x, y, xyz[3 * at + 2]]);
}

/** Text as C takes it: UTF-8, and then a zero. */
export function toText(text: string, name: string): Uint8Array {
  if (text.includes("\0")) throw new RangeError(`${name} holds a zero, which would end it`);
  return new TextEncoder().encode(`${text}\0`);
}
