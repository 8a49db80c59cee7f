#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    // Worlds that wrap.
    public unsafe partial class Grid
    {
        /// <summary>The size of the world along the core's X and Y, or 0 where it does not wrap.</summary>
        public (double X, double Y) Period
        {
            get
            {
                using var grid = Read();
                double* period = stackalloc double[2];
                Ensure(qd_grid_period(grid, period));
                return (period[0], period[1]);
            }
        }

        /// <summary>
        /// This endless grid as a world that repeats after so many chunks. Along an axis given as 0 it stays endless.
        /// Hexagonal chunks join only after an even number of rows.
        /// </summary>
        /// <remarks>
        /// Any point picks a cell, and a <see cref="Chunk"/> names one copy of a chunk. Ids, and their positions, are
        /// those of the copy nearest (0, 0).
        /// </remarks>
        public Grid Wrapped(int columns, int rows = 0)
        {
            using var grid = Read();
            qd_grid* made;
            Ensure(qd_grid_wrapped(grid, Natural(columns, nameof(columns)), Natural(rows, nameof(rows)), &made));
            var wrapped = new Grid(this, Handle.Callback);
            wrapped.Own(made);
            return wrapped;
        }

        /// <summary>The way from a point to the nearest copy of another.</summary>
        public DVec3 Offset(DVec3 start, DVec3 end)
        {
            Offsets(One(ref start), One(ref end), Into(out DVec3 offset));
            return offset;
        }

        /// <summary>The way from the center of a cell to that of the nearest copy of another.</summary>
        public DVec3 Offset(CellId start, CellId end) =>
            Offset(CellCenter(start, start.Chunk), CellCenter(end, start.Chunk));

        /// <summary>Writes the way from each of <paramref name="starts"/> to the nearest copy of its end.</summary>
        public void Offsets(ReadOnlySpan<DVec3> starts, ReadOnlySpan<DVec3> ends, Span<DVec3> offsets)
        {
            Same(ends.Length, starts.Length, nameof(ends));
            nuint count = Room(offsets.Length, starts.Length, nameof(offsets));
            using var grid = Read();
            fixed (void* from = starts, to = ends, output = offsets)
                Ensure(qd_grid_offsets(grid, (uint)Axes, (double*)from, (double*)to, count, (double*)output));
        }
    }
}
