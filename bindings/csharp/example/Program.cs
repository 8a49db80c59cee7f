using System;
using Quadrille;

using var grid = new OrganicGrid(seed: 7) { Axes = Axes.Unity };
using var mesh = grid.Region(Chunk.Origin, radius: 3);

// Buffers for the engine, in its axes and winding.
var positions = new Vec3[mesh.VertexCount];
var indices = new int[3 * mesh.TriangleCount];
mesh.Fill(positions, indices);

// A path between the cells at two points.
using var map = new PathMap(mesh);
using var searcher = new Searcher();
var path = searcher.Find(map, mesh.CellAt(new Vec3(-5, 0, 0)), mesh.CellAt(new Vec3(5, 0, 2)));
Console.WriteLine($"{mesh.CellCount} cells, and a path through {path.Cells.Length}");
