using System;
using System.Linq;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class SightTests
    {
        public static void A_wall_is_seen_and_hides_what_is_behind_it()
        {
            using var map = PathMap.Squares(400, 1);
            using var sight = new Sight();
            map.SetWall(300, true);
            Same(Enumerable.Range(0, 301), sight.Cells(map, 0, double.PositiveInfinity).ToArray().OrderBy(at => at));
            map.Axes = Axes.Godot;
            var ends = new[] { 0.5, 299.5, 299.5, 301.5 }.Select(x => new DVec3(x, 0, 0.5)).ToArray();
            var seen = new bool[2];
            map.Sees(ends, seen);
            Same(new[] { true, false }, seen);
            True(!map.Sees(ends[0], new DVec3(0.5, 0, 2), new View { Border = true }));
            Throws<ArgumentException>(() => map.Sees(ends.AsSpan(1), seen), "ends");
            Refused(ErrorKind.Invalid, "range", () => sight.Cells(map, 0, -1));
        }

        public static void A_house_hides_what_a_higher_eye_sees()
        {
            using var grid = Grid.Endless(Tiling.Square);
            using var map = new InfiniteMap(grid);
            using var blocks = new Blocks(grid, 1);
            using var sight = new Sight();
            blocks.Set(new Block(grid.VertexAt(new DVec3(3, 3, 0)), 0), true);
            var (from, to) = (new DVec3(0.5, 0.5, 0), new DVec3(5.5, 5.5, 0));
            foreach (var (eye, seen) in new[] { (0.5, false), (1.5, true) })
            {
                var view = new View { Eye = eye, Blocks = blocks };
                Equal(seen, map.Sees(from, to, view));
                Equal(seen, sight.Cells(map, grid.CellAt(from), 12, view).ToArray().Contains(grid.CellAt(to)));
            }
            Refused(ErrorKind.Invalid, "eye", () => map.Sees(from, to, new View { Blocks = blocks }));
        }
    }
}
