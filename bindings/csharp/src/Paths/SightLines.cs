#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>Lines of sight on either kind of map.</summary>
    public static unsafe class SightLines
    {
        /// <summary>
        /// Whether the segment between two points meets no wall, and nothing else that <paramref name="view"/> names.
        /// To touch a corner is to meet it. A wall that holds either point hides nothing.
        /// </summary>
        public static bool Sees(this PathMap map, DVec3 from, DVec3 to, View? view = null)
        {
            map.Sees(stackalloc[] { from, to }, Arrays.Into(out bool seen), view);
            return seen;
        }

        /// <summary>For each two of <paramref name="ends"/>, whether the first sees the second.</summary>
        public static void Sees(this PathMap map, ReadOnlySpan<DVec3> ends, Span<bool> seen, View? view = null)
        {
            nuint count = Count(ends, seen);
            qd_view raw = View.Raw(view);
            using var source = NotNull(map, nameof(map)).Read();
            using var blocks = View.ReadBlocks(view);
            fixed (void* input = ends, output = seen)
                NativeObject.Ensure(
                    qd_path_map_sees(source, (uint)map.Axes, (double*)input, count, &raw, blocks, (byte*)output));
        }

        /// <summary>
        /// The same on any grid, counted from the center of the chunk <paramref name="origin"/>. The sea hides nothing.
        /// </summary>
        public static bool Sees(this InfiniteMap map, DVec3 from, DVec3 to, View? view = null, Chunk origin = default)
        {
            map.Sees(stackalloc[] { from, to }, Arrays.Into(out bool seen), view, origin);
            return seen;
        }

        /// <summary>For each two of <paramref name="ends"/>, whether the first sees the second.</summary>
        public static void Sees(
            this InfiniteMap map, ReadOnlySpan<DVec3> ends, Span<bool> seen, View? view = null, Chunk origin = default)
        {
            nuint count = Count(ends, seen);
            qd_view raw = View.Raw(view);
            using var source = NotNull(map, nameof(map)).Read();
            using var blocks = View.ReadBlocks(view);
            fixed (void* input = ends, output = seen)
                NativeObject.Ensure(qd_infinite_map_sees(
                    source, (uint)map.Axes, origin.Q, origin.R, (double*)input, count, &raw, blocks, (byte*)output));
        }

        private static nuint Count(ReadOnlySpan<DVec3> ends, Span<bool> seen)
        {
            Same(ends.Length, ends.Length + ends.Length % 2, nameof(ends));
            return Room(seen.Length, ends.Length / 2, nameof(seen));
        }
    }
}
