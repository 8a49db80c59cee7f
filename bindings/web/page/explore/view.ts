import { MathUtils, OrthographicCamera, Vector3 } from "three";
import type { Point, Ray } from "../../module/index.js";
import { SPANS, type Settings } from "../settings.js";

/** The most ground from the middle of the view to a corner: some 150,000 cells are within it. */
const MOST_RADIUS = 50;
/** How far the camera stands back. It is above anything that can be built. */
const DISTANCE = 200;

/** What is seen: a parallel projection between the ground and the pixels of the canvas. */
export class View {
  readonly center: Point;
  /** The ground across the shorter side. */
  readonly span: number;
  /** The most that `span` can be on this canvas. */
  readonly mostSpan: number;
  /** The ground from the middle to a corner. */
  readonly radius: number;
  readonly #pixelsPerUnit: number;
  readonly #right: Vector3;
  readonly #up: Vector3;
  readonly #back: Vector3;

  constructor(
    { x, y, span, tilt, turn }: Settings,
    readonly width: number,
    readonly height: number,
  ) {
    const [lean, heading] = [tilt, turn].map(MathUtils.degToRad);
    const [shorter, diagonal] = [
      Math.min(width, height),
      Math.hypot(width, height / Math.cos(lean)),
    ];
    this.center = [x, y];
    this.mostSpan = Math.min(SPANS[1], (2 * MOST_RADIUS * shorter) / diagonal);
    this.span = Math.min(span, this.mostSpan);
    this.#pixelsPerUnit = shorter / this.span;
    this.radius = diagonal / 2 / this.#pixelsPerUnit;
    this.#right = new Vector3(Math.cos(heading), Math.sin(heading), 0);
    this.#back = new Vector3(0, 0, 1).applyAxisAngle(this.#right, lean);
    this.#up = this.#back.clone().cross(this.#right);
  }

  get middle(): Point {
    return [this.width / 2, this.height / 2];
  }

  pixelOf([x, y]: Point, z = 0): Point {
    const offset = new Vector3(x - this.center[0], y - this.center[1], z);
    offset.multiplyScalar(this.#pixelsPerUnit);
    return [this.width / 2 + offset.dot(this.#right), this.height / 2 - offset.dot(this.#up)];
  }

  shows(point: Point, z = 0): boolean {
    const [x, y] = this.pixelOf(point, z);
    return x >= 0 && y >= 0 && x <= this.width && y <= this.height;
  }

  groundAt([x, y]: Point): Point {
    const across = (x - this.width / 2) / this.#pixelsPerUnit;
    const ahead = (this.height / 2 - y) / this.#pixelsPerUnit / this.#back.z;
    const { x: cos, y: sin } = this.#right;
    return [
      this.center[0] + across * cos - ahead * sin,
      this.center[1] + across * sin + ahead * cos,
    ];
  }

  rayAt(pixel: Point): Ray {
    const origin = new Vector3(...this.groundAt(pixel), 0).addScaledVector(this.#back, DISTANCE);
    const direction = this.#back.clone().negate().toArray();
    return { origin: origin.toArray(), direction, maxDistance: Infinity };
  }

  /** Makes `camera` see this view, in a scene whose origin is the point `anchor`. */
  aim(camera: OrthographicCamera, anchor: Point): void {
    const [right, top] = this.middle.map((pixels) => pixels / this.#pixelsPerUnit);
    Object.assign(camera, { left: -right, right, bottom: -top, top });
    Object.assign(camera, { near: DISTANCE - 2.5 * MOST_RADIUS, far: DISTANCE + 2 * MOST_RADIUS });
    camera.updateProjectionMatrix();
    const target = new Vector3(this.center[0] - anchor[0], this.center[1] - anchor[1], 0);
    camera.position.copy(target).addScaledVector(this.#back, DISTANCE);
    camera.up.copy(this.#up);
    camera.lookAt(target);
  }
}
