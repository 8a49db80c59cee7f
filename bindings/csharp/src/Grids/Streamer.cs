using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>Keeps track of the chunks near a camera.</summary>
    public sealed unsafe class Streamer : SpatialObject
    {
        private static readonly Action<IntPtr> Free = streamer => qd_streamer_free((qd_streamer*)streamer);

        private Chunk[] entered = Array.Empty<Chunk>(), left = Array.Empty<Chunk>();

        /// <summary>A streamer with no chunk in range.</summary>
        public Streamer(Grid grid) : base(Free, NotNull(grid, nameof(grid)), grid.Handle.Callback)
        {
            using var source = grid.Read();
            qd_streamer* made;
            Own(qd_streamer_new(source, &made), made);
        }

        /// <summary>
        /// Moves the camera. A chunk enters once any of it may be within the distance <paramref name="range"/>, seen
        /// from above, and leaves when it is half a chunk's width farther, so none flickers. No chunk is made here.
        /// </summary>
        public StreamChanges Update(DVec3 camera, double range, Chunk origin = default)
        {
            using var streamer = new Use<qd_streamer>(Handle, write: true);
            qd_stream_changes raw;
            Ensure(qd_streamer_update(streamer, (uint)Axes, origin.Q, origin.R, &camera.X, range, &raw));
            return new StreamChanges(raw, ref entered, ref left);
        }
    }

    /// <summary>
    /// What one update of a <see cref="Streamer"/> or a <see cref="Loader"/> changed. The next overwrites it.
    /// </summary>
    public readonly ref struct StreamChanges
    {
        internal unsafe StreamChanges(qd_stream_changes raw, ref Chunk[] entered, ref Chunk[] left)
        {
            Entered = Arrays.Keep(ref entered, raw.entered, raw.entered_count);
            Left = Arrays.Keep(ref left, raw.left, raw.left_count);
        }

        /// <summary>The chunks that came into range, nearest first.</summary>
        public ReadOnlySpan<Chunk> Entered { get; }

        /// <summary>The chunks that went out of it.</summary>
        public ReadOnlySpan<Chunk> Left { get; }
    }
}
