using System;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    // Walls and costs.
    public sealed unsafe partial class PathMap
    {
        /// <summary>Whether each cell is a wall.</summary>
        public Lease<bool> LeaseWalls()
        {
            using var map = Read();
            return new(this, qd_path_map_walls(map), qd_path_map_cell_count(map));
        }

        /// <summary>Whether a cell is a wall.</summary>
        public bool IsWall(int cell)
        {
            using var map = Read();
            return qd_path_map_walls(map)[Index(cell, qd_path_map_cell_count(map), nameof(cell))] != 0;
        }

        /// <summary>Makes a cell a wall, or opens it.</summary>
        public void SetWall(int cell, bool wall) => SetWallsAt(One(ref cell), wall);

        /// <summary>Makes walls of some cells, or opens them.</summary>
        public void SetWallsAt(ReadOnlySpan<int> cells, bool wall)
        {
            using var map = Write();
            fixed (int* input = cells)
                Ensure(qd_path_map_set_walls_at(map, (uint*)input, (nuint)cells.Length, Flag(wall)));
        }

        /// <summary>Sets for every cell whether it is a wall.</summary>
        public void SetWalls(ReadOnlySpan<bool> walls)
        {
            using var map = Write();
            fixed (bool* input = walls) Ensure(qd_path_map_set_walls(map, (byte*)input, (nuint)walls.Length));
        }

        /// <summary>
        /// What each unit of length costs on a step into a cell. A wall keeps its cost for when it is opened.
        /// </summary>
        public float Cost(int cell)
        {
            CostsAt(One(ref cell), Into(out float cost));
            return cost;
        }

        /// <summary>Writes the cost of each of <paramref name="cells"/>.</summary>
        public void CostsAt(ReadOnlySpan<int> cells, Span<float> costs)
        {
            nuint count = Room(costs.Length, cells.Length, nameof(costs));
            using var map = Read();
            fixed (void* input = cells, output = costs)
                Ensure(qd_path_map_costs_at(map, (uint*)input, count, (float*)output));
        }

        /// <summary>Sets the cost of a cell, to any finite number above 0.</summary>
        public void SetCost(int cell, float cost) => SetCostsAt(One(ref cell), One(ref cost));

        /// <summary>Gives each of <paramref name="cells"/> the matching one of <paramref name="costs"/>.</summary>
        public void SetCostsAt(ReadOnlySpan<int> cells, ReadOnlySpan<float> costs)
        {
            nuint count = Same(costs.Length, cells.Length, nameof(costs));
            using var map = Write();
            fixed (void* at = cells, input = costs)
                Ensure(qd_path_map_set_costs_at(map, (uint*)at, (float*)input, count));
        }

        /// <summary>Sets the cost of every cell.</summary>
        public void SetCosts(ReadOnlySpan<float> costs)
        {
            Span<int> cells = Scratch<int>.Of(CellCount).AsSpan(0, CellCount);
            for (int cell = 0; cell < cells.Length; cell++) cells[cell] = cell;
            SetCostsAt(cells, costs);
        }
    }
}
