import * as abi from "./abi.js";
import { code, toSeed, type Chunk, type Seed } from "./convert.js";
import { Grid } from "./grid.js";
import type { Library } from "./library.js";
import { Mesh } from "./mesh.js";
import * as c from "./types.js";

const PAIRINGS = { balanced: abi.QD_PAIRING_BALANCED, random: abi.QD_PAIRING_RANDOM };
const RELAXATIONS = {
  square: abi.QD_RELAXATION_SQUARE,
  laplacian: abi.QD_RELAXATION_LAPLACIAN,
  none: abi.QD_RELAXATION_NONE,
};
const STAGES = {
  triangles: abi.QD_STAGE_TRIANGLES,
  paired: abi.QD_STAGE_PAIRED,
  quads: abi.QD_STAGE_QUADS,
  relaxed: abi.QD_STAGE_RELAXED,
};
export type Stage = keyof typeof STAGES;

type RawOptions = c.Value<typeof abi.qd_organic_options>;
/** The fields of `qd_organic_options`. Each that is left out has its default. */
export interface OrganicOptions extends Partial<Omit<RawOptions, "pairing" | "relaxation">> {
  pairing?: keyof typeof PAIRINGS;
  relaxation?: keyof typeof RELAXATIONS;
}

function toOptions(library: Library, options: OrganicOptions): c.Slot<RawOptions> {
  const { pairing, relaxation } = options;
  return library.options(abi.qd_organic_options, abi.qd_organic_defaults, {
    ...options,
    pairing: pairing && code(PAIRINGS, pairing, "pairing"),
    relaxation: relaxation && code(RELAXATIONS, relaxation, "relaxation"),
  });
}

/** The endless organic grid: hexagonal chunks of quads, with no seams between them. */
export class OrganicGrid extends Grid {
  readonly seed: bigint;
  readonly #options: c.Slot<RawOptions>;

  constructor(library: Library, seed: Seed, options: OrganicOptions = {}) {
    const raw = toOptions(library, options);
    super(library, library.make(abi.qd_organic_new, toSeed(seed), raw));
    this.seed = toSeed(seed);
    this.#options = raw;
  }

  /** One finite hexagon round the origin, paired as `chunk` is, and taken as far as `stage`. */
  hexagon({ q, r }: Chunk, stage: Stage): Mesh {
    const what = [this.seed, this.#options, q, r, code(STAGES, stage, "stage")] as const;
    return new Mesh(this.library, this.library.make(abi.qd_organic_hexagon, ...what));
  }
}

/** The organic grid on a sphere round the origin, in 10 × `frequency`² + 2 chunks. North is +Z. */
export class Planet extends Grid {
  constructor(library: Library, seed: Seed, frequency: number, options: OrganicOptions = {}) {
    const raw = toOptions(library, options);
    super(library, library.make(abi.qd_planet_new, toSeed(seed), frequency, raw));
  }

  /** The frequency at which a planet has most nearly this radius. */
  static frequencyFor(library: Library, radius: number, options: OrganicOptions = {}): number {
    return library.answer(c.u32, abi.qd_planet_frequency, radius, toOptions(library, options));
  }
}
