#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class GridTests
    {
        public static void Regular_grids_agree_with_their_meshes()
        {
            foreach (var (tiling, corners) in new[] { (Tiling.Triangle, 3), (Tiling.Square, 4), (Tiling.PointyHex, 6),
                (Tiling.FlatHex, 6) })
            {
                using var grid = RegularGrid.Rectangle(tiling, 5, 4, 2, 3);
                grid.Axes = Axes.Godot;
                grid.CenterOn(new Vec3(10, 0, 20));
                using var mesh = grid.Mesh();
                Equal((20, corners, Axes.Godot), (grid.CellCount, grid.CornersPerCell, mesh.Axes));
                var (min, max) = grid.Bounds();
                Near(new Vec3(20, 0, 40), new Vec3(min.X + max.X, 0, min.Z + max.Z), 1e-4);
                int[][] adjacency = mesh.LeaseAdjacency().Copy();
                for (int cell = 0; cell < 20; cell++)
                {
                    Equal(new IVec2(cell % 5, cell / 5), grid.Coordinates(cell));
                    Equal(cell, grid.Index(grid.Coordinates(cell)));
                    Near(mesh.Center(cell), grid.Center(cell), 1e-4);
                    Equal(cell, grid.CellAt(mesh.Center(cell)));
                    var neighbors = new int[corners];
                    grid.Neighbors(cell, neighbors);
                    Same(adjacency[cell].OrderBy(n => n), neighbors.Where(n => n != Library.None).OrderBy(n => n));
                    Equal(1, grid.Distance(cell, adjacency[cell][0]));
                }
                Equal((Library.None, Library.None), (grid.Index(new IVec2(-1, 0)), grid.CellAt(default)));
            }
            using RegularGrid triangles = RegularGrid.Hexagon(Tiling.Triangle, 4),
                hexes = RegularGrid.Hexagon(Tiling.FlatHex, 2);
            Equal((96, 19), (triangles.CellCount, hexes.CellCount));
        }

        public static void Options_start_as_the_library_s_defaults()
        {
            var organic = new OrganicOptions();
            Equal((4, 0.5f, Pairing.Balanced, Relaxation.Square),
                (organic.Side, organic.Edge, organic.Pairing, organic.Relaxation));
            Equal(128, organic.Relief);
            Equal((null, 0f, true), (organic.Iterations, organic.Variety, organic.CacheBytes >= 64_000_000));
            var relax = new RelaxOptions();
            Equal((Relaxation.Square, null, true), (relax.Relaxation, relax.Iterations, relax.PinBorder));
            var search = new Search();
            Equal((0, false, true), (search.Budget, search.Partial, search.Jump));
            var caves = new CavesOptions();
            Equal((0.47f, 5, false), (caves.Rock, caves.Steps, caves.Connected));
            var noise = new NoiseOptions();
            Equal((32f, 5, 0.5f, false), (noise.FeatureSize, noise.Octaves, noise.Roughness, noise.Island.HasValue));
            Equal((0.4f, 0.1f, 0.22f, 0.06f), (noise.Water, noise.Shore, noise.Hills, noise.Snow));
            Equal((1600, false), (new MeshStyle().Pixels, new MeshStyle().Links));
        }

        public static void Each_organic_option_changes_the_grid()
        {
            var variants = new OrganicOptions?[]
            {
                null, new() { Side = 3 }, new() { Edge = 1 }, new() { Pairing = Pairing.Random },
                new() { Relaxation = Relaxation.None }, new() { Iterations = 2 }, new() { Variety = 1 },
            };
            Equal(variants.Length, variants.Select(options =>
            {
                using var grid = new OrganicGrid(7, options);
                using var mesh = grid.Region(Chunk.Origin, 0);
                return string.Concat(mesh.Positions());
            }).Distinct().Count());
        }

        public static void A_chunk_is_the_same_however_it_is_asked_for()
        {
            using var grid = new OrganicGrid(7);
            var chunk = new Chunk(2_000_000_000, -5);
            using Mesh region = grid.Region(chunk, 0, chunk), rectangle = grid.Rectangle(chunk, 1, 1, chunk);
            using var listed = grid.Chunks(new[] { chunk, chunk }, chunk);
            Mesh[] streamed = grid.ChunkMeshes(new[] { Chunk.Origin, chunk });
            foreach (Mesh mesh in new[] { rectangle, listed, streamed[1] }) Same(region.Positions(), mesh.Positions());
            Same(Support.UpTo(region.CellCount).Select(index => new CellId(chunk, index)),
                region.LeaseCellIds().Copy());
            True(grid.CachedBytes > 0);
            Equal(0, grid.ChunkMeshes(default).Length);
            Refused(ErrorKind.Limit, "origin", () => grid.Region(chunk, 0));
            using var wide = grid.Rectangle(Chunk.Origin, 3, 1);
            True(wide.LeaseCellIds().Copy().All(id => id.Chunk.R == 0));
        }

        public static void A_hexagon_goes_through_its_stages()
        {
            using Mesh triangles = OrganicGrid.Hexagon(1, stage: Stage.Triangles),
                paired = OrganicGrid.Hexagon(1, stage: Stage.Paired);
            using var relaxed = OrganicGrid.Hexagon(1);
            Equal((96, paired.CornerCount), (triangles.CellCount, relaxed.CellCount));
            Near(6 * Math.Sqrt(3), relaxed.Area(), 1e-4);
        }

        public static void Questions_by_id_agree_with_the_mesh()
        {
            using var grid = new OrganicGrid(3) { Axes = Axes.Unity };
            var origin = new Chunk(-40, 9);
            using var mesh = grid.Region(origin, 1, origin);
            var (cells, vertices, corners) =
                (mesh.LeaseCellIds().Copy(), mesh.LeaseVertexIds().Copy(), mesh.LeaseCells().Copy());
            var (ids, own, round, points) = (new CellId[4], new VertexId[4], new CellId[6], new DVec3[4]);
            Vec3[] positions = mesh.Positions();
            for (int cell = 0; cell < cells.Length; cell += 17)
            {
                Near(mesh.Center(cell), grid.CellCenter(cells[cell], origin));
                Equal(4, grid.CellCorners(cells[cell], points, origin));
                Equal(4, grid.CellVertices(cells[cell], own));
                Same(corners[cell].Select(vertex => vertices[vertex]), own);
                Near(positions[corners[cell][2]], points[2]);
                Near(points[2], grid.VertexPosition(own[2], origin));
                int count = grid.VertexCells(own[0], round);
                True(round.Take(count).Contains(cells[cell]));
                Equal(4, grid.CellNeighbors(cells[cell], ids));
                True(round.Take(count).Contains(ids[0]));
            }
            var offsets = new int[4];
            Equal(12, grid.CellNeighbors(cells.AsSpan(0, 3), ids, offsets));
            Same(new[] { 0, 4, 8, 12 }, offsets);

            Near(2 * Math.Sqrt(3), grid.ChunkWidth);
            Near(new DVec3(Math.Sqrt(3), 0, 3), grid.ChunkCenter(new Chunk(-40, 10), origin));
            Equal(new Chunk(-39, 9), grid.ChunkAt(new DVec3(3, 100, 0), origin));
        }

        public static void A_streamer_keeps_the_chunks_round_the_camera()
        {
            using var grid = new OrganicGrid(1) { Axes = Axes.Godot };
            using var streamer = new Streamer(grid);
            var loaded = new HashSet<Chunk>();
            for (int step = 0; step < 100; step++)
            {
                var camera = new DVec3(0.3 * step, 10, step);
                StreamChanges changes = streamer.Update(camera, 6);
                foreach (Chunk chunk in changes.Left) True(loaded.Remove(chunk));
                foreach (Chunk chunk in changes.Entered) True(loaded.Add(chunk));
                True(loaded.Contains(grid.ChunkAt(camera)) && loaded.Count < 40);
            }
        }

        public static void A_loader_hands_over_what_a_streamer_lists()
        {
            using var grid = new OrganicGrid(1) { Axes = Axes.Unity };
            using var streamer = new Streamer(grid);
            using var loader = new Loader(grid);
            var listed = new HashSet<Chunk>(streamer.Update(new DVec3(50, 0, 9), 12).Entered.ToArray());
            Equal(3, loader.Update(new DVec3(50, 0, 9), 12, 3, wait: true).Entered.ToArray().Count(listed.Remove));
            while (loader.Pending > 0)
                foreach (Chunk chunk in loader.Update(new DVec3(50, 0, 9), 12, 2).Entered) True(listed.Remove(chunk));
            Equal(0, listed.Count);
        }

        public static void Vectors_convert_and_print_in_any_locale()
        {
            Equal("(-1.5, 2, 0)", ((Vec3)new Vec2(-1.5f, 2)).ToString());
            Equal("(-1, 2, 3)", new CellId(new Chunk(-1, 2), 3).ToString());
            Equal("(0, 0, 0), side 2", new Edge(default, 2).ToString());
            var theirs = new System.Numerics.Vector3[] { new(1, 2, 3) };
            Vec3.View(theirs)[0].Y = 5;
            Equal(new DVec3(1, 5, 3), theirs[0]);
            Throws<ArgumentException>(() => Vec3.View(new DVec3[1]), "24 bytes");
        }
    }
}
