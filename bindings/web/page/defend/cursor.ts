import type { Point } from "../../module/index.js";
import { WIDTH } from "./board.js";
import type { Maze } from "./maze.js";

/** A cell is ahead if it lies at least this far forward for each step that it lies aside. */
const STEEPNESS = 0.8;

/** Steps from cell to cell. In one direction it keeps to the line that it set out on. */
export class Cursor {
  #lane?: { readonly upright: boolean; readonly through: Point; readonly cell: number };

  /** The next cell in a direction along an axis, or the same one at the border. */
  step(maze: Maze, cell: number, [dx, dy]: Point): number {
    const [[x, y], upright] = [maze.centers[cell], dx === 0];
    const goesOn = this.#lane?.cell === cell && this.#lane.upright === upright;
    // A little off the center, so that it does not run along edges.
    const through: Point = goesOn && this.#lane ? this.#lane.through : [x + 0.5, y + 0.5];
    const start: Point = upright ? [through[0], y] : [x, through[1]];
    const isAhead = (other: number) => {
      const [right, down] = maze.centers[other].map((at, axis) => at - start[axis]);
      return (
        other !== cell && right * dx + down * dy > STEEPNESS * Math.abs(right * dy + down * dx)
      );
    };
    const next =
      maze.cellsAlong(start, [start[0] + WIDTH * dx, start[1] + WIDTH * dy]).find(isAhead) ?? cell;
    this.#lane = { upright, through, cell: next };
    return next;
  }
}
