using System;
using System.Linq;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class TileTests
    {
        private static Mesh Lid() => new(
            new Vec3[] { new(0, 0, 0.5f), new(1, 0, 0.5f), new(1, 1, 0.5f), new(0, 1, 0.5f) }, Support.UpTo(4),
            new[] { 0, 4 });

        public static void Corner_states_fall_into_their_classes()
        {
            Tile tile = Tile.Classify(0b0110);
            Equal((Shape.Edge, (byte)0b0011, 1, false), (tile.Shape, tile.Corners, tile.Rotation, tile.Mirrored));
            var (states, tiles) = (Support.UpTo(256).Select(state => (byte)state).ToArray(), new Tile[256]);
            Tile.Classify(states, tiles);
            Equal(70, tiles.Select(each => each.Shape).Distinct().Count());
            Tile.Classify(states, tiles, mirror: true);
            Equal((55, true), (tiles.Select(each => each.Shape).Distinct().Count(), tiles.Any(each => each.Mirrored)));
        }

        public static void A_tile_is_fitted_to_its_cell()
        {
            using var lid = Lid();
            using var ground = Support.Squares(3, 1);
            using var fitted = ground.FitTiles(new[] { lid },
                new[] { new Fitting(ground.IdOfCell(2), 0, 1, true, bottom: 2, top: 4) });
            Equal((new Vec3(2, -1, 3), new Vec3(3, 0, 3)), fitted.Bounds());

            using var grid = new OrganicGrid(1);
            var cell = new CellId(new Chunk(8, -3), 40);
            using var organic = grid.FitTiles(new[] { lid }, new[] { new Fitting(cell, 0, top: 0) }, cell.Chunk);
            Equal(cell, grid.CellAt(organic.Center(0), cell.Chunk));

            // A refusal lets go of the tiles before the bad one.
            Throws<ArgumentNullException>(() => ground.FitTiles(new[] { lid, null! }, default));
            lid.SmoothNormals();
        }

        public static void A_click_builds_paints_and_clears_a_block()
        {
            using var ground = Support.Squares(4, 4);
            ground.Axes = Axes.Godot;
            using var blocks = new Blocks(ground, layerHeight: 2);
            var ray = new Ray(new DVec3(2.1, 9, 1.1), new DVec3(0, -1, 0));
            BlockHit floor = blocks.Raycast(ray);
            var slot = new Block(ground.IdOfVertex(ground.VertexAt(new Vec3(2, 0, 1))), 0);
            True(floor.Found && floor.Block == null && floor.Empty == slot);

            LayeredCell[] redraw = blocks.Set(slot, true).ToArray();
            Equal(8, redraw.Length);
            True(redraw.All(cell => blocks.Corners(cell) != 0) && blocks.IsFilled(slot));
            BlockHit top = blocks.Raycast(ray);
            Equal((Face.Top, slot, new Block(slot.Vertex, 1)), (top.Face, top.Block!.Value, top.Empty!.Value));
            Equal((7.0, 2.0, new DVec3(0, 1, 0)), (top.Distance, top.Point.Y, top.Normal));

            var paint = new Paint(new Rgba(1, 2, 3), new Rgba(4, 5, 6));
            Same(redraw, blocks.Paint(slot.Vertex, paint).ToArray());
            Equal(paint, blocks.PaintOf(slot.Vertex));
            using var tiles = TileSet.BuiltIn();
            using Mesh whole = blocks.Mesh(tiles), cells = blocks.MeshCells(tiles, redraw),
                sea = blocks.MeshWithSea(tiles);
            True(whole.CellCount > 0 && whole.CellCount == cells.CellCount && sea.CellCount > whole.CellCount);

            Same(new[] { slot }, blocks.Filled());
            blocks.Set(slot, false);
            Equal(0, blocks.Filled().Length);
        }

        public static void A_town_is_the_sum_of_its_chunks_and_loads_from_its_blocks()
        {
            using var grid = new OrganicGrid(2);
            using var tiles = TileSet.BuiltIn();
            using Blocks town = new(grid, 0.22f), loaded = new(grid, 0.22f);
            town.GrowTown(seed: 1, layers: 3, new Chunk(5, 5), radius: 0);
            using var whole = town.Mesh(tiles, new Chunk(5, 5));
            True(whole.CellCount > 100 && town.Chunks().Contains(new Chunk(5, 5)));
            Equal(whole.CellCount, town.Chunks().Sum(chunk => town.MeshChunk(tiles, chunk, chunk).CellCount));
            loaded.Set(town.Filled(), true);
            Same(town.Filled(), loaded.Filled());
        }

        public static void Blocks_have_kinds_and_named_tiles_draw_them()
        {
            using var lid = Lid();
            using var tiles = new TileSet();
            tiles.Add("0000-3000 Cobbles.001", lid);
            Throws<QuadrilleException>(() => tiles.Add("Camera", lid));
            using var copy = tiles.MeshOf(0);
            Equal((1, "0000_3000_cobbles_001", 1), (tiles.Count, tiles.NameOf(0), copy.CellCount));

            using var ground = Support.Squares(2, 2);
            using var blocks = new Blocks(ground, 2);
            var slot = new Block(ground.IdOfVertex(ground.VertexAt(new Vec3(1, -1, 0))), 1);
            var paint = new Paint(new Rgba(1, 2, 3, 255), new Rgba(4, 5, 6, 255));
            blocks.Paint(slot.Vertex, paint);
            LayeredCell[] redraw = blocks.Build(slot, BlockKind.Road).ToArray();
            var filled = new bool[1];
            blocks.Get(new[] { slot }, filled);
            True(blocks.KindOf(slot) == BlockKind.Road && blocks.IsFilled(slot) && filled[0].Equals(true));

            PlacedTile[] placed = blocks.PlacedChunk(tiles, default), again = new PlacedTile[4];
            Equal((4, 4), (placed.Length, blocks.PlacedCells(tiles, redraw, again)));
            Same(placed.Select(each => each.Cell), again.Select(each => each.Cell));
            Equal(4, placed.Select(each => each.Rotation).Distinct().Count());
            foreach (PlacedTile each in placed)
            {
                Equal((0, 1, false, paint), (each.Tile, each.Cell.Level, each.Mirrored, each.PaintAt(0)));
                Equal((new Vec3(1, -1, 1), new Vec3(1, -1, 3)), (each.Corner(0), each.Corner(4)));
            }
        }

        public static void A_furnished_town_has_every_kind()
        {
            using var grid = new OrganicGrid(7);
            using var town = new Blocks(grid, 0.22f);
            town.GrowTown(seed: 7, layers: 8);
            town.FurnishTown(seed: 7);
            Same(new[] { BlockKind.House, BlockKind.Wall, BlockKind.Road, BlockKind.Field },
                town.Filled().Select(town.KindOf).Distinct().OrderBy(kind => kind));
        }

        public static void Tiles_of_one_s_own_go_through_a_folder() => Support.InFolder(folder =>
        {
            using var lid = Lid();
            using var tiles = new TileSet();
            tiles.Add(0b0000_0001, lid, level: 1);
            tiles.Add(0b0001_0000, lid);
            tiles.Save(folder);
            using var loaded = TileSet.Load(folder);
            using var ground = Support.Squares(2, 2);
            using var blocks = new Blocks(ground, 1);
            blocks.Set(new Block(ground.IdOfVertex(ground.VertexAt(new Vec3(1, -1, 0))), 0), true);
            using var mesh = blocks.Mesh(loaded);
            Near(8, mesh.Area());
        });
    }
}
