import * as three from "three";
import type { Chunk, Point } from "../../module/index.js";
import type { Colors } from "./colors.js";
import { groundGeometry, groundMaterial, tileGeometry } from "./geometry.js";
import type { View } from "./view.js";
import { nameOf, type Patch } from "./world.js";

const TOWARD_SUN = new three.Vector3(-0.62, -0.42, 0.66).normalize();
/** Shadows are cast over this many times the view's radius, so that a pan seldom casts them anew. */
const SHADOW_REACH = 1.25;

/** A drawn mesh for each of some chunks. */
class Layer extends three.Group {
  readonly #meshes = new Map<string, three.Mesh>();

  put({ chunk, center }: Patch, mesh: three.Mesh): void {
    this.drop(chunk);
    mesh.matrixAutoUpdate = false;
    mesh.matrix.makeTranslation(...center, 0);
    this.#meshes.set(nameOf(chunk), mesh);
    this.add(mesh);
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
  readonly #lines = new three.Vector4();
  readonly #groundMaterial = groundMaterial(this.#lines);
  readonly #tileMaterial = new three.MeshLambertMaterial({ vertexColors: true });
  /** The shadows that fall on the ground. */
  readonly #shade = new three.Mesh(
    new three.PlaneGeometry(2, 2),
    new three.ShadowMaterial({ color: 0x0a2a4a, opacity: 0.3 }),
  );
  /** The point that is the scene's origin. It follows the view, since the GPU counts in `float`. */
  #anchor: Point = [0, 0];
  #reach = 0;

  constructor(canvas: HTMLCanvasElement) {
    const context = canvas.getContext("webgl2", { antialias: true, alpha: false });
    if (!context)
      throw new Error("Explore needs WebGL 2, which is off here. Defend works without it.");
    this.#renderer = new three.WebGLRenderer({ canvas, context });
    this.#renderer.shadowMap.enabled = true;
    this.#renderer.shadowMap.autoUpdate = false;
    const sky = new three.HemisphereLight(0xe6f0ff, 0xb4b0bc, 2.1);
    sky.position.set(0, 0, 1);
    this.#sun.position.copy(TOWARD_SUN);
    this.#sun.castShadow = this.#shade.receiveShadow = true;
    this.#sun.shadow.mapSize.setScalar(2048);
    this.#shade.position.z = 0.005;
    this.#scene.add(sky, this.#sun, this.ground, this.tiles, this.#shade);
    canvas.addEventListener("webglcontextrestored", () => (this.#reach = 0));
  }

  putGround(patches: Iterable<Patch>, colors: Colors): void {
    this.#lines.set(...colors.lines);
    for (const patch of patches) {
      const geometry = groundGeometry(patch.mesh, colors.of(patch));
      this.ground.put(patch, new three.Mesh(geometry, this.#groundMaterial));
    }
  }

  /** Copies the meshes, and frees them. */
  putTiles(patches: Iterable<Patch>): void {
    for (const patch of patches) {
      const mesh = new three.Mesh(patch.mesh.consume(tileGeometry), this.#tileMaterial);
      mesh.castShadow = mesh.receiveShadow = true;
      this.tiles.put(patch, mesh);
    }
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
    const strayed = Math.hypot(view.center[0] - this.#anchor[0], view.center[1] - this.#anchor[1]);
    if (strayed + view.radius > this.#reach || view.radius < 0.6 * this.#reach)
      this.#moveAnchor(view);
    this.#shade.visible = this.tiles.children.length > 0;
    view.aim(this.#camera, this.#anchor);
    this.#renderer.render(this.#scene, this.#camera);
  }

  #moveAnchor({ center, radius }: View): void {
    const reach = SHADOW_REACH * radius;
    [this.#anchor, this.#reach] = [center, reach];
    for (const layer of [this.ground, this.tiles]) layer.position.set(-center[0], -center[1], 0);
    this.#shade.scale.setScalar(reach);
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
    this.#renderer.shadowMap.needsUpdate = true;
  }
}
