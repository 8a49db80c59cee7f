using System;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    // Edges, links and slopes.
    public sealed unsafe partial class InfiniteMap
    {
        /// <summary>Puts a wall on the edge between two neighbors, or takes it away.</summary>
        public void SetEdgeWall(CellId a, CellId b, bool wall) => SetOne(Between.Wall, new(a, b), wall ? 1 : 0);

        /// <summary>Whether the edge between two neighbors has a wall.</summary>
        public bool IsEdgeWall(CellId a, CellId b) => GetOne(Between.Wall, new(a, b)) != 0;

        /// <summary>Sets what crossing from a cell to its neighbor adds to the step. Infinity bars it.</summary>
        public void SetEdgeCost(CellId from, CellId to, float cost) => SetOne(Between.Cost, new(from, to), cost);

        /// <summary>What crossing from a cell to its neighbor adds to the step.</summary>
        public float EdgeCost(CellId from, CellId to) => GetOne(Between.Cost, new(from, to));

        /// <summary>Adds a one-way step between any two cells, with its whole cost. Infinity removes it.</summary>
        public void SetLink(CellId from, CellId to, float cost) => SetOne(Between.Link, new(from, to), cost);

        /// <summary>Gives each pair the matching value. If one is refused, none is set.</summary>
        public void SetBetween(Between between, ReadOnlySpan<CellPair> pairs, ReadOnlySpan<float> values)
        {
            nuint count = Same(values.Length, pairs.Length, nameof(values));
            using var map = Write();
            fixed (void* at = pairs, input = values)
                Ensure(qd_infinite_map_set_between(map, (uint)between, (qd_cell*)at, (float*)input, count));
        }

        /// <summary>Writes the value of each pair.</summary>
        public void GetBetween(Between between, ReadOnlySpan<CellPair> pairs, Span<float> values)
        {
            nuint count = Room(values.Length, pairs.Length, nameof(values));
            using var map = Read();
            fixed (void* at = pairs, output = values)
                Ensure(qd_infinite_map_between(map, (uint)between, (qd_cell*)at, count, (float*)output));
        }

        /// <summary>Every pair whose value was set, in rising order. A wall comes once.</summary>
        public CellPair[] Pairs(Between between) => List<CellPair>(pairs =>
        {
            using var map = Read();
            nuint count;
            fixed (void* output = pairs)
                return (int)Answer(qd_infinite_map_pairs(
                    map, (uint)between, (qd_cell*)output, (nuint)pairs.Length, &count), count);
        });

        /// <summary>Sets the limit and the cost of slopes, which do not apply to links.</summary>
        public void SetSlopes(Slopes slopes)
        {
            qd_slopes raw = NotNull(slopes, nameof(slopes)).Raw;
            using var map = Write();
            Ensure(qd_infinite_map_set_slopes(map, &raw));
        }

        private void SetOne(Between between, CellPair pair, float value) =>
            SetBetween(between, One(ref pair), One(ref value));

        private float GetOne(Between between, CellPair pair)
        {
            GetBetween(between, One(ref pair), Into(out float value));
            return value;
        }
    }
}
