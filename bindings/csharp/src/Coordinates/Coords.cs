using System;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;
using static Quadrille.QuadrilleException;

namespace Quadrille
{
    /// <summary>
    /// A kind of coordinates, and arithmetic on its cells: <c>Coords.Hex.Distance(a, b)</c>. X grows to the right and
    /// Y down the rows. A method that takes spans makes no garbage, and its results may be written over its cells.
    /// </summary>
    public sealed unsafe partial class Coords
    {
        private readonly uint kind;

        private Coords(uint kind, int sides) => (this.kind, Sides) = (kind, sides);

        /// <summary>Triangles, as a rectangle and the endless tiling have them.</summary>
        public static Coords Triangle { get; } = new(QD_COORDS_TRIANGLE, 3);

        /// <summary>Squares, where a step crosses an edge.</summary>
        public static Coords Square { get; } = new(QD_COORDS_SQUARE, 4);

        /// <summary>Squares, where a step may also be diagonal. They still have four sides.</summary>
        public static Coords Square8 { get; } = new(QD_COORDS_SQUARE_8, 4);

        /// <summary>Hexes in axial coordinates, as a hexagon and the endless tiling have them.</summary>
        public static Coords Hex { get; } = new(QD_COORDS_HEX, 6);

        /// <summary>Pointy hexes whose odd rows lie to the right, as a rectangle has them.</summary>
        public static Coords HexOddRows { get; } = new(QD_COORDS_HEX_ODD_ROWS, 6);

        /// <summary>Pointy hexes whose even rows lie to the right.</summary>
        public static Coords HexEvenRows { get; } = new(QD_COORDS_HEX_EVEN_ROWS, 6);

        /// <summary>Flat hexes whose odd columns lie lower, as a rectangle has them.</summary>
        public static Coords HexOddColumns { get; } = new(QD_COORDS_HEX_ODD_COLUMNS, 6);

        /// <summary>Flat hexes whose even columns lie lower.</summary>
        public static Coords HexEvenColumns { get; } = new(QD_COORDS_HEX_EVEN_COLUMNS, 6);

        /// <summary>The number of a cell's sides, and of its corners.</summary>
        public int Sides { get; }

        /// <summary>The sum. Hexes in an offset form add as the axial ones that they stand for.</summary>
        public IVec2 Add(IVec2 cell, IVec2 other)
        {
            Add(One(ref cell), One(ref other), Into(out IVec2 result));
            return result;
        }

        /// <summary>Writes each of <paramref name="cells"/> plus the matching one of the others.</summary>
        public void Add(ReadOnlySpan<IVec2> cells, ReadOnlySpan<IVec2> others, Span<IVec2> results) =>
            Sum(cells, others, results, subtract: false);

        /// <summary>What must be added to <paramref name="other"/> to give <paramref name="cell"/>.</summary>
        public IVec2 Subtract(IVec2 cell, IVec2 other)
        {
            Subtract(One(ref cell), One(ref other), Into(out IVec2 result));
            return result;
        }

        /// <summary>Writes each of <paramref name="cells"/> less the matching one of the others.</summary>
        public void Subtract(ReadOnlySpan<IVec2> cells, ReadOnlySpan<IVec2> others, Span<IVec2> results) =>
            Sum(cells, others, results, subtract: true);

        /// <summary>The fewest steps between two cells.</summary>
        public int Distance(IVec2 cell, IVec2 other)
        {
            Distances(One(ref cell), One(ref other), Into(out int distance));
            return distance;
        }

        /// <summary>Writes the fewest steps from each of <paramref name="cells"/> to the matching other.</summary>
        public void Distances(ReadOnlySpan<IVec2> cells, ReadOnlySpan<IVec2> others, Span<int> distances)
        {
            Same(others.Length, cells.Length, nameof(others));
            nuint count = Room(distances.Length, cells.Length, nameof(distances));
            fixed (void* a = cells, b = others, output = distances)
                Ensure(qd_coords_distances(kind, (int*)a, (int*)b, count, (uint*)output));
        }

        /// <summary>The cell across one side. Sides count counter-clockwise.</summary>
        public IVec2 Neighbor(IVec2 cell, int side)
        {
            Neighbor(One(ref cell), side, Into(out IVec2 result));
            return result;
        }

        /// <summary>Writes the cell across one side of each of <paramref name="cells"/>.</summary>
        public void Neighbor(ReadOnlySpan<IVec2> cells, int side, Span<IVec2> results)
        {
            nuint count = Room(results.Length, cells.Length, nameof(results));
            fixed (void* input = cells, output = results)
                Ensure(qd_coords_across(kind, (int*)input, count, Natural(side, nameof(side)), (int*)output));
        }

        /// <summary>
        /// A cell, turned counter-clockwise round another's center, or round its <paramref name="corner"/>. A full
        /// circle has one turn for each side, or for each cell that meets at that corner.
        /// </summary>
        public IVec2 Rotate(IVec2 cell, IVec2 center, int turns, int? corner = null)
        {
            Rotate(One(ref cell), center, turns, Into(out IVec2 result), corner);
            return result;
        }

        /// <summary>Writes each of <paramref name="cells"/>, turned.</summary>
        public void Rotate(ReadOnlySpan<IVec2> cells, IVec2 center, int turns, Span<IVec2> results, int? corner = null)
        {
            nuint count = Room(results.Length, cells.Length, nameof(results));
            uint pivot = corner is int number ? Natural(number, nameof(corner)) : QD_NONE;
            fixed (void* input = cells, output = results)
                Ensure(qd_coords_rotate(kind, (int*)input, count, center.X, center.Y, pivot, turns, (int*)output));
        }

        /// <summary>
        /// A cell in a mirror through another's center. Mirror 0 swaps left and right, and each next one lies half a
        /// turn further counter-clockwise.
        /// </summary>
        public IVec2 Reflect(IVec2 cell, IVec2 center, int mirror)
        {
            Reflect(One(ref cell), center, mirror, Into(out IVec2 result));
            return result;
        }

        /// <summary>Writes each of <paramref name="cells"/>, reflected.</summary>
        public void Reflect(ReadOnlySpan<IVec2> cells, IVec2 center, int mirror, Span<IVec2> results)
        {
            nuint count = Room(results.Length, cells.Length, nameof(results));
            fixed (void* input = cells, output = results)
                Ensure(qd_coords_reflect(kind, (int*)input, count, center.X, center.Y, mirror, (int*)output));
        }

        /// <summary>A hex in another form: axial, or one of the four offset forms.</summary>
        public IVec2 Convert(IVec2 cell, Coords to)
        {
            Convert(One(ref cell), to, Into(out IVec2 result));
            return result;
        }

        /// <summary>Writes each of <paramref name="cells"/> in another form.</summary>
        public void Convert(ReadOnlySpan<IVec2> cells, Coords to, Span<IVec2> results)
        {
            nuint count = Room(results.Length, cells.Length, nameof(results));
            fixed (void* input = cells, output = results)
                Ensure(qd_coords_convert(kind, (int*)input, count, NotNull(to, nameof(to)).kind, (int*)output));
        }

        /// <summary>
        /// The cube coordinates of a hex or a triangle. Their sum is 0, or -1 for a triangle that points down.
        /// </summary>
        public (int Q, int R, int S) ToCube(IVec2 cell)
        {
            int* cube = stackalloc int[3];
            Ensure(qd_coords_to_cubes(kind, &cell.X, 1, cube));
            return (cube[0], cube[1], cube[2]);
        }

        /// <summary>The hex or the triangle with these cube coordinates.</summary>
        public IVec2 FromCube(int q, int r, int s)
        {
            int* cube = stackalloc int[] { q, r, s };
            IVec2 cell = default;
            Ensure(qd_coords_from_cubes(kind, cube, 1, &cell.X));
            return cell;
        }

        private void Sum(ReadOnlySpan<IVec2> cells, ReadOnlySpan<IVec2> others, Span<IVec2> results, bool subtract)
        {
            Same(others.Length, cells.Length, nameof(others));
            nuint count = Room(results.Length, cells.Length, nameof(results));
            fixed (void* a = cells, b = others, output = results)
                Ensure(qd_coords_add(kind, (int*)a, (int*)b, count, Flag(subtract), (int*)output));
        }
    }
}
