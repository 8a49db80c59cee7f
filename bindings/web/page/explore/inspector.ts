/** Showing the picked cell, and the block that a click would add or take away. */

import { byId, polygon, svg } from "../dom.js";
import { frontFaces } from "./faces.js";
import type { Cell, Patch } from "./ground.js";
import type { View } from "./view.js";

const label = ({ id }: Cell) => `(${id.q}, ${id.r}, ${id.index})`;
let shown = "";

/** Outlines a cell and then its neighbors. */
export function markCells(cells: readonly Cell[], view: View): void {
  const shapes = cells.map(({ outline }, at) => {
    const pixels = outline.map((corner) => view.project(corner));
    return svg("path", { class: at ? "neighbor" : "cell", d: polygon(pixels) });
  });
  byId("highlight").replaceChildren(...shapes.reverse());
}

/** Shows the silhouette of a block's tiles, and frees them. */
export function markBlock(ghost: readonly Patch[], filled: boolean, view: View): void {
  const faces = ghost.flatMap((patch) => patch.mesh.consume(() => frontFaces(patch, view)));
  const d = faces.map(({ corners }) => polygon(corners)).join("");
  byId("highlight").replaceChildren(
    svg("path", { class: `block ${filled ? "coming" : "going"}`, d }),
  );
}

/** Names a cell and then its neighbors. With no cells, it shows nothing. */
export function nameCells(cells: readonly Cell[], kind: string): void {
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
