#nullable enable
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>Endless Voronoi cells round seeded sites, in hexagonal chunks of 256 with exact seams.</summary>
    public sealed unsafe class VoronoiGrid : Grid
    {
        /// <summary>The grid of a seed. No chunk is made until it is asked for.</summary>
        public VoronoiGrid(ulong seed, VoronoiOptions? options = null) : base(null, null)
        {
            qd_voronoi_options raw = (options ?? new VoronoiOptions()).Raw;
            qd_grid* made;
            Own(qd_voronoi_new(seed, &raw, &made), made);
        }
    }

    /// <summary>
    /// How a Voronoi grid is made. A new one holds the defaults. Ids depend on the seed and
    /// <see cref="Wildness"/> alone.
    /// </summary>
    public sealed class VoronoiOptions
    {
        internal qd_voronoi_options Raw;

        /// <summary>The default options.</summary>
        public unsafe VoronoiOptions()
        {
            fixed (qd_voronoi_options* raw = &Raw) QuadrilleException.Ensure(qd_voronoi_defaults(raw));
        }

        /// <summary>The usual distance between the centers of neighbors: 1.</summary>
        public float Spacing { get => Raw.spacing; set => Raw.spacing = value; }

        /// <summary>How far sites stray, from 0 for regular hexes to 1: 0.8.</summary>
        public float Wildness { get => Raw.wildness; set => Raw.wildness = value; }

        /// <summary>How much the shortest edges are opened, from 0 for Voronoi's exact cells to 1: 0.3.</summary>
        public float Evenness { get => Raw.evenness; set => Raw.evenness = value; }
    }
}
