import { abi, type Point, type Unit } from "../../module/index.js";
import { polyline, svg } from "../dom.js";
import type { Maze } from "./maze.js";

const SIZE = 150;
const UNITS_A_SECOND = 50;
/** In the board's units a second: the slowest walker, the fastest, and how fast they stray. */
const [SLOWEST, FASTEST, STRAY] = [130, 200, 55];
/** A longer frame counts as this long, so that a crowd does not leap after a pause. */
const MOST_SECONDS = 0.25;

/** A circle round the pen. */
const DOT = "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0";

/** A crowd that walks from the spawn to the goal, round the walls as they are at each step. */
export class March {
  readonly element = svg("path", { class: "crowd" });
  #units: readonly Unit[] = [];
  #frame = 0;

  /** `done` gets how many were sent, and how many of them were walled in. */
  start(maze: Maze, done: (sent: number, lost: number) => void): void {
    this.stop();
    const [{ crowd, scale }, position] = [maze, [...maze.toMesh(maze.centers[maze.spawn]), 0]];
    let [sent, lost, clock, last] = [0, 0, 0, Infinity];
    const step = (now: number) => {
      const seconds = Math.min(Math.max(now - last, 0) / 1000, MOST_SECONDS);
      [clock, last] = [clock + seconds, now];
      const units = [...this.#units];
      for (; sent < Math.min(SIZE, clock * UNITS_A_SECOND); sent++) {
        units.push({
          position,
          speed: (SLOWEST + (FASTEST - SLOWEST) * Math.random()) / scale,
          cell: 0,
          state: 0,
        });
      }
      // Each strays in a slow circle of its own, or all would walk one line.
      const strays = units.map(({ speed }): Point => {
        const [angle, length] = [1e3 * speed + clock, (STRAY * seconds) / scale];
        return [length * Math.cos(angle), length * Math.sin(angle)];
      });
      const moved = crowd.advance(crowd.push(units, strays), seconds);
      lost += moved.filter(({ state }) => state === abi.QD_UNIT_STUCK).length;
      this.#units = moved.filter(({ state }) => state === abi.QD_UNIT_WALKING);
      const dots = this.#units.map(
        ({ position: [x, y] }) => `${polyline([maze.toBoard([x, y])])}${DOT}`,
      );
      this.element.setAttribute("d", dots.join(""));
      if (sent < SIZE || dots.length > 0) this.#frame = requestAnimationFrame(step);
      else done(sent, lost);
    };
    this.#frame = requestAnimationFrame(step);
  }

  stop(): void {
    cancelAnimationFrame(this.#frame);
    this.#units = [];
    this.element.setAttribute("d", "");
  }
}
