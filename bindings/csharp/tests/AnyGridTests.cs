using System;
using System.Collections.Generic;
using System.Linq;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class AnyGridTests
    {
        private static readonly Tiling[] Tilings = { Tiling.Triangle, Tiling.Square, Tiling.PointyHex, Tiling.FlatHex };

        private static IEnumerable<Grid> EveryKind()
        {
            using var organic = OrganicGrid.Hexagon(1);
            using var regular = RegularGrid.Hexagon(Tiling.FlatHex, 3);
            var others = new[] { new OrganicGrid(4), new Grid(organic), new Grid(regular) };
            foreach (Grid grid in Tilings.Select(tiling => Grid.Endless(tiling)).Concat(others))
                using (grid) yield return grid;
        }

        public static void Neighbors_are_mutual_and_name_the_same_edge()
        {
            foreach (Grid grid in EveryKind())
            {
                using var mesh = grid.Region(Chunk.Origin, 0);
                var (edges, back, neighbors) = (new Edge[6], new Edge[6], new CellId[6]);
                foreach (CellId cell in Support.UpTo(mesh.CellCount).Select(mesh.IdOfCell))
                {
                    Equal(cell, grid.CellAt(grid.CellCenter(cell)));
                    int sides = grid.CellAcross(cell, edges);
                    True(sides >= 3 && sides == grid.CellNeighbors(cell, neighbors));
                    for (int side = 0; side < sides; side++)
                    {
                        Equal(neighbors[side], edges[side].Cell);
                        if (neighbors[side].Index == Library.None) continue;
                        grid.CellAcross(neighbors[side], back);
                        Equal(new Edge(cell, side), back[edges[side].Side]);
                    }
                }
            }
        }

        public static void A_vertex_is_a_neighbor_of_the_next_in_its_cell()
        {
            foreach (Grid grid in EveryKind())
            {
                var (corners, neighbors, offsets) = (new VertexId[6], new VertexId[12], new int[3]);
                grid.CellVertices(grid.CellAt(new DVec3(0.1, -0.2, 0)), corners);
                int count = grid.VertexNeighbors(corners.AsSpan(0, 2), neighbors, offsets);
                True(neighbors[..offsets[1]].Contains(corners[1]) && neighbors[offsets[1]..count].Contains(corners[0]));
                Equal(grid.VertexCells(corners[0], default), grid.VertexNeighbors(corners[0], default));
            }
        }

        public static void Every_grid_streams_and_has_paths_round_walls()
        {
            using var searcher = new Searcher();
            foreach (Grid grid in EveryKind())
            {
                using var streamer = new Streamer(grid);
                True(streamer.Update(default, 1).Entered.ToArray().Contains(grid.ChunkAt(default)));
                using var map = new InfiniteMap(grid);
                CellId start = grid.CellAt(new DVec3(0.1, -1.6, 0)), goal = grid.CellAt(new DVec3(0.1, 1.6, 0));
                Path<CellId> direct = searcher.Find(map, start, goal);
                CellId middle = direct.Cells[direct.Cells.Length / 2];
                map.SetWall(middle, true);
                Path<CellId> round = searcher.Find(map, start, goal);
                True(round.Found && round.Cost >= direct.Cost - 1e-5 && !round.Cells.ToArray().Contains(middle));
            }
        }

        public static void Far_coordinates_convert_to_ids_and_back()
        {
            var places = new LVec2[] { new(0, 0), new(-1, 7), new(3_000_000_000, -3_000_000_001) };
            foreach (Tiling tiling in Tilings)
            {
                using var grid = Grid.Endless(tiling);
                var (cells, back) = (new CellId[3], new LVec2[3]);
                grid.CellsWith(places, cells);
                grid.Coordinates(cells, back);
                Same(places, back);
                Equal(0UL, grid.CachedBytes);
            }
            using var boxes = Grid.Endless(Tiling.Square, 2, 3);
            Near(new DVec3(-1, -22.5, 0), boxes.CellCenter(boxes.CellWith(places[1])));
            using var organic = new OrganicGrid(1);
            Refused(ErrorKind.Invalid, "coordinates", () => organic.Coordinates(default));
            Refused(ErrorKind.Invalid, "tiling", () => Grid.Endless((Tiling)9));
        }

        public static void A_regular_grid_keeps_its_cells_and_axes_as_a_grid()
        {
            using var regular = RegularGrid.Rectangle(Tiling.PointyHex, 5, 4);
            regular.Axes = Axes.Godot;
            using var grid = new Grid(regular);
            CellId cell = grid.CellWith(new IVec2(2, 3));
            Equal((17, new LVec2(2, 3)), (cell.Index, grid.Coordinates(cell)));
            Near(regular.Center(17), grid.CellCenter(cell));
            Equal((Library.None, Library.None),
                (grid.CellWith(new LVec2(5, 0)).Index, grid.CellAt(new DVec3(-9, 0, 0)).Index));
        }

        public static void A_path_on_endless_squares_crosses_chunks_at_its_exact_cost()
        {
            using var grid = Grid.Endless(Tiling.Square);
            using var map = new InfiniteMap(grid);
            using var searcher = new Searcher();
            Path<CellId> path = searcher.Find(map, grid.CellWith(new LVec2(-40, 5)), grid.CellWith(new LVec2(60, -25)));
            Near(130, path.Cost);
            True(path.Cells.ToArray().Select(cell => cell.Chunk).Distinct().Count() > 2);
        }

        public static void A_town_grows_on_endless_squares()
        {
            using var grid = Grid.Endless(Tiling.Square, 0.25f);
            using var town = new Blocks(grid, 0.22f);
            using var tiles = TileSet.BuiltIn();
            town.GrowTown(seed: 1, layers: 3);
            using Mesh whole = town.Mesh(tiles), withSea = town.MeshWithSea(tiles);
            True(town.Chunks().Length > 1 && whole.CellCount > 100 && withSea.CellCount > whole.CellCount);
            Equal(whole.CellCount, town.Chunks().Sum(chunk => town.MeshChunk(tiles, chunk).CellCount));
        }

        public static void Your_own_chunks_keep_their_colors_and_heights()
        {
            var red = new Rgba(255, 0, 0);
            using var grid = new OrganicGrid(7, (_, random) =>
            {
                Mesh chunk = OrganicGrid.Hexagon(random.Bits(), stage: Stage.Quads);
                chunk.SetColors(Enumerable.Repeat(red, chunk.VertexCount).ToArray());
                chunk.SetHeights(Enumerable.Repeat(2f, chunk.VertexCount).ToArray());
                return chunk;
            });
            using var mesh = grid.Region(Chunk.Origin, 1);
            Same(new[] { red }, mesh.LeaseColors().Copy().Distinct());
            Near(3, grid.Raycast(new Ray(new DVec3(9, 1, 5), new DVec3(0, 0, -1))).Distance);
        }
    }
}
