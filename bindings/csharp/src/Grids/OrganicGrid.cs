#nullable enable
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>The endless organic grid: hexagonal chunks of quads, with no seams between them.</summary>
    /// <example><code>
    /// using var grid = new OrganicGrid(seed: 7);
    /// using var mesh = grid.Region(Chunk.Origin, radius: 3);
    /// </code></example>
    public sealed unsafe partial class OrganicGrid : Grid
    {
        /// <summary>The grid of a seed. No chunk is made until it is asked for.</summary>
        public OrganicGrid(ulong seed, OrganicOptions? options = null) : base(null, null)
        {
            qd_organic_options raw = (options ?? new OrganicOptions()).Raw;
            qd_grid* made;
            Own(qd_organic_new(seed, &raw, &made), made);
        }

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
    }
}
