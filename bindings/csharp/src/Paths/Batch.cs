#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>Two cells of a finite map: the ends of a path to find, an edge or a link.</summary>
    public struct PathQuery
    {
        /// <summary>Makes one from its ends.</summary>
        public PathQuery(int start, int goal) => (Start, Goal) = (start, goal);

        /// <summary>The first cell.</summary>
        public int Start { get; set; }

        /// <summary>The last cell.</summary>
        public int Goal { get; set; }
    }

    /// <summary>
    /// Runs many searches on the library's threads. Keep it from frame to frame, and it reuses its buffers.
    /// </summary>
    public sealed unsafe class Batch : NativeObject
    {
        private static readonly Action<IntPtr> Free = batch => qd_batch_free((qd_batch*)batch);

        private qd_path[] raws = Array.Empty<qd_path>();
        private Path<int>[] paths = Array.Empty<Path<int>>();
        private int[] lastCells = Array.Empty<int>();
        private Path<CellId>[] idPaths = Array.Empty<Path<CellId>>();
        private CellId[] lastIds = Array.Empty<CellId>();

        /// <summary>A batch with empty buffers.</summary>
        public Batch() : base(Free)
        {
            qd_batch* made;
            Own(qd_batch_new(&made), made);
        }

        /// <summary>Finds a path for each query. The next call overwrites them.</summary>
        public ReadOnlySpan<Path<int>> Find(PathMap map, ReadOnlySpan<PathQuery> queries, Search? search = null)
        {
            qd_search raw = Search.Raw(search);
            using var batch = new Use<qd_batch>(Handle, write: true);
            using var source = NotNull(map, nameof(map)).Read();
            Arrays.Grow(ref raws, queries.Length);
            uint* cells;
            fixed (void* input = queries, output = raws)
                Ensure(qd_batch_find(
                    batch, source, (uint*)input, (nuint)queries.Length, &raw, (qd_path*)output, &cells));
            return Keep(queries.Length, cells, ref paths, ref lastCells);
        }

        /// <summary>The same on a grid, where there is always a budget.</summary>
        public ReadOnlySpan<Path<CellId>> Find(InfiniteMap map, ReadOnlySpan<CellPair> queries, Search? search = null)
        {
            qd_search raw = Search.Raw(search);
            using var batch = new Use<qd_batch>(Handle, write: true);
            using var source = NotNull(map, nameof(map)).Read();
            Arrays.Grow(ref raws, queries.Length);
            qd_cell* cells;
            fixed (void* input = queries, output = raws)
                Ensure(qd_batch_find_infinite(
                    batch, source, (qd_cell*)input, (nuint)queries.Length, &raw, (qd_path*)output, &cells));
            return Keep(queries.Length, cells, ref idPaths, ref lastIds);
        }

        private ReadOnlySpan<Path<TCell>> Keep<TCell>(
            int count, void* cells, ref Path<TCell>[] kept, ref TCell[] buffer)
            where TCell : unmanaged
        {
            nuint total = 0;
            foreach (qd_path path in raws.AsSpan(0, count)) total += path.cell_count;
            Arrays.Grow(ref kept, count);
            Arrays.Keep(ref buffer, cells, total);
            for (int i = 0, start = 0; i < count; start += (int)raws[i++].cell_count)
            {
                kept[i] = new Path<TCell>(raws[i], buffer, start);
            }
            return kept.AsSpan(0, count);
        }
    }
}
