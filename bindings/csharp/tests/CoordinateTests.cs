using System;
using System.Linq;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class CoordinateTests
    {
        private static readonly Coords[] Kinds =
        {
            Coords.Triangle, Coords.Square, Coords.Square8, Coords.Hex, Coords.HexOddRows, Coords.HexEvenRows,
            Coords.HexOddColumns, Coords.HexEvenColumns,
        };

        public static void Hexes_have_the_published_answers()
        {
            IVec2 hex = new(1, -3), zero = default;
            Equal((3, (1, -3, 2)), (Coords.Hex.Distance(hex, zero), Coords.Hex.ToCube(hex)));
            Equal(new IVec2(-1, -3), Coords.Hex.Convert(hex, Coords.HexOddRows));
            Equal(new IVec2(-1, -3), Coords.HexOddRows.FromCube(1, -3, 2));
            Equal(new IVec2(-2, -1), Coords.Hex.Rotate(hex, zero, 1));
            Equal(new IVec2(2, -3), Coords.Hex.Reflect(hex, zero, 0));
            IVec2[][] lists = { Coords.Hex.Ring(hex, 3), Coords.Hex.Range(hex, 3), Coords.Hex.Spiral(hex, 3) };
            Same(new[] { 18, 37, 37 }, lists.Select(cells => cells.Length));
        }

        public static void Every_kind_has_lists_edges_and_corners_that_agree()
        {
            IVec2 center = new(-3, 2), far = new(4, -7);
            foreach (Coords kind in Kinds)
            {
                True(kind.Ring(center, 4).All(cell => kind.Distance(center, cell) == 4));
                Equal(kind.Distance(center, far) + 1, kind.Line(center, far).Length);
                Equal(far, kind.Add(center, kind.Subtract(far, center)));
                IVec2 beside = kind.Neighbor(center, 1);
                CellPart edge = kind.Edge(center, 1), corner = kind.Corner(center, 1);
                True(kind.Touching(new CellPart(beside), PartKind.Edge).Contains(edge));
                True(kind.Touching(edge, PartKind.Corner).Contains(corner));
                Equal(beside, kind.Rotate(center, center, -1, corner: 1));
            }
            Refused(ErrorKind.Invalid, "no cube", () => Coords.Square.ToCube(center));
            Throws<ArgumentOutOfRangeException>(() => Coords.Square.Edge(center, 4));
        }

        public static void Spans_make_no_garbage()
        {
            var cells = new IVec2[5];
            int Work()
            {
                int count = Coords.Hex.Ring(default, 2, cells);
                Coords.Hex.Rotate(cells, default, 3, cells);
                return count + Coords.Hex.Edge(cells[0], 0).Number;
            }
            Work();
            long before = GC.GetAllocatedBytesForCurrentThread();
            Work();
            Equal(before, GC.GetAllocatedBytesForCurrentThread());
            Equal(new IVec2(-2, 0), cells[0]);
        }

        public static void A_wrapped_grid_has_ranges_copies_and_paths_across_its_join()
        {
            using var grid = RegularGrid.Rectangle(Tiling.Square, 10, 2, 2);
            Refused(ErrorKind.Invalid, "2 rows cannot join", () => grid.Wrap(Wrap.Both));
            grid.Wrap(Wrap.X);
            Same(new[] { 9, 0, 1, 10 }, grid.Range(0, 1));
            Equal((new Vec3(20, 0, 0), new Vec3(-1, -3, 0)), (grid.Period, grid.Position(grid.NearestCopy(19, 0))));
            var corners = new Vec3[4];
            grid.Corners(new IVec2(-1, 1), corners);
            Equal(new Vec3(-2, -4, 0), corners[0]);

            using var map = new PathMap(grid, Step.One, diagonals: true);
            using var searcher = new Searcher();
            Same(new[] { 0, 19 }, searcher.Find(map, 0, 19).Cells.ToArray());
            using var whole = new Grid(grid);
            Equal(8, whole.CellsWithin(whole.CellWith(default), 2).Length);
            Throws<ArgumentException>(() => RegularGrid.Rectangle(Tiling.Square, 60_000, 60_000), "Grid.Endless");
        }
    }
}
