using System;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>How long a step is. It costs its length times the cost of the cell that it enters.</summary>
    public enum Step
    {
        /// <summary>The distance between the centers of its cells.</summary>
        Distance = (int)QD_STEP_DISTANCE,
        /// <summary>Always 1.</summary>
        One = (int)QD_STEP_ONE,
    }

    /// <summary>
    /// Cells with walls and costs, ready for a <see cref="Searcher"/>. At first all are open and cost 1.
    /// </summary>
    public sealed unsafe partial class PathMap : CellMap<int, PathQuery>
    {
        private static readonly Action<IntPtr> Free = map => qd_path_map_free((qd_path_map*)map);

        /// <summary>
        /// A map of the cells of a mesh, with a step across each shared edge. The mesh may be disposed or changed
        /// afterward.
        /// </summary>
        public PathMap(Mesh mesh, Step step = Step.Distance) : base(Free, NotNull(mesh, nameof(mesh)))
        {
            using var source = mesh.Read();
            qd_path_map* made;
            Own(qd_path_map_new(source, (uint)step, &made), made);
        }

        /// <summary>
        /// A map of the cells of a regular grid, with no mesh behind them. Steps cross its edges and its joins. With
        /// <paramref name="diagonals"/>, squares have 8 neighbors. The grid may be disposed or changed afterward.
        /// </summary>
        public PathMap(RegularGrid grid, Step step = Step.Distance, bool diagonals = false)
            : base(Free, NotNull(grid, nameof(grid)))
        {
            using var source = grid.Read();
            qd_path_map* made;
            Own(qd_path_map_regular(source, Flag(diagonals), (uint)step, &made), made);
        }

        private PathMap(qd_path_map* made) : base(Free, null) => Own(made);

        /// <summary>The number of cells.</summary>
        public int CellCount { get { using var map = Read(); return (int)qd_path_map_cell_count(map); } }

        /// <summary>The columns of a map of squares; 0 for any other.</summary>
        public int Columns { get { using var map = Read(); return (int)qd_path_map_columns(map); } }

        /// <summary>The rows of a map of squares; 0 for any other.</summary>
        public int Rows { get { using var map = Read(); return (int)qd_path_map_rows(map); } }

        /// <summary>Whether searches use what <see cref="Prepare"/> made.</summary>
        public bool IsPrepared { get { using var map = Read(); return qd_path_map_is_prepared(map) != 0; } }

        /// <summary>
        /// A map of unit squares, laid out as a <see cref="RegularGrid"/>'s. <paramref name="neighbors"/> is 4 or 8; a
        /// diagonal never cuts a wall's corner.
        /// </summary>
        public static PathMap Squares(int columns, int rows, int neighbors = 8, Step step = Step.Distance)
        {
            qd_path_map* made;
            QuadrilleException.Ensure(qd_path_map_squares(
                Natural(columns, nameof(columns)), Natural(rows, nameof(rows)), Natural(neighbors, nameof(neighbors)),
                (uint)step, &made));
            return new PathMap(made);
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
            using var map = Read();
            fixed (void* input = cells, output = centers)
                Ensure(qd_path_map_centers(map, (uint)Axes, (uint*)input, count, (float*)output));
        }

        /// <summary>
        /// Makes later searches faster, on a map that rarely changes. Adding a wall or raising a cost keeps the
        /// preparation; whatever makes a step cheaper drops it. Paths are the cheapest either way.
        /// </summary>
        public void Prepare()
        {
            using var map = Write();
            Ensure(qd_path_map_prepare(map));
        }

        /// <summary>
        /// Writes the connected part of every cell, counted from 0, or <see cref="Library.None"/> for a wall.
        /// </summary>
        /// <returns>The number of parts.</returns>
        public int Parts(Span<int> parts)
        {
            nuint count = Room(parts.Length, CellCount, nameof(parts)), partCount;
            using var map = Read();
            fixed (int* output = parts)
                return (int)Answer(qd_path_map_parts(map, (uint*)output, count, &partCount), partCount);
        }

        /// <summary>Writes the answer of <see cref="Searcher.WouldCut"/> for every cell, in linear time.</summary>
        public void Cuts(ReadOnlySpan<int> spawns, ReadOnlySpan<int> goals, Span<bool> cuts)
        {
            int count = (int)Room(cuts.Length, CellCount, nameof(cuts));
            Site[] sites = Scratch<Site>.Of(count);
            Sites(spawns, goals, sites);
            for (int cell = 0; cell < count; cell++) cuts[cell] = sites[cell] == Site.CutsRoute;
        }

        /// <summary>
        /// Turns the cells of a path into a short polyline that, seen from above, stays inside open cells. Two points
        /// for each cell are always enough.
        /// </summary>
        /// <returns>How many points there are, even if fewer fit.</returns>
        public int Smooth(ReadOnlySpan<int> cells, Span<Vec3> points)
        {
            using var map = Read();
            nuint count;
            fixed (void* input = cells, output = points)
                return (int)Answer(qd_path_map_smooth(
                    map, (uint)Axes, (uint*)input, (nuint)cells.Length, (float*)output, (nuint)points.Length, &count),
                    count);
        }

        internal Use<qd_path_map> Read() => new(Handle, write: false);

        private Use<qd_path_map> Write() => new(Handle, write: true);
    }
}
