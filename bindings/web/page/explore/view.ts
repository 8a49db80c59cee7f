import { MathUtils, OrthographicCamera, Vector3 } from "three";
import type { Grid, Point, Point3, Ray } from "../../module/index.js";
import { REACH, SPANS, type Settings } from "../settings.js";

/** The most ground from the middle of the view to a corner: some 150,000 cells are within it. */
const MOST_RADIUS = 50;
/** How far the camera stands back. It is above anything that can be built. */
const DISTANCE = 200;
/** A planet is seen from farther off, so that the first span shows all of it. */
const PLANET_SCALE = 1.75;
/** Hills and houses up to this height show in the view though their feet are below its edge. */
const RELIEF = 3;

const round = (value: number) => Math.round(value * 1e4) / 1e4;

/** A planet, and the radius of its sphere. */
export interface Globe {
  readonly grid: Grid;
  readonly radius: number;
}

/** What is seen: a parallel projection between a plane or a planet and the pixels of the canvas. */
export class View {
  /** The point of the ground in the middle. */
  readonly center: Point3;
  /** The ground from the middle to the farthest thing in view. */
  readonly radius: number;
  /** The screen's axes, as directions in the world. */
  readonly right: Vector3;
  readonly up: Vector3;
  readonly back: Vector3;
  readonly #span: number;
  readonly #mostSpan: number;
  readonly #pixelsPerUnit: number;
  readonly #east: Vector3;
  readonly #zenith: Vector3;

  constructor(
    readonly settings: Settings,
    readonly width: number,
    readonly height: number,
    readonly globe?: Globe,
  ) {
    const { x, y, latitude, longitude, span, tilt, turn } = settings;
    const [lean, heading, meridian] = (globe ? [0, turn, longitude] : [tilt, turn, -90]).map(
      MathUtils.degToRad,
    );
    const shorter = Math.min(width, height) / (globe ? PLANET_SCALE : 1);
    const diagonal = Math.hypot(width, height / Math.cos(lean));
    this.#mostSpan = Math.min(SPANS[1], (2 * MOST_RADIUS * shorter) / diagonal);
    this.#span = Math.min(span, this.#mostSpan);
    this.#pixelsPerUnit = shorter / this.#span;
    this.center = globe?.grid.pointAtDegrees(latitude, longitude) ?? [x, y, 0];
    this.#zenith = globe ? new Vector3(...this.center).normalize() : new Vector3(0, 0, 1);
    this.#east = new Vector3(-Math.sin(meridian), Math.cos(meridian), 0);
    this.right = this.#east.clone().applyAxisAngle(this.#zenith, heading);
    this.back = this.#zenith.clone().applyAxisAngle(this.right, lean);
    this.up = this.back.clone().cross(this.right);
    const reach = diagonal / 2 / this.#pixelsPerUnit;
    if (!globe) this.radius = reach + RELIEF * Math.tan(lean);
    else
      this.radius =
        globe.radius * (reach < globe.radius ? Math.asin(reach / globe.radius) : Math.PI);
  }

  get middle(): Point {
    return [this.width / 2, this.height / 2];
  }

  /** The pixel of a point, and then how far it lies toward the camera. */
  project([x, y, z]: Point3): Point3 {
    const offset = new Vector3(x - this.center[0], y - this.center[1], z - this.center[2]);
    return [
      this.width / 2 + offset.dot(this.right) * this.#pixelsPerUnit,
      this.height / 2 - offset.dot(this.up) * this.#pixelsPerUnit,
      offset.dot(this.back),
    ];
  }

  /** Whether a point is within `margin` of the view. A planet whose rim shows is all in view. */
  shows(point: Point3, margin = 0): boolean {
    const [[x, y, depth], spare] = [this.project(point), margin * this.#pixelsPerUnit];
    if (this.globe) {
      if (this.radius > 2 * this.globe.radius) return true;
      if (depth < -this.globe.radius) return false;
    }
    return x >= -spare && y >= -spare && x <= this.width + spare && y <= this.height + spare;
  }

  rayAt(pixel: Point): Ray {
    const origin = this.#toward(pixel)
      .add(new Vector3(...this.center))
      .addScaledVector(this.back, DISTANCE);
    const direction = this.back.clone().negate().toArray();
    return { origin: origin.toArray(), direction, maxDistance: 2 * DISTANCE };
  }

  /** The settings that bring what is under `from` to `to`, and make it `growth` times as large. */
  moved(from: Point, to: Point, growth: number): Partial<Settings> {
    const { clamp, euclideanModulo, radToDeg, degToRad } = MathUtils;
    const span = round(clamp(this.#span / growth, SPANS[0], this.#mostSpan));
    const shift = this.#toward(from).addScaledVector(this.#toward(to), -span / this.#span);
    const { x, y, latitude, longitude } = this.settings;
    if (!this.globe) {
      const within = (at: number) => round(clamp(at, -REACH, REACH));
      return { span, x: within(x + shift.x), y: within(y + shift.y) };
    }
    const degrees = radToDeg(1 / this.globe.radius);
    const north = degrees * shift.dot(this.#zenith.clone().cross(this.#east));
    // Near a pole, an exact drag would spin it wildly.
    const east = (degrees * shift.dot(this.#east)) / Math.max(Math.cos(degToRad(latitude)), 0.4);
    return {
      span,
      latitude: round(clamp(latitude + north, -90, 90)),
      longitude: round(euclideanModulo(longitude + east + 180, 360) - 180),
    };
  }

  /** Makes `camera` see this view, in a scene whose origin is the point `anchor`. */
  aim(camera: OrthographicCamera, anchor: Vector3): void {
    const [right, top] = this.middle.map((pixels) => pixels / this.#pixelsPerUnit);
    Object.assign(camera, { left: -right, right, bottom: -top, top });
    Object.assign(camera, { near: DISTANCE - 2.5 * MOST_RADIUS, far: DISTANCE + 2 * MOST_RADIUS });
    camera.updateProjectionMatrix();
    const target = new Vector3(...this.center).sub(anchor);
    camera.position.copy(target).addScaledVector(this.back, DISTANCE);
    camera.up.copy(this.up);
    camera.lookAt(target);
  }

  /** From the middle to the point under a pixel, on the plane that touches the ground there. */
  #toward([x, y]: Point): Vector3 {
    const across = (x - this.width / 2) / this.#pixelsPerUnit;
    const ahead = (this.height / 2 - y) / this.#pixelsPerUnit / this.back.dot(this.#zenith);
    return this.#zenith
      .clone()
      .cross(this.right)
      .multiplyScalar(ahead)
      .addScaledVector(this.right, across);
  }
}
