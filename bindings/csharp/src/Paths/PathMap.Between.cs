using System;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    // Edges, links and slopes.
    public sealed unsafe partial class PathMap
    {
        /// <summary>Puts a wall on the edge between two neighbors, or takes it away.</summary>
        public void SetEdgeWall(int a, int b, bool wall) => SetOne(Between.Wall, new(a, b), wall ? 1 : 0);

        /// <summary>Whether the edge between two neighbors has a wall.</summary>
        public bool IsEdgeWall(int a, int b) => GetOne(Between.Wall, new(a, b)) != 0;

        /// <summary>Sets what crossing from a cell to its neighbor adds to the step. Infinity bars it.</summary>
        public void SetEdgeCost(int from, int to, float cost) => SetOne(Between.Cost, new(from, to), cost);

        /// <summary>What crossing from a cell to its neighbor adds to the step.</summary>
        public float EdgeCost(int from, int to) => GetOne(Between.Cost, new(from, to));

        /// <summary>Adds a one-way step between any two cells, with its whole cost. Infinity removes it.</summary>
        public void SetLink(int from, int to, float cost) => SetOne(Between.Link, new(from, to), cost);

        /// <summary>Gives each pair the matching value. If one is refused, none is set.</summary>
        public void SetBetween(Between between, ReadOnlySpan<PathQuery> pairs, ReadOnlySpan<float> values)
        {
            nuint count = Same(values.Length, pairs.Length, nameof(values));
            using var map = Write();
            fixed (void* at = pairs, input = values)
                Ensure(qd_path_map_set_between(map, (uint)between, (uint*)at, (float*)input, count));
        }

        /// <summary>Writes the value of each pair.</summary>
        public void GetBetween(Between between, ReadOnlySpan<PathQuery> pairs, Span<float> values)
        {
            nuint count = Room(values.Length, pairs.Length, nameof(values));
            using var map = Read();
            fixed (void* at = pairs, output = values)
                Ensure(qd_path_map_between(map, (uint)between, (uint*)at, count, (float*)output));
        }

        /// <summary>Every pair whose value was set, in rising order. A wall comes once.</summary>
        public PathQuery[] Pairs(Between between) => List<PathQuery>(pairs =>
        {
            using var map = Read();
            nuint count;
            fixed (void* output = pairs)
                return (int)Answer(qd_path_map_pairs(
                    map, (uint)between, (uint*)output, (nuint)pairs.Length, &count), count);
        });

        /// <summary>Sets the limit and the cost of slopes, which do not apply to links.</summary>
        public void SetSlopes(Slopes slopes)
        {
            qd_slopes raw = NotNull(slopes, nameof(slopes)).Raw;
            using var map = Write();
            Ensure(qd_path_map_set_slopes(map, &raw));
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

        private void SetOne(Between between, PathQuery pair, float value) =>
            SetBetween(between, One(ref pair), One(ref value));

        private float GetOne(Between between, PathQuery pair)
        {
            GetBetween(between, One(ref pair), Into(out float value));
            return value;
        }
    }
}
