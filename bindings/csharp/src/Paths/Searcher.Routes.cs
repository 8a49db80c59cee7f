#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    // Straight routes from point to point.
    public sealed unsafe partial class Searcher
    {
        private DVec3[] routePoints = Array.Empty<DVec3>();
        private int[] routeLinks = Array.Empty<int>();

        /// <summary>
        /// Finds a straight route, which turns only at corners, follows the ground and keeps <paramref name="radius"/>
        /// from walls. Each end is put on the floor that it stands on, and moved clear of a wall that is too near. A
        /// <paramref name="budget"/> of 0 is no limit.
        /// </summary>
        public Route Route(PathMap map, DVec3 start, DVec3 goal, float radius = 0, int budget = 0)
        {
            using var searcher = Write();
            using var source = NotNull(map, nameof(map)).Read();
            qd_route route;
            double* points;
            uint* links;
            Ensure(qd_searcher_route(
                searcher, source, (uint)map.Axes, (double*)&start, (double*)&goal, radius,
                Natural(budget, nameof(budget)), &route, &points, &links));
            return Kept(route, points, links);
        }

        /// <summary>
        /// Finds a straight route on any grid. Points are counted from the center of the chunk
        /// <paramref name="origin"/>, and a <paramref name="budget"/> of 0 is 250,000.
        /// </summary>
        public Route Route(
            InfiniteMap map, DVec3 start, DVec3 goal, float radius = 0, int budget = 0, Chunk origin = default)
        {
            using var searcher = Write();
            using var source = NotNull(map, nameof(map)).Read();
            qd_route route;
            double* points;
            uint* links;
            Ensure(qd_searcher_route_infinite(
                searcher, source, (uint)map.Axes, origin.Q, origin.R, (double*)&start, (double*)&goal, radius,
                Natural(budget, nameof(budget)), &route, &points, &links));
            return Kept(route, points, links);
        }

        /// <summary>Finds a straight route over the ground and the roofs that blocks make as they are now.</summary>
        /// <param name="town">The blocks.</param>
        /// <param name="start">Where it starts.</param>
        /// <param name="goal">Where it ends.</param>
        /// <param name="stepHeight">The highest step, up or down. One of a whole layer climbs blocks as stairs.</param>
        /// <param name="headroom">The least room over a floor.</param>
        /// <param name="radius">How far to keep from walls and from the edges of roofs.</param>
        /// <param name="bareGround">Whether the ground is walked on where it has no block. The sea never is.</param>
        /// <param name="map">A map of the blocks' grid, with the walls, costs and links of the ground.</param>
        /// <param name="budget">The most crossings of edges to try; 0 is 250,000.</param>
        /// <param name="origin">The chunk from whose center points are counted.</param>
        public Route Route(
            Blocks town, DVec3 start, DVec3 goal, float stepHeight, float headroom, float radius = 0,
            bool bareGround = true, InfiniteMap? map = null, int budget = 0, Chunk origin = default)
        {
            if (map == null) return Walk(null, start, goal);
            using var source = map.Read();
            return Walk(source, start, goal);

            Route Walk(qd_infinite_map* ground, DVec3 from, DVec3 to)
            {
                using var searcher = Write();
                using var blocks = NotNull(town, nameof(town)).Read();
                qd_route route;
                double* points;
                uint* links;
                Ensure(qd_searcher_route_town(
                    searcher, blocks, ground, stepHeight, headroom, Flag(bareGround), (uint)town.Axes, origin.Q,
                    origin.R, (double*)&from, (double*)&to, radius, Natural(budget, nameof(budget)), &route, &points,
                    &links));
                return Kept(route, points, links);
            }
        }

        private Route Kept(qd_route route, double* points, uint* links)
        {
            Arrays.Keep(ref routePoints, points, route.point_count);
            Arrays.Keep(ref routeLinks, links, route.link_count);
            return new Route(route, routePoints, routeLinks);
        }
    }

    public sealed unsafe partial class PathMap
    {
        /// <summary>Makes later routes on this map faster, until it is next edited.</summary>
        public void PrepareRoutes()
        {
            using var map = Write();
            Ensure(qd_path_map_prepare_routes(map));
        }
    }
}
