#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>
    /// Makes a chunk: a mesh that fills the pointy-topped hexagon of radius <c>Side * Edge</c> round the origin, with
    /// the same vertices along each side as the chunk next to it. It gives the same mesh each time, may be called from
    /// several threads at once, and may not use the grid that calls it. It may hold any cells, and
    /// keeps its heights and attributes. The mesh stays yours.
    /// </summary>
    public delegate Mesh ChunkMaker(Chunk chunk, ChunkRandom random);

    /// <summary>
    /// A chunk's own seeded generator, lent for one call of a <see cref="ChunkMaker"/>. Its numbers are the same in
    /// every release.
    /// </summary>
    public readonly unsafe ref struct ChunkRandom
    {
        private readonly qd_random* random;

        internal ChunkRandom(qd_random* random) => this.random = random;

        /// <summary>64 random bits.</summary>
        public ulong Bits() => qd_random_bits(random);

        /// <summary>A random number below <paramref name="count"/>; 0 if that is 0.</summary>
        public int Below(int count) => (int)qd_random_below(random, Natural(count, nameof(count)));

        /// <summary>A random number from 0 up to 1.</summary>
        public float Unit() => qd_random_unit(random);
    }

    public sealed unsafe partial class OrganicGrid
    {
        private static readonly qd_organic_with_chunks_make_delegate MakeEntry = CallMaker;

        /// <summary>
        /// A grid of your own chunks, joined and relaxed with exact seams. The options' pairing and variety are not
        /// used. If <paramref name="maker"/> throws, the call that needed the chunk throws a
        /// <see cref="QuadrilleException"/> that holds the exception.
        /// </summary>
        public OrganicGrid(ulong seed, ChunkMaker maker, OrganicOptions? options = null)
            : base(null, new Callback(NotNull(maker, nameof(maker))))
        {
            qd_organic_options raw = (options ?? new OrganicOptions()).Raw;
            qd_grid* made;
            Own(qd_organic_with_chunks(seed, &raw, MakeEntry, null, Handle.Callback!.Token, &made), made);
        }

        [AOT.MonoPInvokeCallback(typeof(qd_organic_with_chunks_make_delegate))]
        private static int CallMaker(void* user, int q, int r, qd_random* random, qd_mesh** made)
        {
            Callback callback = Callback.Of(user);
            try
            {
                Mesh chunk = ((ChunkMaker)callback.Target)(new Chunk(q, r), new ChunkRandom(random))
                    ?? throw new InvalidOperationException("the chunk maker returned null; return a mesh");
                using var mesh = chunk.Read();
                QuadrilleException.Ensure(qd_mesh_copy(mesh, made));
                return QD_OK;
            }
            catch (Exception failure)
            {
                return Thrown.Keep(failure);
            }
        }
    }
}
