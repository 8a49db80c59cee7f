using System;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    // The cells within some steps, on any grid, with or without coordinates.
    public unsafe partial class Grid
    {
        /// <summary>The cells that at most so many steps across edges lead to, from the nearest out.</summary>
        public CellId[] CellsWithin(CellId center, int radius) =>
            List<CellId>(cells => CellsWithin(center, radius, cells));

        /// <summary>
        /// Writes the cells that at most so many steps across edges lead to, from the nearest out. Unless
        /// <paramref name="steps"/> is empty, it is as long as <paramref name="cells"/>, and gets the steps to each.
        /// </summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int CellsWithin(CellId center, int radius, Span<CellId> cells, Span<int> steps = default)
        {
            if (!steps.IsEmpty) Same(steps.Length, cells.Length, nameof(steps));
            using var grid = Read();
            nuint count;
            fixed (void* output = cells, taken = steps)
                return (int)Answer(qd_grid_cells_within(
                    grid, (qd_cell*)&center, Natural(radius, nameof(radius)), (qd_cell*)output, (uint*)taken,
                    (nuint)cells.Length, &count), count);
        }
    }
}
