using System;
using System.IO;
using System.Linq;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class GameWorldTests
    {
        private static GameWorld Hills()
        {
            using var flat = new OrganicGrid(7);
            using var hills = flat.WithNoise(5, 2, new NoiseOptions { FeatureSize = 4 });
            return new GameWorld(hills, 0.22f);
        }

        public static void A_loaded_world_tells_its_layer_height()
        {
            using var grid = new OrganicGrid(1);
            using var world = new GameWorld(grid, 0.7f);
            using var loaded = GameWorld.Read(world.Encode());
            Equal(0.7f, loaded.Blocks.LayerHeight);
        }

        public static void A_world_s_axes_are_those_of_its_parts()
        {
            using GameWorld world = Hills();
            CellId north = world.Grid.CellAt(new DVec3(1, 5, 0));
            world.Axes = Axes.Unity;
            Equal(north, world.Grid.CellAt(new DVec3(1, 0, 5)));
            Equal((Axes.Unity, Axes.Unity), (world.Blocks.Axes, world.Map.Axes));
        }

        public static void A_function_gives_heights_in_the_engine_s_axes()
        {
            using var flat = new OrganicGrid(7) { Axes = Axes.Unity };
            var options = new TerrainOptions
            {
                SeaLevel = -0.25f,
                TextureSize = 2,
                Colors = new[] { (0f, new Rgba(1, 2, 3)) },
            };
            using var ramp = flat.WithHeights((points, heights) =>
            {
                for (int i = 0; i < points.Length; i++) heights[i] = (float)Math.Clamp(points[i].Z / 2, -5, 5);
            }, -5, 5, options);
            Support.Collect();
            Near(0.75, ramp.Raycast(new Ray(new DVec3(0.3, 9, 1.5), new DVec3(0, -1, 0))).Point.Y);
            Near(-0.25, ramp.Raycast(new Ray(new DVec3(0.3, 9, -3), new DVec3(0, -1, 0))).Point.Y);
            VertexId deep = ramp.VertexAt(new DVec3(0, 0, -3));
            Near(ramp.VertexPosition(deep).Z / 2, ramp.VertexHeight(deep));
            using Mesh mesh = ramp.ChunkMeshes(new[] { new Chunk(0, 2) })[0];
            Near(ramp.ChunkCenter(new Chunk(0, 2)), mesh.Origin);

            var thrown = new FormatException("no hills today");
            using var failing = flat.WithHeights((_, _) => throw thrown);
            Equal(thrown, Refused(ErrorKind.Callback, "no hills", () => failing.CellAt(default)).InnerException);
            using var level = flat.WithHeights();
            Equal(0f, level.VertexHeight(deep));
        }

        public static void All_edits_are_undone_redone_saved_and_loaded()
        {
            using var world = Hills();
            using var gold = new Layer<CellId, long>(world, "gold", 5);
            using var fences = new Layer<Edge, byte>(world, "fences");
            byte[] empty = world.Encode();
            CellId cell = world.Grid.CellAt(default);
            VertexId vertex = world.Grid.VertexAt(default);
            var sides = new Edge[4];
            world.Grid.CellAcross(cell, sides);
            gold.Set(cell, 1L << 40);
            fences.Set(sides[2], 3);
            world.Map.SetCost(cell, 7);
            world.Blocks.Set(new Block(vertex, 0), true);
            Same(new[] { Chunk.Origin }, world.SetHeights(new[] { vertex }, new[] { 4f }).ToArray());
            byte[] edited = world.Encode();

            True(world.Undo(out ReadOnlySpan<Chunk> changed) && changed.Length == 1 && !world.Undo(out _));
            Same(empty, world.Encode());
            Equal(5L, gold.Get(cell));
            True(world.Redo(out _));
            Same(edited, world.Encode());
            world.SetUndoLimit(0);
            True(!world.Undo(out _));

            Support.InFolder(folder =>
            {
                world.Save(Path.Combine(folder, "a.world"));
                using var again = GameWorld.Load(Path.Combine(folder, "a.world"));
                using var itsFences = new Layer<Edge, byte>(again, "fences");
                Equal((byte)3, itsFences.Get(new Edge(cell, 2)));
                Equal((7f, 4f), (again.Map.Cost(cell), again.Grid.VertexHeight(vertex)));
                Same(world.Blocks.Filled(), again.Blocks.Filled());
            });
            Refused(ErrorKind.Invalid, "cut short", () => world.Restore(empty.AsSpan(0, 40)));
            Refused(ErrorKind.Invalid, "not a saved world", () => GameWorld.Read(new byte[] { 1 }));
            Equal(1L << 40, gold.Get(cell));
            world.Restore(empty);
            True(gold.Get(cell) == 5 && !world.Blocks.IsFilled(new Block(vertex, 0)));
        }

        public static void A_layer_s_function_and_a_map_s_see_the_ground()
        {
            using var world = Hills();
            using var snow = new Layer<VertexId, float>(world, "snow", 1, (_, _, heights, values) =>
            {
                for (int i = 0; i < values.Length; i++) values[i] += heights[i];
            });
            world.Map.SetBase(2, (chunk, _, _, costs) => costs.Fill(chunk.Q == 1 ? float.PositiveInfinity : 2));
            Support.Collect();
            world.Sculpt(default, 1, Brush.Level, 3);
            Equal(4f, snow.Get(world.Grid.VertexAt(default)));
            var all = new float[snow.GetChunk(Chunk.Origin, default)];
            snow.SetChunk(Chunk.Origin, all);
            Equal(0f, snow.Get(world.Grid.VertexAt(default)));
            snow.Reset(new[] { world.Grid.VertexAt(default) });
            Equal(4f, snow.Get(world.Grid.VertexAt(default)));
            True(world.Map.IsWall(new CellId(new Chunk(1, 0), 9)) && world.Map.Cost(world.Grid.CellAt(default)) == 2);

            // A function that would change the world under the call that reads it is refused.
            using var sly = new Layer<CellId, int>(world, "sly", fill: (_, _, _, _) => world.Commit());
            Refused(ErrorKind.Callback, "cannot change", () => sly.Get(world.Grid.CellAt(default)));
            Throws<NotSupportedException>(() => _ = new Layer<int, int>(world, "indices"));
        }

        public static void A_change_to_the_first_item_of_an_edge_is_kept()
        {
            using var board = RegularGrid.Rectangle(Tiling.Square, columns: 2, rows: 1);
            using var grid = new Grid(board);
            using var world = new GameWorld(grid, layerHeight: 1);
            using var fences = new Layer<Edge, byte>(world, "fences");
            byte[] items = { 0, 7, 0, 0, 0, 0, 0, 0 };
            fences.SetChunk(Chunk.Origin, items);
            fences.GetChunk(Chunk.Origin, items);
            Same(new byte[] { 0, 7, 0, 0, 0, 0, 0, 7 }, items);
        }

        public static void A_save_of_a_map_with_a_function_asks_for_it()
        {
            using GameWorld world = Hills(), again = Hills();
            ChunkFiller<float> swamp = (_, _, _, costs) => costs.Fill(3);
            world.Map.SetBase(3, swamp);
            byte[] saved = world.Encode();
            Refused(ErrorKind.Invalid, "come from a function", () => GameWorld.Read(saved));
            Refused(ErrorKind.Invalid, "come from a function", () => again.Restore(saved));
            again.Map.SetBase(3, swamp);
            again.Restore(saved);
            Equal(3f, again.Map.Cost(again.Grid.CellAt(default)));
        }

        public static void A_map_whose_function_fails_gives_no_other_costs()
        {
            using var world = Hills();
            world.Map.SetBase(1, (_, _, _, _) => throw new InvalidOperationException("no luck"));
            Refused(ErrorKind.Callback, "fill", () => world.Map.Cost(world.Grid.CellAt(default)));
            Refused(ErrorKind.Callback, "fill", () => world.Map.IsWall(world.Grid.CellAt(default)));
        }

        public static void Parts_outlive_a_forgotten_world_and_end_with_a_disposed_one()
        {
            Blocks blocks = Hills().Blocks;
            Support.Collect();
            blocks.GrowTown(1, 4);
            True(blocks.Filled().Length > 0);
            GameWorld world = Hills();
            world.Dispose();
            Throws<ObjectDisposedException>(() => world.Blocks.Filled());
        }

        public static void Generators_give_a_cell_the_value_that_a_large_region_has()
        {
            using var grid = new OrganicGrid(7);
            using Mesh region = grid.Region(new Chunk(1, 0), 3);
            CellId[] cells = region.LeaseCellIds().Copy().Where(id => id.Chunk == Chunk.Origin).ToArray();
            var (all, some) = (new byte[region.CellCount], new byte[cells.Length]);
            WorldMap.CavesOn(3, region, all);
            grid.CaveTiles(3, cells, some);
            Same(cells.Select(id => all[region.IndexOfCell(id)]), some);
            Equal(2, some.Distinct().Count());
            WorldMap.RandomOn(3, region, all);
            grid.RandomTiles(3, cells, some);
            Same(cells.Select(id => all[region.IndexOfCell(id)]), some);
            grid.NoiseTiles(3, cells, some, new NoiseOptions { FeatureSize = 1 });
            True(some.Distinct().Count() > 2);
        }
    }
}
