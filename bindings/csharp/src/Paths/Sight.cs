#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>
    /// Finds the cells that a cell sees: those whose centers are in range and in sight of its own, and the walls that
    /// show it a side. Keep one for each thread; it serves any number of maps.
    /// </summary>
    public sealed unsafe class Sight : NativeObject
    {
        private static readonly Action<IntPtr> Free = sight => qd_sight_free((qd_sight*)sight);

        private int[] lastCells = new int[256];
        private CellId[] lastIds = new CellId[256];

        /// <summary>One with empty buffers.</summary>
        public Sight() : base(Free)
        {
            qd_sight* made;
            Own(qd_sight_new(&made), made);
        }

        /// <summary>
        /// The cells that <paramref name="from"/> sees, in no particular order. It sees itself, and it may be a wall,
        /// as a tower is. The span lasts until the next call.
        /// </summary>
        public ReadOnlySpan<int> Cells(PathMap map, int from, double range, View? view = null)
        {
            qd_view raw = View.Raw(view);
            using var sight = Write();
            using var source = NotNull(map, nameof(map)).Read();
            using var blocks = View.ReadBlocks(view);
            for (nuint count; ; Arrays.Grow(ref lastCells, (int)count))
            {
                fixed (int* cells = lastCells)
                    Ensure(qd_sight_cells(
                        sight, source, (uint)from, range, &raw, blocks, (uint*)cells, (nuint)lastCells.Length, &count));
                if ((int)count <= lastCells.Length) return lastCells.AsSpan(0, (int)count);
            }
        }

        /// <summary>The same on any grid. The sea hides nothing.</summary>
        public ReadOnlySpan<CellId> Cells(InfiniteMap map, CellId from, double range, View? view = null)
        {
            qd_view raw = View.Raw(view);
            using var sight = Write();
            using var source = NotNull(map, nameof(map)).Read();
            using var blocks = View.ReadBlocks(view);
            for (nuint count; ; Arrays.Grow(ref lastIds, (int)count))
            {
                fixed (CellId* cells = lastIds)
                    Ensure(qd_sight_cells_infinite(
                        sight, source, (qd_cell*)&from, range, &raw, blocks, (qd_cell*)cells, (nuint)lastIds.Length,
                        &count));
                if ((int)count <= lastIds.Length) return lastIds.AsSpan(0, (int)count);
            }
        }

        private Use<qd_sight> Write() => new(Handle, write: true);
    }
}
