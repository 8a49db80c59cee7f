/** What can be set, and how it is written in the address. */

import type { OrganicOptions } from "../module/index.js";

interface Field<T> {
  readonly initial: T;
  /** What a value must be, to end "it must be …". */
  readonly rule: string;
  parse(text: string): T | undefined;
}

function oneOf<const T extends string>(...names: T[]): Field<T> {
  return {
    initial: names[0],
    rule: `one of ${names.join(", ")}`,
    parse: (text) => names.find((name) => name === text.toLowerCase()),
  };
}

function between(least: number, most: number, initial: number, whole = false): Field<number> {
  return {
    initial,
    rule: `a ${whole ? "whole " : ""}number from ${least} to ${most}`,
    parse(text) {
      const value = text ? Number(text) : NaN;
      return value >= least && value <= most && (!whole || value % 1 === 0) ? value : undefined;
    },
  };
}

const seed: Field<bigint> = {
  initial: 7n,
  rule: `a whole number from 0 to ${2n ** 64n - 1n}`,
  parse: (text) => (/^\d{1,20}$/.test(text) && BigInt(text) < 2n ** 64n ? BigInt(text) : undefined),
};

/** How far the view may go from the origin. */
export const REACH = 1e9;
/** The least and the most ground across the view's shorter side. */
export const SPANS = [1, 64] as const;

const FIELDS = {
  mode: oneOf("explore", "defend"),
  world: oneOf("sea", "hills", "planet"),
  tiling: oneOf(
    "organic",
    "square",
    "hex",
    "triangle",
    "cairo",
    "trihex",
    "rhombille",
    "snub",
    "voronoi",
  ),
  file: between(0, Number.MAX_SAFE_INTEGER, 0, true),
  seed,
  pairing: oneOf("balanced", "random"),
  relax: oneOf("square", "laplacian", "none"),
  sweeps: between(0, 64, 12, true),
  variety: between(0, 1, 0),
  stage: oneOf("relaxed", "triangles", "paired", "quads"),
  color: oneOf("sea", "world", "chunks"),
  town: oneOf("on", "off"),
  x: between(-REACH, REACH, 0),
  y: between(-REACH, REACH, 0),
  latitude: between(-90, 90, 20),
  longitude: between(-180, 180, 0),
  span: between(...SPANS, 9),
  tilt: between(0, 65, 50, true),
  turn: between(0, 360, 0),
  tool: oneOf("house", "road", "wall", "field", "erase", "raise", "dig", "look"),
  game: oneOf("towers", "walls"),
  spacing: oneOf("full", "half"),
  measure: oneOf("square", "center"),
  grid: oneOf("organic", "square", "hex", "triangle"),
  flow: oneOf("on", "off"),
  brush: oneOf("build", "erase", "move"),
};

export type Name = keyof typeof FIELDS;
export type Settings = { readonly [N in Name]: (typeof FIELDS)[N]["initial"] };

export const NAMES = Object.keys(FIELDS) as Name[];
export const DEFAULTS = Object.fromEntries(
  NAMES.map((name) => [name, FIELDS[name].initial]),
) as Settings;

const quote = (text: string) => `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;

/** The settings that some names and texts give, and what is wrong with the others. */
export function parse(entries: Iterable<[string, string]>): {
  settings: Partial<Settings>;
  problems: string[];
} {
  const [settings, problems] = [{}, [] as string[]];
  for (const [name, text] of entries) {
    const field = Object.hasOwn(FIELDS, name) ? FIELDS[name as Name] : undefined;
    const value = field?.parse(text.trim());
    if (value !== undefined) Object.assign(settings, { [name]: value });
    else if (field) problems.push(`${name} is ${quote(text)}; it must be ${field.rule}.`);
    else problems.push(`There is no setting named ${quote(name)}.`);
  }
  return { settings, problems };
}

/** The settings that differ from their defaults, as the part of an address after `#`. */
export function format(settings: Settings, names: readonly Name[] = NAMES): string {
  const changed = names.filter((name) => settings[name] !== DEFAULTS[name]);
  return new URLSearchParams(changed.map((name) => [name, String(settings[name])])).toString();
}

/** A value that is equal for two settings if they agree on `names`. */
export function keyOf(settings: Settings, names: readonly Name[]): string {
  return names.map((name) => settings[name]).join();
}

/** The settings that ids depend on, and those that positions do. */
export const TOPOLOGY: readonly Name[] = ["seed", "pairing", "variety"];
export const SHAPE: readonly Name[] = [...TOPOLOGY, "relax", "sweeps"];

/** Where the view is. */
export const VIEW = ["x", "y", "latitude", "longitude", "span", "turn"] as const;
/** These change so often that they make no entry in the browser's history. */
export const PASSING: readonly Name[] = [...VIEW, "tool", "brush"];

export function pick<N extends Name>(settings: Settings, names: readonly N[]): Pick<Settings, N> {
  return Object.fromEntries(names.map((name) => [name, settings[name]])) as Pick<Settings, N>;
}

export function organicOptions({ pairing, relax, sweeps, variety }: Settings): OrganicOptions {
  return { pairing, relaxation: relax, iterations: sweeps, variety };
}
