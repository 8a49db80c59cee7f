/** `npm run lint` fails unless each marked line is a type error, and the line after it is not. */

import type { Blocks, CellId, Grid, Mesh, PathMap, VertexId } from "../module/index.js";

export function mix(grid: Grid, mesh: Mesh, map: PathMap, blocks: Blocks): void {
  const [[cell], [vertex], [index]] = [grid.cellsAt([]), grid.verticesAt([]), mesh.cellsAt([])];
  // @ts-expect-error A vertex is no cell.
  grid.neighbors(vertex);
  grid.vertexNeighbors(vertex);
  // @ts-expect-error A cell is no vertex.
  grid.vertexPositions([cell]);
  grid.cellCenters([cell]);
  // @ts-expect-error An index is no id.
  grid.neighbors(index);
  grid.neighbors(mesh.idOfCell(index));
  // @ts-expect-error An id is no index.
  map.setWalls([cell], true);
  map.setWalls([...mesh.cellIndices([cell])], true);
  // @ts-expect-error A block stands on a vertex.
  blocks.set([{ vertex: cell, layer: 0 }], true);
  blocks.set([{ vertex, layer: 0 }], true);
  // @ts-expect-error What a change redraws is a cell.
  blocks.set([], true)[0].cell satisfies VertexId;
  blocks.set([], true)[0].cell satisfies CellId;
  // @ts-expect-error The cells of a dual are the grid's vertices.
  grid.cellCenters(mesh.dual().dualIds().ofCells);
  grid.vertexPositions(mesh.dual().dualIds().ofCells);
}
