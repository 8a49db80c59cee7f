/** Worlds to and from files. An opened file is kept in the browser, under a number. */

import { GameWorld, ORIGIN, type Library } from "../../module/index.js";
import { forget, namesIn, read, workAt, write } from "../kept.js";
import { DEFAULTS, pick, REACH, VIEW, type Settings } from "../settings.js";

const MOST_BYTES = 2e6;
/** Cells to a unit of area. The default grid has 19, and the widest view is sized for that. */
const MOST_DENSITY = 60;

export function save(name: string, bytes: Uint8Array<ArrayBuffer> | string): void {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The browser reads the address some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Keeps a file that holds a world, and returns the settings that show it. */
export async function open(library: Library, file: File): Promise<Partial<Settings>> {
  if (file.size > MOST_BYTES) throw new Error(`it is over ${MOST_BYTES / 1e6} MB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const sight = GameWorld.read(library, bytes).consume(survey);
  // A file that nothing was added to is still where it came from.
  for (const old of namesIn("file/").filter((number) => !workAt(`file=${number}`))) {
    for (const folder of ["file", "name"]) forget(`${folder}/${old}`);
  }
  const number = Date.now();
  write(`file/${number}`, btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")));
  write(`name/${number}`, file.name);
  return { ...pick(DEFAULTS, VIEW), ...sight, file: number };
}

export function reopen(library: Library, number: number): GameWorld | undefined {
  const text = read(`file/${number}`);
  if (text === undefined) return undefined;
  return GameWorld.read(
    library,
    Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)),
  );
}

/** The kind of a world, and the middle of its blocks or the one of them that is nearest that. */
function survey({ grid, blocks }: GameWorld): Partial<Settings> {
  const [hasTerrain, cellCount] = grid
    .region(ORIGIN, 0)
    .consume((mesh) => [!!mesh.normals, mesh.cellCount] as const);
  if (cellCount > MOST_DENSITY * grid.chunkWidth ** 2)
    throw new Error("its cells are too small to show here");
  const points = grid.vertexPoints(blocks.filled().map(({ vertex }) => vertex));
  const mean = [0, 1, 2].map(
    (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length,
  );
  const offsets = points.map((point) => Math.hypot(...point.map((at, axis) => at - mean[axis])));
  const middle = points.at(offsets.indexOf(offsets.reduce((a, b) => Math.min(a, b), Infinity)));
  if (grid.planetRadius) return { world: "planet", ...(middle && grid.degreesAt(middle)) };
  const [x, y] = (middle ?? [0, 0]).map((at) => (Math.abs(at) < REACH ? Math.round(at) : 0));
  return { world: hasTerrain ? "hills" : "sea", x, y };
}
