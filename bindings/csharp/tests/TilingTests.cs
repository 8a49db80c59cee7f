#nullable enable
using System;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class TilingTests
    {
        public static void Each_tiling_has_its_own_cells()
        {
            using Grid cairo = Grid.Endless(Pattern.Cairo), rhombi = Grid.Endless(Pattern.Rhombille, 2),
                hexes = new VoronoiGrid(1, new VoronoiOptions { Wildness = 0 });
            foreach (var (grid, count) in new[] { (cairo, 5), (rhombi, 4), (hexes, 6) })
            {
                using var mesh = grid.Region(Chunk.Origin, 1);
                Equal(count * mesh.CellCount, mesh.CornerCount);
            }
            Throws<QuadrilleException>(() => new VoronoiGrid(1, new VoronoiOptions { Spacing = 0 }).Dispose());
        }

        public static void A_unit_repeats_along_vectors_in_its_axes()
        {
            using var square = RegularGrid.Rectangle(Tiling.Square, 1, 1, 2, 3);
            square.Axes = Axes.Godot;
            using var unit = square.Mesh();
            using var grid = Grid.Repeating(unit, new DVec3(2, 0, 0), new DVec3(0, 0, 3));
            Equal(new DVec3(101, 0, 31.5), grid.CellCenter(grid.CellAt(new DVec3(100.2, 0, 30.1))));
        }

        public static void A_world_and_its_landscape_wrap()
        {
            using var endless = new OrganicGrid(7) { Axes = Axes.Godot };
            using var world = endless.Wrapped(6, 4);
            var (width, depth) = world.Period;
            DVec3 here = new(0.5, 0, 0.25), copy = new(0.5 + 3 * width, 0, 0.25 - depth);
            Equal(world.CellAt(here), world.CellAt(copy));
            True(Math.Abs(world.Offset(new DVec3(0, 0, 0), copy).Z - 0.25) < 1e-9);
            CellId east = world.CellAt(new DVec3(width / 2 - 2, 0, 0)),
                west = world.CellAt(new DVec3(2 - width / 2, 0, 0));
            True(Math.Abs(world.Offset(east, west).X - 4) < 0.5);
            using Noise plain = new(1) { Axes = Axes.Godot }, noise = plain.Wrapped(width, depth);
            True(Math.Abs(noise.HeightAt(here) - noise.HeightAt(copy)) < 1e-6);
            Throws<QuadrilleException>(() => endless.Wrapped(6, 3).Dispose());
        }
    }
}
