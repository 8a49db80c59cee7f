#nullable enable
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>
    /// The organic grid on a sphere round the origin, with its north pole up. "Seen from above" means toward its center.
    /// </summary>
    /// <remarks>
    /// It has no chunk (0, 0). As an origin that stands for its center, and anywhere else for its north pole.
    /// </remarks>
    public sealed unsafe class Planet : Grid
    {
        /// <summary>A planet of 10 x frequency x frequency + 2 chunks. None is made until it is asked for.</summary>
        public Planet(ulong seed, int frequency, OrganicOptions? options = null) : base(null, null)
        {
            qd_organic_options raw = (options ?? new OrganicOptions()).Raw;
            qd_grid* made;
            Own(qd_planet_new(seed, Natural(frequency, nameof(frequency)), &raw, &made), made);
        }

        /// <summary>The frequency at which a planet with these options has most nearly this radius.</summary>
        public static int FrequencyFor(double radius, OrganicOptions? options = null)
        {
            qd_organic_options raw = (options ?? new OrganicOptions()).Raw;
            uint frequency;
            QuadrilleException.Ensure(qd_planet_frequency(radius, &raw, &frequency));
            return (int)frequency;
        }
    }
}
