#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>The endless organic grid: hexagonal chunks of quads, with no seams between them.</summary>
    /// <remarks>
    /// Wherever a method takes an <c>origin</c>, its points count from the center of that chunk. The default makes them
    /// absolute; a game that moves its origin passes the chunk that is at the engine's.
    /// </remarks>
    /// <example><code>
    /// using var grid = new OrganicGrid(seed: 7);
    /// using var mesh = grid.Region(Chunk.Origin, radius: 3);
    /// </code></example>
    public sealed unsafe partial class OrganicGrid : SpatialObject
    {
        private static readonly Action<IntPtr> Free = grid => qd_organic_free((qd_organic*)grid);

        /// <summary>The grid of a seed. No chunk is made until it is asked for.</summary>
        public OrganicGrid(ulong seed, OrganicOptions? options = null) : base(Free, null)
        {
            qd_organic_options raw = (options ?? new OrganicOptions()).Raw;
            qd_organic* made;
            Ensure(qd_organic_new(seed, &raw, &made));
            Own(made);
        }

        /// <summary>The distance between the centers of neighboring chunks.</summary>
        public double ChunkWidth { get { using var grid = Read(); return qd_organic_chunk_width(grid); } }

        /// <summary>The bytes that the cache counts now, at most <see cref="OrganicOptions.CacheBytes"/>.</summary>
        public ulong CachedBytes { get { using var grid = Read(); return qd_organic_cached_bytes(grid); } }

        /// <summary>
        /// One finite hexagon round the origin, with its border pinned. It is paired as <paramref name="chunk"/> of the
        /// endless grid is.
        /// </summary>
        public static Mesh Hexagon(
            ulong seed, OrganicOptions? options = null, Stage stage = Stage.Relaxed, Chunk chunk = default)
        {
            qd_organic_options raw = (options ?? new OrganicOptions()).Raw;
            qd_mesh* made;
            QuadrilleException.Ensure(qd_organic_hexagon(seed, &raw, chunk.Q, chunk.R, (uint)stage, &made));
            return new Mesh(made, null);
        }

        /// <summary>
        /// The chunks within <paramref name="radius"/> steps of <paramref name="center"/> as one mesh, with ids and
        /// adjacency: radius 0 is one chunk, and 1 is seven.
        /// </summary>
        public Mesh Region(Chunk center, int radius, Chunk origin = default)
        {
            using var grid = Read();
            qd_mesh* made;
            Ensure(qd_organic_region(
                grid, center.Q, center.R, Natural(radius, nameof(radius)), origin.Q, origin.R, &made));
            return new Mesh(made, this);
        }

        /// <summary>
        /// A rectangle of chunks as one mesh, with <paramref name="first"/> at its least X and Y in the core's axes.
        /// </summary>
        public Mesh Rectangle(Chunk first, int columns, int rows, Chunk origin = default)
        {
            using var grid = Read();
            qd_mesh* made;
            Ensure(qd_organic_rectangle(
                grid, first.Q, first.R, Natural(columns, nameof(columns)), Natural(rows, nameof(rows)), origin.Q,
                origin.R, &made));
            return new Mesh(made, this);
        }

        /// <summary>Any chunks as one mesh. Their cells come in this order; repeats count once.</summary>
        public Mesh Chunks(ReadOnlySpan<Chunk> chunks, Chunk origin = default)
        {
            using var grid = Read();
            qd_mesh* made;
            fixed (Chunk* input = chunks)
                Ensure(qd_organic_chunks(grid, (qd_chunk*)input, (nuint)chunks.Length, origin.Q, origin.R, &made));
            return new Mesh(made, this);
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
                Ensure(qd_organic_chunk_meshes(grid, (qd_chunk*)input, (nuint)chunks.Length, (qd_mesh**)made));
                for (int i = 0; i < meshes.Length; i++) meshes[i] = new Mesh((qd_mesh*)made[i], this);
            }
            return meshes;
        }

        internal Use<qd_organic> Read() => new(Handle, write: false);
    }
}
