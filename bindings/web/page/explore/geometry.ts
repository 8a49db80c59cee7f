/** From the library's meshes to those of three.js. */

import * as three from "three";
import type { Mesh } from "../../module/index.js";

/**
 * Draws cells in flat colors with smooth lines between them. A cell is a fan whose alpha falls from
 * 1 at its center to 0 at its rim, so alpha over its slope is the distance to the rim in pixels.
 */
export function groundMaterial(lines: three.Vector4): three.ShaderMaterial {
  return new three.ShaderMaterial({
    uniforms: { lines: { value: lines }, pixelRatio: { value: 1 } },
    vertexShader: `
      attribute vec4 fill;
      varying vec4 cell;
      void main() {
        cell = fill;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: `
      uniform vec4 lines;
      uniform float pixelRatio;
      varying vec4 cell;
      void main() {
        float slope = length(vec2(dFdx(cell.a), dFdy(cell.a))) * pixelRatio;
        float line = clamp((0.55 - cell.a / slope) * pixelRatio + 0.5, 0.0, 1.0);
        float fade = clamp(0.2 / slope, 0.0, 1.0);
        gl_FragColor = vec4(mix(cell.rgb, lines.rgb, line * lines.a * fade), 1.0);
      }`,
  });
}

/** The fans of one chunk, for `groundMaterial`. `colors` holds RGBA for each cell. */
export function groundGeometry(mesh: Mesh, colors: Uint8Array): three.BufferGeometry {
  const centers = mesh.centers();
  const { positions, cellOffsets, corners, cellCount } = mesh;
  const points = new Float32Array(3 * (cellCount + corners.length));
  const fills = new Uint8Array(4 * (cellCount + corners.length));
  const indices = new Uint16Array(3 * corners.length);
  points.set(centers);
  fills.set(colors);
  for (let cell = 0; cell < cellCount; cell++) {
    const [start, end] = [cellOffsets[cell], cellOffsets[cell + 1]];
    for (let corner = start; corner < end; corner++) {
      const point = cellCount + corner;
      for (let part = 0; part < 3; part++) {
        points[3 * point + part] = positions[3 * corners[corner] + part];
        fills[4 * point + part] = colors[4 * cell + part];
      }
      indices[3 * corner] = cell;
      indices[3 * corner + 1] = point;
      indices[3 * corner + 2] = corner + 1 < end ? point + 1 : cellCount + start;
    }
  }
  const geometry = bounded(mesh, points, indices);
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

function bounded(mesh: Mesh, points: Float32Array, indices: Uint16Array | Uint32Array) {
  const geometry = new three.BufferGeometry();
  geometry.setAttribute("position", new three.BufferAttribute(points, 3));
  geometry.setIndex(new three.BufferAttribute(indices, 1));
  const box = new three.Box3().setFromArray(mesh.bounds());
  geometry.boundingSphere = box.getBoundingSphere(new three.Sphere());
  return geometry;
}
