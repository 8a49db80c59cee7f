/** Every kind of grid, and ids, in Node.js. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { Blocks, Grid, Mesh, Noise, NONE, OrganicGrid, ORIGIN } from "../module/index.js";
import { Streamer, Tiles, type Coordinates } from "../module/index.js";
import { load } from "./support.js";

const library = await load();
const TILINGS = ["triangle", "square", "pointyHex", "flatHex"] as const;
const organic = new OrganicGrid(library, 7);
const grids = {
  ...Object.fromEntries(TILINGS.map((tiling) => [tiling, Grid.endless(library, tiling)])),
  organic,
  mesh: Grid.of(Mesh.regular(library, "pointyHex", 5, 5)),
};
const upTo = (length: number) => Array.from({ length }, (_, index) => index);

for (const [name, grid] of Object.entries(grids)) {
  test(`${name}: centers pick their cells, and neighbors name the same edge`, () => {
    const mesh = grid.region(ORIGIN, 0);
    const cells = upTo(mesh.cellCount).map((cell) => mesh.idOfCell(cell));
    assert.deepEqual(grid.cellsAt(grid.cellCenters(cells)), cells);
    for (const cell of cells) {
      const [edges, vertices] = [grid.across(cell), grid.vertices(cell)];
      assert.deepEqual(
        edges.map((edge) => edge.cell),
        grid.neighbors(cell),
      );
      assert.deepEqual([edges.length >= 3, grid.corners(cell).length], [true, edges.length]);
      edges.forEach((edge, side) => {
        if (edge.cell.index !== NONE)
          assert.deepEqual(grid.across(edge.cell)[edge.side], { cell, side });
      });
      assert.ok(grid.vertexCells(vertices[0]).some((found) => isDeepStrictEqual(found, cell)));
      assert.ok(
        grid.vertexNeighbors(vertices[0]).some((next) => isDeepStrictEqual(next, vertices[1])),
      );
    }
    const [camera] = grid.cellCenters(cells);
    assert.deepEqual(new Streamer(grid).update(camera, 0.1).entered[0], grid.chunksAt([camera])[0]);
  });
}

test("a cell may have any number of corners", () => {
  const ring = upTo(9).flatMap((at) => [Math.cos(0.69 * at), Math.sin(0.69 * at), 0]);
  const mesh = Mesh.from(
    library,
    Float32Array.from(ring),
    Uint32Array.from(upTo(9)),
    Uint32Array.of(0, 9),
  );
  const grid = Grid.of(mesh);
  assert.deepEqual([...mesh.vertexIndices(grid.vertices(mesh.idOfCell(0)))], upTo(9));
  assert.equal(grid.cellsAt([[5, 5]])[0].index, NONE);
});

test("far coordinates convert to ids and back", () => {
  const places: Coordinates[] = [
    [-1, 7],
    [3e9, -3e9 - 1],
  ];
  for (const grid of TILINGS.map((tiling) => Grid.endless(library, tiling))) {
    assert.deepEqual(grid.coordinates(grid.cellsWith(places)), places);
    assert.throws(() => grid.cellsWith([[0.5, 0]]), RangeError);
  }
  const boxes = Grid.endless(library, "square", 2, 3);
  assert.deepEqual(boxes.cellCenters(boxes.cellsWith([places[0]])), [[-1, -22.5]]);
  assert.throws(() => organic.cellsWith(places), /coordinates/);
});

test("a town grows on endless squares", () => {
  const town = new Blocks(Grid.endless(library, "square", 0.25), 0.22);
  town.growTown(1, 3, ORIGIN, 1);
  assert.ok(town.chunks().length > 1);
  assert.ok(town.meshChunk(new Tiles(library), ORIGIN).cellCount > 100);
});

test("a mesh's queries give indices, which convert to ids and back", () => {
  const mesh = organic.region(ORIGIN, 1);
  const [cell] = organic.cellsAt([[3, 0.2]]);
  const [index] = mesh.cellsAt([[3, 0.2]]);
  assert.notEqual(index, cell.index);
  assert.deepEqual([mesh.idOfCell(index), mesh.cellsAlong([3, 0.2], [0, 0])[0]], [cell, index]);
  assert.deepEqual([...mesh.cellIndices([cell, { q: 5, r: 0, index: 0 }])], [index, NONE]);
  assert.deepEqual(Grid.of(mesh).cellsAt([[3, 0.2]]), [cell]);
  assert.deepEqual([...mesh.vertexIndices([mesh.idOfVertex(900)])], [900]);
  assert.throws(() => mesh.idOfCell(NONE), /cell is 4294967295/);
});

test("the cells of a dual are the grid's vertices", () => {
  const mesh = organic.region(ORIGIN, 1);
  const dual = mesh.dual();
  const { ofCells, ofVertices } = dual.dualIds();
  assert.deepEqual([...dual.cellsAt(organic.vertexPositions(ofCells))], upTo(dual.cellCount));
  assert.deepEqual([...mesh.cellIndices(ofVertices)], upTo(mesh.cellCount));
  assert.deepEqual([dual.cellIds, mesh.dualIds().ofCells], [undefined, []]);
});

test("the mesh of a chunk shows its own part of a landscape", () => {
  const [chunk, noise] = [{ q: 3, r: 2 }, new Noise(library, 1)];
  const [[mesh], [center]] = [organic.chunkMeshes([chunk]), organic.chunkCenters([chunk])];
  assert.deepEqual(noise.sampleCells(mesh), noise.sampleCells(mesh, center));
  assert.notDeepEqual(noise.sampleCells(mesh), noise.sampleCells(mesh, [0, 0]));
});

test("picking, ids and neighbors agree, far from the origin", () => {
  const grid = new OrganicGrid(library, 9);
  const cells = Array.from({ length: 190 }, (_, index) => ({ q: 1e6, r: -3e6, index }));
  assert.deepEqual(grid.cellsAt(grid.cellCenters(cells)), cells);
  for (const neighbor of grid.neighbors(cells[0])) {
    assert.ok(
      grid.neighbors(neighbor).some((back) => JSON.stringify(back) === JSON.stringify(cells[0])),
    );
  }
  const corners = grid.corners(cells[0]);
  const vertices = grid.vertexPositions(grid.verticesAt(corners)).flat();
  corners.flat().forEach((value, at) => assert.ok(Math.abs(value - vertices[at]) < 1e-6));
});

test("a streamer gives back the chunks that it gave", () => {
  const streamer = new Streamer(new OrganicGrid(library, 1));
  const { entered } = streamer.update([0, 0], 5);
  assert.deepEqual(entered[0], ORIGIN);
  const names = (chunks: readonly object[]) => chunks.map((chunk) => JSON.stringify(chunk)).sort();
  assert.deepEqual(names(streamer.update([100, 0], 5).left), names(entered));
});

test("a ray raises a block, which is then drawn and hit", () => {
  const blocks = new Blocks(new OrganicGrid(library, 1), 0.25);
  const down = { origin: [0.1, 0.1, 9], direction: [0, 0, -1], maxDistance: Infinity };
  const slot = blocks.raycast(down)?.empty;
  assert.ok(slot);
  assert.ok(blocks.set([slot], true).length >= 6);
  assert.deepEqual(blocks.filled(), [slot]);
  assert.deepEqual(blocks.raycast(down)?.block, slot);
  assert.ok(blocks.meshChunk(new Tiles(library), ORIGIN).cellCount > 0);
});
