#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>
    /// How an organic grid is made. A new one holds the defaults. Ids depend on the seed, <see cref="Side"/>,
    /// <see cref="Pairing"/> and <see cref="Variety"/> alone.
    /// </summary>
    public sealed class OrganicOptions
    {
        internal qd_organic_options Raw;

        /// <summary>The default options.</summary>
        public unsafe OrganicOptions()
        {
            fixed (qd_organic_options* raw = &Raw) QuadrilleException.Ensure(qd_organic_defaults(raw));
        }

        /// <summary>Triangles along each side of a chunk, from 1 to 256: 4.</summary>
        public int Side { get => (int)Raw.side; set => Raw.side = Natural(value, nameof(Side)); }

        /// <summary>The length of a triangle's edge, which is about two cells: 0.5.</summary>
        public float Edge { get => Raw.edge; set => Raw.edge = value; }

        /// <summary>How triangles are joined: balanced.</summary>
        public Pairing Pairing { get => (Pairing)Raw.pairing; set => Raw.pairing = (uint)value; }

        /// <summary>How quads are evened out: square.</summary>
        public Relaxation Relaxation { get => (Relaxation)Raw.relaxation; set => Raw.relaxation = (uint)value; }

        /// <summary>
        /// The number of sweeps, at most 256. Null, the default, is 12 for square and 10 for the Laplacian.
        /// </summary>
        public int? Iterations
        {
            get => RelaxOptions.ToIterations(Raw.iterations);
            set => Raw.iterations = RelaxOptions.FromIterations(value);
        }

        /// <summary>The share of chunks, from 0 to 1, that are paired in a pattern: 0.</summary>
        public float Variety { get => Raw.variety; set => Raw.variety = value; }

        /// <summary>How far above or below 0 your own chunks may reach, in edges: 128.</summary>
        public float Relief { get => Raw.relief; set => Raw.relief = value; }

        /// <summary>The most bytes of chunks that the grid keeps for queries: 64 million.</summary>
        public ulong CacheBytes { get => Raw.cache_bytes; set => Raw.cache_bytes = value; }
    }

    /// <summary>How far the making of one hexagon goes.</summary>
    public enum Stage
    {
        /// <summary>A hexagon of equilateral triangles.</summary>
        Triangles = (int)QD_STAGE_TRIANGLES,
        /// <summary>Rhombi, and the triangles left single.</summary>
        Paired = (int)QD_STAGE_PAIRED,
        /// <summary>Each of those split into quads.</summary>
        Quads = (int)QD_STAGE_QUADS,
        /// <summary>The quads evened out.</summary>
        Relaxed = (int)QD_STAGE_RELAXED,
    }
}
