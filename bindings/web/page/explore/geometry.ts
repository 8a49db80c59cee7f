/** From the library's meshes to those of three.js. */

import * as three from "three";
import type { Mesh } from "../../module/index.js";
import { LEVEL_LIGHT, RELIEF_CONTRAST } from "./light.js";

/**
 * Draws cells in flat colors with smooth lines between them. A cell is a fan whose alpha falls from
 * 1 at its center to 0 at its rim, so alpha over its slope is the distance to the rim in pixels.
 */
export function groundMaterial(lines: three.Vector4, sun: three.Vector3): three.ShaderMaterial {
  const own = { lines: { value: lines }, sun: { value: sun }, pixelRatio: { value: 1 } };
  return new three.ShaderMaterial({
    lights: true,
    uniforms: { ...three.UniformsUtils.clone(three.UniformsLib.lights), ...own },
    vertexShader: `
      #include <common>
      #include <shadowmap_pars_vertex>
      uniform vec3 sun;
      attribute vec4 fill;
      varying vec4 cell;
      varying float light;
      void main() {
        cell = fill;
        light = 1.0 + ${RELIEF_CONTRAST} * (max(dot(normalize(normal), sun), 0.0) - ${LEVEL_LIGHT});
        vec3 transformedNormal = normalMatrix * normal;
        vec4 worldPosition = modelMatrix * vec4(position, 1.0);
        #include <shadowmap_vertex>
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: `
      #include <common>
      #include <lights_pars_begin>
      #include <shadowmap_pars_fragment>
      #include <shadowmask_pars_fragment>
      uniform vec4 lines;
      uniform float pixelRatio;
      varying vec4 cell;
      varying float light;
      void main() {
        float slope = length(vec2(dFdx(cell.a), dFdy(cell.a))) * pixelRatio;
        float line = clamp((0.55 - cell.a / slope) * pixelRatio + 0.5, 0.0, 1.0);
        float fade = clamp(0.2 / slope, 0.0, 1.0);
        vec3 color = mix(cell.rgb * light, lines.rgb, line * lines.a * fade);
        gl_FragColor = vec4(mix(vec3(0.04, 0.16, 0.29), color, 0.7 + 0.3 * getShadowMask()), 1.0);
      }`,
  });
}

/** The fans of one chunk, for `groundMaterial`. `colors` holds RGBA for each cell. */
export function groundGeometry(mesh: Mesh, colors: Uint8Array): three.BufferGeometry {
  const centers = mesh.centers();
  const { positions, normals, cellOffsets, corners, cellCount } = mesh;
  const points = new Float32Array(3 * (cellCount + corners.length));
  const fills = new Uint8Array(4 * (cellCount + corners.length));
  const facings = new Float32Array(points.length);
  const indices = new Uint32Array(3 * corners.length);
  points.set(centers);
  fills.set(colors);
  for (let cell = 0; cell < cellCount; cell++) {
    const [start, end] = [cellOffsets[cell], cellOffsets[cell + 1]];
    for (let corner = start; corner < end; corner++) {
      const point = cellCount + corner;
      for (let part = 0; part < 3; part++) {
        points[3 * point + part] = positions[3 * corners[corner] + part];
        facings[3 * point + part] = normals
          ? normals[3 * corners[corner] + part]
          : Number(part === 2);
        facings[3 * cell + part] += facings[3 * point + part] / (end - start);
        fills[4 * point + part] = colors[4 * cell + part];
      }
      indices[3 * corner] = cell;
      indices[3 * corner + 1] = point;
      indices[3 * corner + 2] = corner + 1 < end ? point + 1 : cellCount + start;
    }
  }
  const geometry = bounded(mesh, points, indices);
  geometry.setAttribute("normal", new three.BufferAttribute(facings, 3));
  return geometry.setAttribute("fill", new three.BufferAttribute(fills, 4, true));
}

/** three.js lights in linear color. */
const LINEAR = Array.from({ length: 256 }, (_, byte) => new three.Color(byte).b);

export function tileGeometry(mesh: Mesh): three.BufferGeometry {
  const indices = mesh.triangles().slice();
  const geometry = bounded(mesh, mesh.positions.slice(), indices);
  const { normals = new Float32Array(), colors = new Uint8Array() } = mesh;
  const linear = new Float32Array(normals.length);
  for (let at = 0; at < linear.length; at++) linear[at] = LINEAR[colors[at + Math.floor(at / 3)]];
  geometry.setAttribute("normal", new three.BufferAttribute(normals.slice(), 3));
  return geometry.setAttribute("color", new three.BufferAttribute(linear, 3));
}

function bounded(mesh: Mesh, points: Float32Array, indices: Uint32Array) {
  const geometry = new three.BufferGeometry();
  geometry.setAttribute("position", new three.BufferAttribute(points, 3));
  geometry.setIndex(new three.BufferAttribute(indices, 1));
  const box = new three.Box3().setFromArray(mesh.bounds());
  geometry.boundingSphere = box.getBoundingSphere(new three.Sphere());
  return geometry;
}
