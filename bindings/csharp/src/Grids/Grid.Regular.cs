using System;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    // Grids of triangles, squares and hexes, whose cells have coordinates.
    public unsafe partial class Grid
    {
        /// <summary>
        /// A regular grid as it is now, as a grid of one chunk. The number in each cell's id is its index there.
        /// </summary>
        public Grid(RegularGrid regular) : this(NotNull(regular, nameof(regular)), null)
        {
            using var source = regular.Read();
            qd_grid* made;
            Own(qd_regular_grid(source, &made), made);
        }

        /// <summary>
        /// An endless tiling. The size of a cell is as for <see cref="RegularGrid.Rectangle"/>. Squares and triangles
        /// have the coordinates and places of a rectangle's, and hexes those of a <see cref="RegularGrid.Hexagon"/>'s.
        /// </summary>
        public static Grid Endless(Tiling tiling, float cellWidth = 1, float cellHeight = 0)
        {
            var grid = new Grid(null, null);
            qd_grid* made;
            grid.Own(qd_tiling_new((uint)tiling, cellWidth, cellHeight, &made), made);
            return grid;
        }

        /// <summary>The coordinates of a cell, in constant time. A grid that is not regular refuses this.</summary>
        public LVec2 Coordinates(CellId cell)
        {
            Coordinates(One(ref cell), Into(out LVec2 coordinates));
            return coordinates;
        }

        /// <summary>Writes the coordinates of each of <paramref name="cells"/>.</summary>
        public void Coordinates(ReadOnlySpan<CellId> cells, Span<LVec2> coordinates)
        {
            nuint count = Room(coordinates.Length, cells.Length, nameof(coordinates));
            using var grid = Read();
            fixed (void* input = cells, output = coordinates)
                Ensure(qd_grid_coordinates(grid, (qd_cell*)input, count, (long*)output));
        }

        /// <summary>The cell that has some coordinates, in constant time. Outside a finite grid it is none.</summary>
        public CellId CellWith(LVec2 coordinates)
        {
            CellsWith(One(ref coordinates), Into(out CellId cell));
            return cell;
        }

        /// <summary>Writes the cell that has each of <paramref name="coordinates"/>.</summary>
        public void CellsWith(ReadOnlySpan<LVec2> coordinates, Span<CellId> cells)
        {
            nuint count = Room(cells.Length, coordinates.Length, nameof(cells));
            using var grid = Read();
            fixed (void* input = coordinates, output = cells)
                Ensure(qd_grid_cells_with(grid, (long*)input, count, (qd_cell*)output));
        }
    }
}
