/** Showing the picked cell. */

import type { Point } from "../../module/index.js";
import { byId, polygon, svg } from "../dom.js";
import type { Cell } from "./world.js";

const label = ({ id }: Cell) => `(${id.q}, ${id.r}, ${id.index})`;
let shown = "";

/** Outlines and names a cell and then its neighbors. With no cells, it shows nothing. */
export function inspect(
  cells: readonly Cell[],
  kind: string,
  pixelOf: (point: Point) => Point,
): void {
  const shapes = cells.map(({ outline }, at) =>
    svg("path", { class: at ? "neighbor" : "cell", d: polygon(outline.map(pixelOf)) }),
  );
  byId("highlight").replaceChildren(...shapes.reverse());
  const [id, ...neighbors] = cells.map(label);
  // A screen reader reads every change aloud.
  if (shown === (shown = [kind, id, ...neighbors].join())) return;
  byId("inspector").hidden = !id;
  byId("cell-kind").textContent = kind;
  byId("cell-id").textContent = id;
  byId("cell-neighbors").replaceChildren(
    ...neighbors.map((textContent) =>
      Object.assign(document.createElement("span"), { textContent }),
    ),
  );
}
