import * as abi from "./abi.js";
import { AXES, toSeed, toXyz, type Place, type Point, type Seed } from "./convert.js";
import { Handle } from "./handle.js";
import type { Library } from "./library.js";
import type { Mesh } from "./mesh.js";
import * as c from "./types.js";

/** The fields of `qd_noise_options`. Each that is left out has its default. */
export type NoiseOptions = Partial<c.Value<typeof abi.qd_noise_options>>;

/** For each place, a height from 0 to 1 and a `QD_NOISE_` constant. */
export interface Landscape {
  heights: Float32Array;
  tiles: Uint8Array;
}

/** An endless landscape. It repeats after each part of `period` that is not 0. */
export class Noise extends Handle<"qd_noise"> {
  constructor(library: Library, seed: Seed, options: NoiseOptions = {}, period: Point = [0, 0]) {
    const raw = library.options(abi.qd_noise_options, abi.qd_noise_defaults, options);
    const plain = library.make(abi.qd_noise_new, toSeed(seed), raw);
    const address = new Handle(library, plain, abi.qd_noise_free).consume((noise) =>
      library.make(abi.qd_noise_wrapped, noise, ...period),
    );
    super(library, address, abi.qd_noise_free);
  }

  /** The heights at which shore, land, hills and snow begin. */
  thresholds(): readonly number[] {
    return this.library.answer(c.array(c.f32, 4), abi.qd_noise_thresholds, this);
  }

  /** The tiles of the endless map from (`x`, `y`) at the top left, row after row. */
  window(x: bigint, y: bigint, width: number, height: number): Landscape {
    const { library } = this;
    const address = library.make(abi.qd_noise_window, this, x, y, width, height);
    return new Handle(library, address, abi.qd_world_free).consume((world) => {
      const [heights, tiles] = [abi.qd_world_heights, abi.qd_world_tiles].map((array) =>
        library.call(array, world),
      );
      return {
        heights: library.view(Float32Array, heights, width * height).slice(),
        tiles: library.view(Uint8Array, tiles, width * height).slice(),
      };
    });
  }

  /** The landscape at each cell's center. The mesh lies at `origin`, or where its grid has it. */
  sampleCells(mesh: Mesh, origin?: Place): Landscape {
    const count = mesh.cellCount;
    const [heights, tiles] = [new Float32Array(count), new Uint8Array(count)];
    const where = [abi.QD_SAMPLE_CELLS, AXES, origin ? toXyz([origin]) : null, count] as const;
    this.library.call(abi.qd_noise_sample_mesh, this, mesh, ...where, heights, tiles);
    return { heights, tiles };
  }
}
