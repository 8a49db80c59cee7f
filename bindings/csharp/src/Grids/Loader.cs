using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>
    /// A <see cref="Streamer"/> that also makes the chunks: on the library's workers, and ahead of the camera.
    /// </summary>
    public sealed unsafe class Loader : SpatialObject
    {
        private static readonly Action<IntPtr> Free = loader => qd_loader_free((qd_loader*)loader);

        private Chunk[] entered = Array.Empty<Chunk>(), left = Array.Empty<Chunk>();

        /// <summary>A loader with no chunk in range.</summary>
        public Loader(Grid grid) : base(Free, NotNull(grid, nameof(grid)), grid.Handle.Callback)
        {
            using var source = grid.Read();
            qd_loader* made;
            Own(qd_loader_new(source, &made), made);
        }

        /// <summary>How many chunks were in range at the last update, and have not entered.</summary>
        public int Pending { get; private set; }

        /// <summary>
        /// Moves the camera. Up to <paramref name="most"/> chunks enter, and <see cref="Grid.ChunkMeshes"/> gives them
        /// at once. They are those that the workers have ready; with <paramref name="wait"/>, or with one thread, this
        /// call makes them.
        /// </summary>
        public StreamChanges Update(DVec3 camera, double range, int most, bool wait = false, Chunk origin = default)
        {
            using var loader = new Use<qd_loader>(Handle, write: true);
            qd_stream_changes raw;
            nuint pending;
            Ensure(qd_loader_update(
                loader, (uint)Axes, origin.Q, origin.R, &camera.X, range, Natural(most, nameof(most)), Flag(wait),
                &pending, &raw));
            Pending = (int)pending;
            return new StreamChanges(raw, ref entered, ref left);
        }
    }
}
