/** The light, for the scene and for pictures of it. */

import { Vector3 } from "three";
import type { View } from "./view.js";

const TOWARD_SUN = new Vector3(-0.62, -0.42, 0.66).normalize();
/** How much brighter ground gets as it turns toward the sun. */
export const RELIEF_CONTRAST = 0.55;
/** How squarely the sun shines on level ground, which shows its own color. */
export const LEVEL_LIGHT = TOWARD_SUN.z;

/** The directions to the sky and to the sun. On a planet they follow the view, so it is day all round. */
export function lightOf({ globe, right, up, back }: View): { sky: Vector3; sun: Vector3 } {
  if (!globe) return { sky: new Vector3(0, 0, 1), sun: TOWARD_SUN };
  const sun = back.clone().addScaledVector(right, -0.55).addScaledVector(up, 0.4).normalize();
  return { sky: back, sun };
}
