#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>
    /// The buffers of a search. Keep one for each thread: once they have grown, a query allocates nothing. It serves
    /// any number of maps.
    /// </summary>
    public sealed unsafe partial class Searcher : NativeObject
    {
        private static readonly Action<IntPtr> Free = searcher => qd_searcher_free((qd_searcher*)searcher);

        private int[] lastCells = Array.Empty<int>();
        private CellId[] lastIds = Array.Empty<CellId>();

        /// <summary>A searcher with empty buffers.</summary>
        public Searcher() : base(Free)
        {
            qd_searcher* made;
            Own(qd_searcher_new(&made), made);
        }

        /// <summary>Finds a cheapest path between two cells.</summary>
        public Path<int> Find(PathMap map, int start, int goal, Search? search = null)
        {
            qd_search raw = Search.Raw(search);
            using var searcher = Write();
            using var source = NotNull(map, nameof(map)).Read();
            qd_path path;
            uint* cells;
            Ensure(qd_searcher_find(searcher, source, (uint)start, (uint)goal, &raw, &path, &cells));
            Arrays.Keep(ref lastCells, cells, path.cell_count);
            return new Path<int>(path, lastCells, 0);
        }

        /// <summary>Finds a cheapest path on a grid, where there is always a budget.</summary>
        public Path<CellId> Find(InfiniteMap map, CellId start, CellId goal, Search? search = null)
        {
            qd_search raw = Search.Raw(search);
            using var searcher = Write();
            using var source = NotNull(map, nameof(map)).Read();
            qd_path path;
            qd_cell* cells;
            Ensure(qd_searcher_find_infinite(
                searcher, source, (qd_cell*)&start, (qd_cell*)&goal, &raw, &path, &cells));
            Arrays.Keep(ref lastIds, cells, path.cell_count);
            return new Path<CellId>(path, lastIds, 0);
        }

        /// <summary>
        /// Writes the cells that can be reached from <paramref name="start"/> for at most <paramref name="limit"/>,
        /// from the cheapest up, and their costs unless <paramref name="costs"/> is empty.
        /// </summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int Within(PathMap map, int start, double limit, Span<int> cells, Span<double> costs = default)
        {
            if (!costs.IsEmpty) Room(costs.Length, cells.Length, nameof(costs));
            using var searcher = Write();
            using var source = NotNull(map, nameof(map)).Read();
            nuint count;
            fixed (void* reached = cells, spent = costs)
                return (int)Answer(qd_searcher_within(
                    searcher, source, (uint)start, limit, (uint*)reached, (double*)spent, (nuint)cells.Length,
                    &count), count);
        }

        /// <summary>The same on a grid, endless or not.</summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int Within(InfiniteMap map, CellId start, double limit, Span<CellId> cells, Span<double> costs = default)
        {
            if (!costs.IsEmpty) Room(costs.Length, cells.Length, nameof(costs));
            using var searcher = Write();
            using var source = NotNull(map, nameof(map)).Read();
            nuint count;
            fixed (void* reached = cells, spent = costs)
                Ensure(qd_searcher_within_infinite(
                    searcher, source, (qd_cell*)&start, limit, (qd_cell*)reached, (double*)spent, (nuint)cells.Length,
                    &count));
            return (int)count;
        }

        /// <summary>
        /// Whether all of <paramref name="cells"/> are free, and whether a building on them would cut the route from a
        /// spawn to the goals. The map stays as it is.
        /// </summary>
        public Site Footprint(PathMap map, ReadOnlySpan<int> spawns, ReadOnlySpan<int> goals, ReadOnlySpan<int> cells)
        {
            using var searcher = Write();
            using var source = NotNull(map, nameof(map)).Read();
            uint site;
            fixed (int* from = spawns, to = goals, under = cells)
                Ensure(qd_searcher_footprint(
                    searcher, source, (uint*)from, (nuint)spawns.Length, (uint*)to, (nuint)goals.Length, (uint*)under,
                    (nuint)cells.Length, &site));
            return (Site)site;
        }

        /// <summary>
        /// Whether a wall on <paramref name="cell"/> would leave a spawn that can now reach a goal with none to reach.
        /// </summary>
        public bool WouldCut(PathMap map, ReadOnlySpan<int> spawns, ReadOnlySpan<int> goals, int cell) =>
            Site(map, spawns, goals, cell) == Quadrille.Site.CutsRoute;

        private Use<qd_searcher> Write() => new(Handle, write: true);
    }
}
