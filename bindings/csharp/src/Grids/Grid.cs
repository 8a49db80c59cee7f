#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>Any grid: a set of chunks, each a flat mesh that knows its place and its neighbors.</summary>
    /// <remarks>
    /// Wherever a method takes an <c>origin</c>, its points count from the center of that chunk. The default makes them
    /// absolute; a game that moves its origin passes the chunk that is at the engine's.
    /// </remarks>
    public unsafe partial class Grid : SpatialObject
    {
        private static readonly Action<IntPtr> Free = grid => qd_grid_free((qd_grid*)grid);

        internal Grid(SpatialObject? parent, Callback? callback) : base(Free, parent, callback) { }

        /// <summary>The least distance between the centers of two chunks, which is infinite on a mesh.</summary>
        public double ChunkWidth { get { using var grid = Read(); return qd_grid_chunk_width(grid); } }

        /// <summary>The bytes in the cache. They pass its budget only where that is too small for one query.</summary>
        public ulong CachedBytes { get { using var grid = Read(); return qd_grid_cached_bytes(grid); } }

        /// <summary>
        /// The chunks within <paramref name="radius"/> steps of <paramref name="center"/> as one mesh, with ids:
        /// radius 0 is one chunk, and each more adds those that touch them.
        /// </summary>
        public Mesh Region(Chunk center, int radius, Chunk origin = default)
        {
            using var grid = Read();
            qd_mesh* made;
            return Made(qd_grid_region(
                grid, center.Q, center.R, Natural(radius, nameof(radius)), origin.Q, origin.R, &made), made);
        }

        /// <summary>
        /// A rectangle of chunks as one mesh, with <paramref name="first"/> at its least X and Y in the core's axes.
        /// </summary>
        public Mesh Rectangle(Chunk first, int columns, int rows, Chunk origin = default)
        {
            using var grid = Read();
            qd_mesh* made;
            return Made(qd_grid_rectangle(
                grid, first.Q, first.R, Natural(columns, nameof(columns)), Natural(rows, nameof(rows)), origin.Q,
                origin.R, &made), made);
        }

        /// <summary>Any chunks as one mesh. Their cells come in this order; repeats count once.</summary>
        public Mesh Chunks(ReadOnlySpan<Chunk> chunks, Chunk origin = default)
        {
            using var grid = Read();
            qd_mesh* made;
            fixed (Chunk* input = chunks)
                return Made(qd_grid_chunks(
                    grid, (qd_chunk*)input, (nuint)chunks.Length, origin.Q, origin.R, &made), made);
        }

        /// <summary>
        /// A mesh for each chunk, counted from that chunk's own center. They go through the cache, and those not in it
        /// are made together, which costs far less than one by one. Dispose each.
        /// </summary>
        public Mesh[] ChunkMeshes(ReadOnlySpan<Chunk> chunks)
        {
            using var grid = Read();
            if (chunks.IsEmpty) return Array.Empty<Mesh>();
            var meshes = new Mesh[chunks.Length];
            fixed (Chunk* input = chunks)
            fixed (IntPtr* made = new IntPtr[chunks.Length])
            {
                Ensure(qd_grid_chunk_meshes(grid, (qd_chunk*)input, (nuint)chunks.Length, (qd_mesh**)made));
                for (int i = 0; i < meshes.Length; i++) meshes[i] = new Mesh((qd_mesh*)made[i], this);
            }
            return meshes;
        }

        internal Use<qd_grid> Read() => new(Handle, write: false);
    }
}
