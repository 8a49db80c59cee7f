using System;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>
    /// Any grid, endless or not, with walls and costs by id, ready for a <see cref="Searcher"/>. At first the sea is
    /// a wall, and all other cells are open and cost 1.
    /// </summary>
    public sealed unsafe partial class InfiniteMap : SpatialObject
    {
        private static readonly Action<IntPtr> Free = map => qd_infinite_map_free((qd_infinite_map*)map);

        /// <summary>A map of a grid, which may be disposed afterward.</summary>
        public InfiniteMap(Grid grid, Step step = Step.Distance)
            : base(Free, NotNull(grid, nameof(grid)), grid.Handle.Callback)
        {
            using var source = grid.Read();
            qd_infinite_map* made;
            Own(qd_infinite_map_new(source, (uint)step, &made), made);
        }

        internal InfiniteMap(qd_infinite_map* made, GameWorld world) : base(Free, world)
        {
            Handle.Whole = world.Handle.Whole;
            Own(made);
        }

        /// <summary>
        /// Gives all cells their costs by a function of the chunk, so that a search knows ground that nobody has looked
        /// at. It gets a 1 for each cell, and leaves a cost of at least <paramref name="least"/>, or infinity for a
        /// wall. Edits stay on top, and the sea stays a wall.
        /// </summary>
        public void SetBase(float least, ChunkFiller<float> fill)
        {
            using var map = Write();
            void* token = Handle.Add(Filling.Of(NotNull(fill, nameof(fill)), Axes)).Token;
            Ensure(qd_infinite_map_set_base(map, least, Filling.CostEntry, null, token));
        }

        /// <summary>Every wall that was set, in rising order.</summary>
        public CellId[] Walls() => List<CellId>(cells =>
        {
            using var map = Read();
            nuint count;
            fixed (CellId* output = cells)
                return (int)Answer(qd_infinite_map_walls(map, (qd_cell*)output, (nuint)cells.Length, &count), count);
        });

        /// <summary>Whether a cell is a wall.</summary>
        public bool IsWall(CellId cell)
        {
            WallsAt(One(ref cell), Into(out bool wall));
            return wall;
        }

        /// <summary>Writes whether each of <paramref name="cells"/> is a wall.</summary>
        public void WallsAt(ReadOnlySpan<CellId> cells, Span<bool> walls)
        {
            nuint count = Room(walls.Length, cells.Length, nameof(walls));
            using var map = Read();
            fixed (void* input = cells, output = walls)
                Ensure(qd_infinite_map_walls_at(map, (qd_cell*)input, count, (byte*)output));
        }

        /// <summary>Makes a cell a wall, or opens it.</summary>
        public void SetWall(CellId cell, bool wall) => SetWallsAt(One(ref cell), wall);

        /// <summary>Makes walls of some cells, or opens them.</summary>
        public void SetWallsAt(ReadOnlySpan<CellId> cells, bool wall)
        {
            using var map = Write();
            fixed (CellId* input = cells)
                Ensure(qd_infinite_map_set_walls_at(map, (qd_cell*)input, (nuint)cells.Length, Flag(wall)));
        }

        /// <summary>What each unit of length costs on a step into a cell.</summary>
        public float Cost(CellId cell)
        {
            CostsAt(One(ref cell), Into(out float cost));
            return cost;
        }

        /// <summary>Writes the cost of each of <paramref name="cells"/>.</summary>
        public void CostsAt(ReadOnlySpan<CellId> cells, Span<float> costs)
        {
            nuint count = Room(costs.Length, cells.Length, nameof(costs));
            using var map = Read();
            fixed (void* input = cells, output = costs)
                Ensure(qd_infinite_map_costs_at(map, (qd_cell*)input, count, (float*)output));
        }

        /// <summary>Sets the cost of a cell, to any finite number above 0.</summary>
        public void SetCost(CellId cell, float cost) => SetCostsAt(One(ref cell), One(ref cost));

        /// <summary>Gives each of <paramref name="cells"/> the matching one of <paramref name="costs"/>.</summary>
        public void SetCostsAt(ReadOnlySpan<CellId> cells, ReadOnlySpan<float> costs)
        {
            nuint count = Same(costs.Length, cells.Length, nameof(costs));
            using var map = Write();
            fixed (void* at = cells, input = costs)
                Ensure(qd_infinite_map_set_costs_at(map, (qd_cell*)at, (float*)input, count));
        }

        /// <summary>
        /// Turns the cells of a path into a short polyline that stays inside open cells, counted from the center of the
        /// chunk <paramref name="origin"/>. Two points for each cell are always enough.
        /// </summary>
        /// <returns>How many points there are, even if fewer fit.</returns>
        public int Smooth(ReadOnlySpan<CellId> cells, Span<DVec3> points, Chunk origin = default)
        {
            using var map = Read();
            nuint count;
            fixed (void* input = cells, output = points)
                return (int)Answer(qd_infinite_map_smooth(
                    map, (uint)Axes, origin.Q, origin.R, (qd_cell*)input, (nuint)cells.Length,
                    (double*)output, (nuint)points.Length, &count), count);
        }

        internal Use<qd_infinite_map> Read() => new(Handle, write: false);

        private Use<qd_infinite_map> Write() => new(Handle, write: true);
    }
}
