using System;
using System.IO;
using System.Linq;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class WorldTests
    {
        public static void A_map_of_one_s_own_is_kept_and_pictured() => Support.InFolder(folder =>
        {
            var (tiles, heights) = (new byte[] { 0, 1, 1, 0, 0, 1 }, new[] { 0, 0.2f, 0.4f, 0.6f, 0.8f, 1 });
            using var map = new WorldMap(3, 2, tiles, heights);
            Equal((3, 2), (map.Width, map.Height));
            Same(tiles, map.LeaseTiles().Copy());
            Same(heights, map.LeaseHeights().Copy());
            Equal((30, 20), Support.PngSize(map.Encode(Format.Png, Palette.WaterLand(), scale: 10)));
            Equal((3, 2), Support.PngSize(map.EncodeHeightmap()));
            map.Save(folder + "a.svg", Palette.Caves(), 2);
            Same(map.Encode(Format.Svg, Palette.Caves(), 2), File.ReadAllBytes(folder + "a.svg"));
            map.SaveHeightmap(folder + "a.png");
            Same(map.EncodeHeightmap(), File.ReadAllBytes(folder + "a.png"));

            var colors = new Rgba[6];
            Palette.Paint(Palette.Landscape(), tiles, colors);
            Same(tiles.Select(tile => Palette.Landscape()[tile]), colors);
            Refused(ErrorKind.Invalid, "9", () => Palette.Paint(Palette.Caves(), new byte[] { 9 }, colors));
            Throws<ArgumentException>(() => _ = new WorldMap(3, 3, tiles), "needs 9");
        });

        public static void Random_tiles_are_even()
        {
            using var map = WorldMap.Random(1, 100, 50);
            Near(0.5, map.LeaseTiles().Copy().Average(tile => tile), 0.03);
            Equal((100, 0), (map.Width, map.LeaseHeights().Copy().Length));
            using var mesh = Support.Squares(100, 50);
            var tiles = new byte[mesh.CellCount];
            WorldMap.RandomOn(1, mesh, tiles);
            Near(0.5, tiles.Average(tile => tile), 0.03);
        }

        public static void Caves_step_and_connect()
        {
            using var raw = WorldMap.Caves(3, 60, 40, new CavesOptions { Steps = 0 });
            using WorldMap stepped = raw.StepCaves(5), caves = WorldMap.Caves(3, 60, 40);
            Same(caves.LeaseTiles().Copy(), stepped.LeaseTiles().Copy());

            using var mesh = Support.Squares(60, 40);
            using var map = new PathMap(mesh);
            var tiles = new byte[mesh.CellCount];
            WorldMap.CavesOn(3, mesh, tiles, new CavesOptions { Rock = 0.5f, Connected = true });
            map.SetWalls(tiles.Select(tile => tile == CaveTile.Rock).ToArray());
            Equal((true, 1), (tiles.Contains(CaveTile.Rock), map.Parts(new int[tiles.Length])));
        }

        public static void A_window_of_noise_is_the_samples_under_it()
        {
            using var noise = new Noise(8, new NoiseOptions { FeatureSize = 8, Octaves = 3 }) { Axes = Axes.Godot };
            using var window = noise.Window(-20, 5_000_000_000, 30, 20);
            using var mesh = Support.Squares(30, 20);
            var (heights, tiles, corner) = (new float[600], new byte[600], new DVec3(-20, 0, 5e9));
            noise.SampleCells(mesh, heights, tiles, corner);
            Same(window.LeaseHeights().Copy(), heights);
            Same(window.LeaseTiles().Copy(), tiles);
            Equal((heights[31], tiles[31]), noise.Sample(new DVec3(-18.5, 7, 5e9 + 1.5)));
            var (shore, land, hills, snow) = noise.Thresholds();
            True(shore < land && land < hills && hills < snow && tiles.Distinct().Count() > 2);
            Same(heights.Select(height => height < shore), tiles.Select(tile => tile == NoiseTile.Water));

            var atVertices = new float[mesh.VertexCount];
            noise.SampleVertices(mesh, atVertices);
            mesh.Axes = Axes.Godot;
            Equal(noise.HeightAt(mesh.Positions()[40]), atVertices[40]);
            Throws<ArgumentException>(() => noise.SampleVertices(mesh, default), "heights");
        }

        public static void An_island_has_water_all_round()
        {
            var options = new NoiseOptions { Island = Island.Filling(64, 32), FeatureSize = 8 };
            Equal(15.5, options.Island!.Value.RadiusY);
            using var noise = new Noise(1, options);
            using var map = noise.Window(0, 0, 64, 32);
            byte[] tiles = map.LeaseTiles().Copy();
            True(tiles.Take(64).Concat(tiles.Skip(31 * 64)).All(tile => tile == NoiseTile.Water)
                && tiles.Max() > NoiseTile.Water);
        }
    }
}
