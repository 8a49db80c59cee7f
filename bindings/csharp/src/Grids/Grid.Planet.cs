#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    // A planet, with or without a terrain.
    public unsafe partial class Grid
    {
        /// <summary>The radius of a <see cref="Planet"/>, which heights count from. Any other grid throws.</summary>
        public double PlanetRadius
        {
            get
            {
                using var grid = Read();
                double radius;
                Ensure(qd_planet_radius(grid, &radius));
                return radius;
            }
        }

        /// <summary>The point of a planet's sphere at a latitude and a longitude, in degrees.</summary>
        public DVec3 PointAtDegrees(double latitude, double longitude, Chunk origin = default)
        {
            using var grid = Read();
            double* degrees = stackalloc double[2] { latitude, longitude };
            DVec3 point;
            Ensure(qd_planet_points(grid, (uint)Axes, origin.Q, origin.R, degrees, 1, (double*)&point));
            return point;
        }

        /// <summary>The latitude and the longitude of a point at any height over a planet, in degrees.</summary>
        public (double Latitude, double Longitude) DegreesAt(DVec3 point, Chunk origin = default)
        {
            using var grid = Read();
            double* degrees = stackalloc double[2];
            Ensure(qd_planet_degrees(grid, (uint)Axes, origin.Q, origin.R, (double*)&point, 1, degrees));
            return (degrees[0], degrees[1]);
        }

        /// <summary>The unit vector that points up at a point: outward on a planet.</summary>
        public DVec3 UpAt(DVec3 point, Chunk origin = default)
        {
            UpsAt(One(ref point), Into(out DVec3 up), origin);
            return up;
        }

        /// <summary>Writes the unit vector that points up at each of <paramref name="points"/>.</summary>
        public void UpsAt(ReadOnlySpan<DVec3> points, Span<DVec3> ups, Chunk origin = default)
        {
            nuint count = Room(ups.Length, points.Length, nameof(ups));
            using var grid = Read();
            fixed (void* input = points, output = ups)
                Ensure(qd_grid_ups(grid, (uint)Axes, origin.Q, origin.R, (double*)input, count, (double*)output));
        }

        /// <summary>
        /// A cheap, closed mesh of a whole planet and its terrain, with about 2,000 x frequency x frequency quads.
        /// It has no ids, and does not show what was sculpted.
        /// </summary>
        public Mesh DistantMesh(int frequency)
        {
            using var grid = Read();
            qd_mesh* made;
            return Made(qd_planet_distant_mesh(grid, Natural(frequency, nameof(frequency)), &made), made);
        }
    }
}
