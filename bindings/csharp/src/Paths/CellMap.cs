#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Arrays;

namespace Quadrille
{
    /// <summary>
    /// The edits that a <see cref="PathMap"/> and an <see cref="InfiniteMap"/> share: walls and costs on cells and on
    /// edges, links and slopes.
    /// </summary>
    /// <typeparam name="TCell">What names a cell: an index or an id.</typeparam>
    /// <typeparam name="TPair">Two of those.</typeparam>
    public abstract unsafe class CellMap<TCell, TPair> : SpatialObject where TCell : unmanaged where TPair : unmanaged
    {
        private protected CellMap(Action<IntPtr> free, SpatialObject? parent, Callback? callback = null)
            : base(free, parent, callback) { }

        /// <summary>Makes a cell a wall, or opens it.</summary>
        public void SetWall(TCell cell, bool wall) => SetWallsAt(One(ref cell), wall);

        /// <summary>Makes walls of some cells, or opens them.</summary>
        public void SetWallsAt(ReadOnlySpan<TCell> cells, bool wall)
        {
            using var map = Enter(write: true);
            fixed (TCell* input = cells) Ensure(CallSetWalls(map, input, (nuint)cells.Length, Flag(wall)));
        }

        /// <summary>
        /// What each unit of length costs on a step into a cell. A wall keeps its cost for when it is opened.
        /// </summary>
        public float Cost(TCell cell)
        {
            CostsAt(One(ref cell), Into(out float cost));
            return cost;
        }

        /// <summary>Writes the cost of each of <paramref name="cells"/>.</summary>
        public void CostsAt(ReadOnlySpan<TCell> cells, Span<float> costs)
        {
            nuint count = Room(costs.Length, cells.Length, nameof(costs));
            using var map = Enter(write: false);
            fixed (void* input = cells, output = costs) Ensure(CallCosts(map, input, count, (float*)output));
        }

        /// <summary>Sets the cost of a cell, to any finite number above 0.</summary>
        public void SetCost(TCell cell, float cost) => SetCostsAt(One(ref cell), One(ref cost));

        /// <summary>Gives each of <paramref name="cells"/> the matching one of <paramref name="costs"/>.</summary>
        public void SetCostsAt(ReadOnlySpan<TCell> cells, ReadOnlySpan<float> costs)
        {
            nuint count = Same(costs.Length, cells.Length, nameof(costs));
            using var map = Enter(write: true);
            fixed (void* at = cells, input = costs) Ensure(CallSetCosts(map, at, (float*)input, count));
        }

        /// <summary>Puts a wall on the edge between two neighbors, or takes it away.</summary>
        public void SetEdgeWall(TCell a, TCell b, bool wall) => SetOne(Between.Wall, Pair(a, b), wall ? 1 : 0);

        /// <summary>Whether the edge between two neighbors has a wall.</summary>
        public bool IsEdgeWall(TCell a, TCell b) => GetOne(Between.Wall, Pair(a, b)) != 0;

        /// <summary>Sets what crossing from a cell to its neighbor adds to the step. Infinity bars it.</summary>
        public void SetEdgeCost(TCell from, TCell to, float cost) => SetOne(Between.Cost, Pair(from, to), cost);

        /// <summary>What crossing from a cell to its neighbor adds to the step.</summary>
        public float EdgeCost(TCell from, TCell to) => GetOne(Between.Cost, Pair(from, to));

        /// <summary>Adds a one-way step between any two cells, with its whole cost. Infinity removes it.</summary>
        public void SetLink(TCell from, TCell to, float cost) => SetOne(Between.Link, Pair(from, to), cost);

        /// <summary>Gives each pair the matching value. If one is refused, none is set.</summary>
        public void SetBetween(Between between, ReadOnlySpan<TPair> pairs, ReadOnlySpan<float> values)
        {
            nuint count = Same(values.Length, pairs.Length, nameof(values));
            using var map = Enter(write: true);
            fixed (void* at = pairs, input = values)
                Ensure(CallSetBetween(map, (uint)between, at, (float*)input, count));
        }

        /// <summary>Writes the value of each pair.</summary>
        public void GetBetween(Between between, ReadOnlySpan<TPair> pairs, Span<float> values)
        {
            nuint count = Room(values.Length, pairs.Length, nameof(values));
            using var map = Enter(write: false);
            fixed (void* at = pairs, output = values)
                Ensure(CallBetween(map, (uint)between, at, count, (float*)output));
        }

        /// <summary>Every pair whose value was set, in rising order. A wall comes once.</summary>
        public TPair[] Pairs(Between between) => List<TPair>(pairs =>
        {
            using var map = Enter(write: false);
            nuint count;
            fixed (void* output = pairs)
                return (int)Answer(CallPairs(map, (uint)between, output, (nuint)pairs.Length, &count), count);
        });

        /// <summary>Sets the limit and the cost of slopes, which do not apply to links.</summary>
        public void SetSlopes(Slopes slopes)
        {
            qd_slopes raw = NotNull(slopes, nameof(slopes)).Raw;
            using var map = Enter(write: true);
            Ensure(CallSetSlopes(map, &raw));
        }

        private protected abstract TPair Pair(TCell first, TCell second);

        // Each of these is one native function of the map's own kind, and returns its status.
        private protected abstract int CallSetWalls(void* map, void* cells, nuint count, uint wall);
        private protected abstract int CallCosts(void* map, void* cells, nuint count, float* costs);
        private protected abstract int CallSetCosts(void* map, void* cells, float* costs, nuint count);
        private protected abstract int CallBetween(void* map, uint what, void* pairs, nuint count, float* values);
        private protected abstract int CallSetBetween(void* map, uint what, void* pairs, float* values, nuint count);
        private protected abstract int CallPairs(void* map, uint what, void* pairs, nuint room, nuint* count);
        private protected abstract int CallSetSlopes(void* map, qd_slopes* slopes);

        private Use<byte> Enter(bool write) => new(Handle, write);

        private void SetOne(Between between, TPair pair, float value) =>
            SetBetween(between, One(ref pair), One(ref value));

        private float GetOne(Between between, TPair pair)
        {
            GetBetween(between, One(ref pair), Into(out float value));
            return value;
        }
    }
}
