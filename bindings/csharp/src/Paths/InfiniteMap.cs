#nullable enable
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
    public sealed unsafe partial class InfiniteMap : CellMap<CellId, CellPair>
    {
        private static readonly Action<IntPtr> Free = map => qd_infinite_map_free((qd_infinite_map*)map);

        // One serves every base in turn, so that the function of an old base is not kept.
        private Callback? baseCallback;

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
            Delegate target = Filling.Of(NotNull(fill, nameof(fill)), this);
            baseCallback ??= Handle.Add(target);
            Ensure(qd_infinite_map_set_base(map, least, Filling.CostEntry, null, baseCallback.Token));
            baseCallback.Target = target;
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

        private protected override CellPair Pair(CellId first, CellId second) => new(first, second);

        private protected override int CallSetWalls(void* map, void* cells, nuint count, uint wall) =>
            qd_infinite_map_set_walls_at((qd_infinite_map*)map, (qd_cell*)cells, count, wall);

        private protected override int CallCosts(void* map, void* cells, nuint count, float* costs) =>
            qd_infinite_map_costs_at((qd_infinite_map*)map, (qd_cell*)cells, count, costs);

        private protected override int CallSetCosts(void* map, void* cells, float* costs, nuint count) =>
            qd_infinite_map_set_costs_at((qd_infinite_map*)map, (qd_cell*)cells, costs, count);

        private protected override int CallBetween(void* map, uint what, void* pairs, nuint count, float* values) =>
            qd_infinite_map_between((qd_infinite_map*)map, what, (qd_cell*)pairs, count, values);

        private protected override int CallSetBetween(void* map, uint what, void* pairs, float* values, nuint count) =>
            qd_infinite_map_set_between((qd_infinite_map*)map, what, (qd_cell*)pairs, values, count);

        private protected override int CallPairs(void* map, uint what, void* pairs, nuint room, nuint* count) =>
            qd_infinite_map_pairs((qd_infinite_map*)map, what, (qd_cell*)pairs, room, count);

        private protected override int CallSetSlopes(void* map, qd_slopes* slopes) =>
            qd_infinite_map_set_slopes((qd_infinite_map*)map, slopes);

        private Use<qd_infinite_map> Write() => new(Handle, write: true);
    }
}
