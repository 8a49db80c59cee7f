import * as three from "three";
import type { Chunk } from "../../module/index.js";
import type { Colors } from "./colors.js";
import { groundGeometry, groundMaterial, tileGeometry } from "./geometry.js";
import { nameOf, type Patch } from "./ground.js";
import { lightOf } from "./light.js";
import type { View } from "./view.js";

const SPACE = 0x0c161e;
/** Shadows are cast over this many times the view's radius, so that a pan seldom casts them anew. */
const SHADOW_REACH = 1.25;

/** A drawn mesh for each of some chunks. */
class Layer extends three.Group {
  readonly #meshes = new Map<string, three.Mesh>();

  put({ chunk, center }: Patch, mesh: three.Mesh): void {
    this.drop(chunk);
    mesh.matrixAutoUpdate = false;
    mesh.matrix.makeTranslation(...center);
    this.#meshes.set(nameOf(chunk), mesh);
    this.add(mesh);
  }

  has(chunk: Chunk): boolean {
    return this.#meshes.has(nameOf(chunk));
  }

  drop(chunk: Chunk): void {
    this.#meshes.get(nameOf(chunk))?.removeFromParent().geometry.dispose();
    this.#meshes.delete(nameOf(chunk));
  }

  empty(): void {
    for (const mesh of this.#meshes.values()) mesh.geometry.dispose();
    this.#meshes.clear();
    this.clear();
  }
}

/** Draws the ground and the tiles with WebGL. */
export class Scene {
  readonly ground = new Layer();
  readonly tiles = new Layer();
  readonly #renderer: three.WebGLRenderer;
  readonly #scene = new three.Scene();
  readonly #camera = new three.OrthographicCamera();
  readonly #sun = new three.DirectionalLight(0xfff1dc, 2);
  readonly #sky = new three.HemisphereLight(0xe6f0ff, 0xb4b0bc, 2.1);
  readonly #lines = new three.Vector4();
  readonly #groundMaterial = groundMaterial(this.#lines, this.#sun.position);
  readonly #tileMaterial = new three.MeshLambertMaterial({ vertexColors: true });
  /** The point that is the scene's origin. It follows the view, since the GPU counts in `float`. */
  readonly #anchor = new three.Vector3();
  #reach = 0;

  constructor(canvas: HTMLCanvasElement) {
    const context = canvas.getContext("webgl2", { antialias: true, alpha: false });
    if (!context)
      throw new Error("Explore needs WebGL 2, which is off here. Defend works without it.");
    this.#renderer = new three.WebGLRenderer({ canvas, context });
    this.#renderer.shadowMap.enabled = true;
    this.#renderer.shadowMap.autoUpdate = false;
    this.#renderer.setClearColor(SPACE);
    this.#sun.shadow.mapSize.setScalar(2048);
    this.#scene.add(this.#sky, this.#sun, this.ground, this.tiles);
    canvas.addEventListener("webglcontextrestored", () => (this.#reach = 0));
  }

  putGround(patches: Iterable<Patch>, colors: Colors): void {
    this.#lines.set(...colors.lines);
    for (const patch of patches) {
      const geometry = groundGeometry(patch.mesh, colors.of(patch));
      const mesh = new three.Mesh(geometry, this.#groundMaterial);
      mesh.receiveShadow = true;
      this.ground.put(patch, mesh);
    }
  }

  /** Copies the meshes, and frees them. */
  putTiles(patches: Iterable<Patch>): void {
    for (const patch of patches) {
      const mesh = new three.Mesh(patch.mesh.consume(tileGeometry), this.#tileMaterial);
      mesh.castShadow = mesh.receiveShadow = true;
      this.tiles.put(patch, mesh);
      this.recastShadows();
    }
  }

  recastShadows(): void {
    this.#renderer.shadowMap.needsUpdate = true;
  }

  draw(view: View): void {
    const ratio = Math.min(devicePixelRatio, 2);
    const size = this.#renderer.getSize(new three.Vector2());
    if (
      size.x !== view.width ||
      size.y !== view.height ||
      ratio !== this.#renderer.getPixelRatio()
    ) {
      this.#renderer.setDrawingBufferSize(view.width, view.height, ratio);
    }
    this.#groundMaterial.uniforms.pixelRatio.value = ratio;
    const { sky, sun } = lightOf(view);
    const strayed = this.#anchor.distanceTo(new three.Vector3(...view.center));
    const unfit = strayed + view.radius > this.#reach || view.radius < 0.6 * this.#reach;
    if (unfit || !sun.equals(this.#sun.position)) this.#moveAnchor(view);
    this.#sky.position.copy(sky);
    this.#sun.position.copy(sun);
    this.#sun.castShadow = this.tiles.children.length > 0;
    view.aim(this.#camera, this.#anchor);
    this.#renderer.render(this.#scene, this.#camera);
  }

  #moveAnchor({ center, radius }: View): void {
    const reach = SHADOW_REACH * radius;
    this.#anchor.set(...center);
    this.#reach = reach;
    for (const layer of [this.ground, this.tiles]) layer.position.copy(this.#anchor).negate();
    const { shadow } = this.#sun;
    const [near, far] = [-reach - 20, reach + 20];
    Object.assign(shadow.camera, {
      left: -reach,
      right: reach,
      bottom: -reach,
      top: reach,
      near,
      far,
    });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = (2 * reach) / shadow.mapSize.x;
    this.recastShadows();
  }
}
