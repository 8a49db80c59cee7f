import * as abi from "./abi.js";
import { ABSOLUTE, toXyz, type Chunk, type Place } from "./convert.js";
import type { Grid } from "./grid.js";
import { Handle } from "./handle.js";
import * as c from "./types.js";

/** Keeps track of the chunks near a camera. */
export class Streamer extends Handle<"qd_streamer"> {
  constructor(grid: Grid) {
    super(grid.library, grid.library.make(abi.qd_streamer_new, grid), abi.qd_streamer_free);
  }

  /** Moves the camera, and says which chunks came within `range` and which went out of it. */
  update(camera: Place, range: number): { entered: readonly Chunk[]; left: readonly Chunk[] } {
    const { library } = this;
    const where = [...ABSOLUTE, toXyz([camera]), range] as const;
    const changes = library.answer(abi.qd_stream_changes, abi.qd_streamer_update, this, ...where);
    return {
      entered: library.read(c.array(abi.qd_chunk, changes.enteredCount), changes.entered),
      left: library.read(c.array(abi.qd_chunk, changes.leftCount), changes.left),
    };
  }
}
