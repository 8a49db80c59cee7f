using System;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;
using static Quadrille.QuadrilleException;

namespace Quadrille
{
    // Lists of cells, edges and corners. Each that takes a span returns how many there are, even if fewer fit.
    public sealed unsafe partial class Coords
    {
        /// <summary>The cells at exactly this distance, in order round the ring.</summary>
        public IVec2[] Ring(IVec2 center, int radius) => List<IVec2>(cells => Ring(center, radius, cells));

        /// <summary>Writes a ring, and returns how many cells it has, even if fewer fit.</summary>
        public int Ring(IVec2 center, int radius, Span<IVec2> cells) => Around(QD_AROUND_RING, center, radius, cells);

        /// <summary>The cells at this distance or less, one straight run after another.</summary>
        public IVec2[] Range(IVec2 center, int radius) => List<IVec2>(cells => Range(center, radius, cells));

        /// <summary>Writes a range, and returns how many cells it has, even if fewer fit.</summary>
        public int Range(IVec2 center, int radius, Span<IVec2> cells) => Around(QD_AROUND_RANGE, center, radius, cells);

        /// <summary>The cells at this distance or less, from the nearest out.</summary>
        public IVec2[] Spiral(IVec2 center, int radius) => List<IVec2>(cells => Spiral(center, radius, cells));

        /// <summary>Writes a spiral, and returns how many cells it has, even if fewer fit.</summary>
        public int Spiral(IVec2 center, int radius, Span<IVec2> cells) =>
            Around(QD_AROUND_SPIRAL, center, radius, cells);

        /// <summary>A line one cell wide, with both ends. It has the same cells from either end.</summary>
        public IVec2[] Line(IVec2 from, IVec2 to) => List<IVec2>(cells => Line(from, to, cells));

        /// <summary>Writes a line, and returns how many cells it has, even if fewer fit.</summary>
        public int Line(IVec2 from, IVec2 to, Span<IVec2> cells)
        {
            nuint count;
            fixed (IVec2* output = cells)
                Ensure(qd_coords_line(kind, from.X, from.Y, to.X, to.Y, (int*)output, (nuint)cells.Length, &count));
            return (int)count;
        }

        /// <summary>The edge on one side of a cell. It is equal from both its cells.</summary>
        public CellPart Edge(IVec2 cell, int side) => PartOf(cell, PartKind.Edge, side, nameof(side));

        /// <summary>One corner of a cell. It is equal from all the cells that meet there.</summary>
        public CellPart Corner(IVec2 cell, int corner) => PartOf(cell, PartKind.Corner, corner, nameof(corner));

        /// <summary>
        /// The cells, edges or corners that touch a cell, an edge or a corner. Cells touch across edges, edges at their
        /// ends, and corners along edges. Those round a cell or a corner run counter-clockwise.
        /// </summary>
        public CellPart[] Touching(CellPart part, PartKind wanted) =>
            List<CellPart>(parts => Touching(part, wanted, parts), MostTouching);

        /// <summary>Writes what touches a part, and returns how many there are: at most 10.</summary>
        public int Touching(CellPart part, PartKind wanted, Span<CellPart> parts)
        {
            int* asked = stackalloc int[] { part.Cell.X, part.Cell.Y, part.Number };
            int* found = stackalloc int[3 * MostTouching];
            nuint count;
            Ensure(qd_coords_touching(kind, (uint)part.Kind, asked, 1, (uint)wanted, found, MostTouching, &count));
            for (int at = 0; at < Math.Min((int)count, parts.Length); at++, found += 3)
                parts[at] = new CellPart(wanted, new IVec2(found[0], found[1]), found[2]);
            return (int)count;
        }

        private const int MostTouching = 10;

        private CellPart PartOf(IVec2 cell, PartKind wanted, int number, string name)
        {
            Span<CellPart> parts = stackalloc CellPart[Sides];
            Touching(new CellPart(cell), wanted, parts);
            return parts[Index(number, (nuint)Sides, name)];
        }

        private int Around(uint around, IVec2 center, int radius, Span<IVec2> cells)
        {
            nuint count;
            fixed (IVec2* output = cells)
                Ensure(qd_coords_around(
                    kind, around, center.X, center.Y, Natural(radius, nameof(radius)), (int*)output,
                    (nuint)cells.Length, &count));
            return (int)count;
        }
    }
}
