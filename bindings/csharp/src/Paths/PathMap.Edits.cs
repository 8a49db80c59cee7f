using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    // Walls, costs and heights. The edits that both kinds of map have are in CellMap.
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

        /// <summary>Sets for every cell whether it is a wall.</summary>
        public void SetWalls(ReadOnlySpan<bool> walls)
        {
            using var map = Write();
            fixed (bool* input = walls) Ensure(qd_path_map_set_walls(map, (byte*)input, (nuint)walls.Length));
        }

        /// <summary>Sets the cost of every cell.</summary>
        public void SetCosts(ReadOnlySpan<float> costs)
        {
            Span<int> cells = Scratch<int>.Of(CellCount).AsSpan(0, CellCount);
            for (int cell = 0; cell < cells.Length; cell++) cells[cell] = cell;
            SetCostsAt(cells, costs);
        }

        /// <summary>
        /// Gives each cell a height in place of its center's, which is how squares and regular grids get slopes. An
        /// empty span takes the heights away.
        /// </summary>
        public void SetHeights(ReadOnlySpan<float> heights)
        {
            using var map = Write();
            fixed (float* input = heights) Ensure(qd_path_map_set_heights(map, input, (nuint)heights.Length));
        }

        private protected override PathQuery Pair(int first, int second) => new(first, second);

        private protected override int CallSetWalls(void* map, void* cells, nuint count, uint wall) =>
            qd_path_map_set_walls_at((qd_path_map*)map, (uint*)cells, count, wall);

        private protected override int CallCosts(void* map, void* cells, nuint count, float* costs) =>
            qd_path_map_costs_at((qd_path_map*)map, (uint*)cells, count, costs);

        private protected override int CallSetCosts(void* map, void* cells, float* costs, nuint count) =>
            qd_path_map_set_costs_at((qd_path_map*)map, (uint*)cells, costs, count);

        private protected override int CallBetween(void* map, uint what, void* pairs, nuint count, float* values) =>
            qd_path_map_between((qd_path_map*)map, what, (uint*)pairs, count, values);

        private protected override int CallSetBetween(void* map, uint what, void* pairs, float* values, nuint count) =>
            qd_path_map_set_between((qd_path_map*)map, what, (uint*)pairs, values, count);

        private protected override int CallPairs(void* map, uint what, void* pairs, nuint room, nuint* count) =>
            qd_path_map_pairs((qd_path_map*)map, what, (uint*)pairs, room, count);

        private protected override int CallSetSlopes(void* map, qd_slopes* slopes) =>
            qd_path_map_set_slopes((qd_path_map*)map, slopes);
    }
}
