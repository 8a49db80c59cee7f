using System;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>The cells of a regular grid.</summary>
    public enum Tiling
    {
        /// <summary>Triangles. In a rectangle, cell (x, y) points up unless x + y is odd.</summary>
        Triangle = (int)QD_TILING_TRIANGLE,
        /// <summary>Squares, or boxes.</summary>
        Square = (int)QD_TILING_SQUARE,
        /// <summary>Hexes with a corner at the top. In a rectangle, odd rows lie half a cell to the right.</summary>
        PointyHex = (int)QD_TILING_POINTY_HEX,
        /// <summary>Hexes with an edge at the top. In a rectangle, odd columns lie half a cell lower.</summary>
        FlatHex = (int)QD_TILING_FLAT_HEX,
    }

    /// <summary>
    /// A triangle, square or hex grid. It stores no cells, and answers in constant time. Its cells have the same
    /// indices as in its mesh.
    /// </summary>
    public sealed unsafe partial class RegularGrid : SpatialObject
    {
        private static readonly Action<IntPtr> Free = grid => qd_regular_free((qd_regular*)grid);

        private RegularGrid(qd_regular* made) : base(Free, null)
        {
            Own(made);
            if (qd_regular_cell_count(made) <= int.MaxValue) return;
            Dispose();
            throw new ArgumentException(
                "the grid has more cells than an int can number; ask for fewer, or use Grid.Endless");
        }

        /// <summary>The number of cells.</summary>
        public int CellCount { get { using var grid = Read(); return (int)qd_regular_cell_count(grid); } }

        /// <summary>The number of corners, and so of edges, that each cell has: 3, 4 or 6.</summary>
        public int CornersPerCell { get { using var grid = Read(); return (int)qd_regular_corners_per_cell(grid); } }

        /// <summary>
        /// A rectangle with its top left at the origin. Cell (x, y) has the index <c>y * columns + x</c>, and fills a
        /// box of <paramref name="cellWidth"/> by <paramref name="cellHeight"/>. If the height is 0, it is a regular
        /// polygon whose edges are <paramref name="cellWidth"/> long.
        /// </summary>
        public static RegularGrid Rectangle(
            Tiling tiling, int columns, int rows, float cellWidth = 1, float cellHeight = 0)
        {
            qd_regular* made;
            QuadrilleException.Ensure(qd_regular_rectangle(
                (uint)tiling, Natural(columns, nameof(columns)), Natural(rows, nameof(rows)), cellWidth, cellHeight,
                &made));
            return new RegularGrid(made);
        }

        /// <summary>
        /// A hexagon round the origin: <paramref name="size"/> triangles to a side, or that many rings of hexes round
        /// the middle one, in axial coordinates. The size of a cell is as for <see cref="Rectangle"/>.
        /// </summary>
        public static RegularGrid Hexagon(Tiling tiling, int size, float cellWidth = 1, float cellHeight = 0)
        {
            qd_regular* made;
            QuadrilleException.Ensure(qd_regular_hexagon(
                (uint)tiling, Natural(size, nameof(size)), cellWidth, cellHeight, &made));
            return new RegularGrid(made);
        }

        /// <summary>
        /// Moves the grid along the ground, so that the middle of its bounds is under <paramref name="point"/>.
        /// </summary>
        public void CenterOn(Vec3 point)
        {
            using var grid = new Use<qd_regular>(Handle, write: true);
            Ensure(qd_regular_center_on(grid, (uint)Axes, &point.X));
        }

        /// <summary>The least and the greatest coordinates of the grid.</summary>
        public (Vec3 Min, Vec3 Max) Bounds()
        {
            using var grid = Read();
            Vec3* corners = stackalloc Vec3[2];
            Ensure(qd_regular_bounds(grid, (uint)Axes, (float*)corners));
            return (corners[0], corners[1]);
        }

        /// <summary>Makes the grid's mesh.</summary>
        public Mesh Mesh()
        {
            using var grid = Read();
            qd_mesh* made;
            return Made(qd_regular_mesh(grid, &made), made);
        }

        /// <summary>The cell at some coordinates, or <see cref="Library.None"/>.</summary>
        public int Index(IVec2 coordinates)
        {
            Indices(One(ref coordinates), Into(out int cell));
            return cell;
        }

        /// <summary>Writes the <see cref="Index"/> of each of <paramref name="coordinates"/>.</summary>
        public void Indices(ReadOnlySpan<IVec2> coordinates, Span<int> cells)
        {
            nuint count = Room(cells.Length, coordinates.Length, nameof(cells));
            using var grid = Read();
            fixed (void* input = coordinates, output = cells)
                Ensure(qd_regular_indices(grid, (int*)input, count, (uint*)output));
        }

        /// <summary>The coordinates of a cell.</summary>
        public IVec2 Coordinates(int cell)
        {
            Coordinates(One(ref cell), Into(out IVec2 coordinates));
            return coordinates;
        }

        /// <summary>Writes the coordinates of each of <paramref name="cells"/>.</summary>
        public void Coordinates(ReadOnlySpan<int> cells, Span<IVec2> coordinates)
        {
            nuint count = Room(coordinates.Length, cells.Length, nameof(coordinates));
            using var grid = Read();
            fixed (void* input = cells, output = coordinates)
                Ensure(qd_regular_coordinates(grid, (uint*)input, count, (int*)output));
        }

        /// <summary>The center of a cell.</summary>
        public Vec3 Center(int cell)
        {
            Centers(One(ref cell), Into(out Vec3 center));
            return center;
        }

        /// <summary>Writes the center of each of <paramref name="cells"/>.</summary>
        public void Centers(ReadOnlySpan<int> cells, Span<Vec3> centers)
        {
            nuint count = Room(centers.Length, cells.Length, nameof(centers));
            using var grid = Read();
            fixed (void* input = cells, output = centers)
                Ensure(qd_regular_centers(grid, (uint)Axes, (uint*)input, count, (float*)output));
        }

        /// <summary>
        /// Writes the cell across each edge of a cell, counter-clockwise, or <see cref="Library.None"/> on the border.
        /// </summary>
        public void Neighbors(int cell, Span<int> neighbors) => Neighbors(One(ref cell), neighbors);

        /// <summary>Writes <see cref="CornersPerCell"/> neighbors for each of <paramref name="cells"/>.</summary>
        public void Neighbors(ReadOnlySpan<int> cells, Span<int> neighbors)
        {
            using var grid = Read();
            Room(neighbors.Length, cells.Length * (long)qd_regular_corners_per_cell(grid), nameof(neighbors));
            fixed (int* input = cells, output = neighbors)
                Ensure(qd_regular_neighbors(grid, (uint*)input, (nuint)cells.Length, (uint*)output));
        }

        /// <summary>
        /// The fewest steps across edges between two cells, were the grid endless and without walls. They may cross a
        /// join.
        /// </summary>
        public int Distance(int from, int to)
        {
            Distances(One(ref from), One(ref to), Into(out int distance));
            return distance;
        }

        /// <summary>
        /// Writes the <see cref="Distance"/> from each of <paramref name="from"/> to the matching one of
        /// <paramref name="to"/>.
        /// </summary>
        public void Distances(ReadOnlySpan<int> from, ReadOnlySpan<int> to, Span<int> distances)
        {
            Same(to.Length, from.Length, nameof(to));
            nuint count = Room(distances.Length, from.Length, nameof(distances));
            using var grid = Read();
            fixed (int* a = from, b = to, output = distances)
                Ensure(qd_regular_distances(grid, (uint*)a, (uint*)b, count, (uint*)output));
        }

        /// <summary>The cell at a point, seen from above, or <see cref="Library.None"/>.</summary>
        public int CellAt(Vec3 point)
        {
            CellsAt(One(ref point), Into(out int cell));
            return cell;
        }

        /// <summary>Writes the cell at each of <paramref name="points"/>.</summary>
        public void CellsAt(ReadOnlySpan<Vec3> points, Span<int> cells)
        {
            nuint count = Room(cells.Length, points.Length, nameof(cells));
            using var grid = Read();
            fixed (void* input = points, output = cells)
                Ensure(qd_regular_cells_at(grid, (uint)Axes, (float*)input, count, (uint*)output));
        }

        internal Use<qd_regular> Read() => new(Handle, write: false);
    }
}
