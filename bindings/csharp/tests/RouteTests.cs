using System;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class RouteTests
    {
        public static void A_route_turns_at_a_corner_in_the_axes_of_its_map()
        {
            using var map = PathMap.Squares(2, 2);
            using var searcher = new Searcher();
            map.SetWall(1, true);
            map.PrepareRoutes();
            map.Axes = Axes.Godot;
            (DVec3 start, DVec3 goal) = (new DVec3(0.75, 0, 0.5), new DVec3(1.5, 0, 1.25));
            Route route = searcher.Route(map, start, goal);
            Same(new[] { start, new DVec3(1, 0, 1), goal }, route.Points.ToArray());
            Near(Math.Sqrt(1.25), route.Length);
            True(route.Found && route.Links.IsEmpty && route.Cost == route.Length && route.Expanded > 0);
            route = searcher.Route(map, start, goal, radius: 0.6f);
            True(route.Outcome == Outcome.Unreachable && !route.Found && route.Points.IsEmpty);
            Refused(ErrorKind.Invalid, "the radius", () => searcher.Route(map, start, goal, -1));
        }

        public static void A_walker_climbs_a_house_or_goes_round_it()
        {
            using var grid = Grid.Endless(Tiling.Square);
            using var town = new Blocks(grid, 1);
            using var map = new InfiniteMap(grid);
            using var searcher = new Searcher();
            town.Set(new Block(grid.VertexAt(default), 0), true);
            (DVec3 start, DVec3 goal) = (new DVec3(-2, 0.25, 0), new DVec3(2, 0.25, 0));
            Near(4, searcher.Route(map, start, goal, radius: 0.2f).Length);
            Near(6, searcher.Route(town, start, goal, stepHeight: 1, headroom: 1).Length);
            Near(new DVec3(-0.5, 0.5, 0), searcher.Route(town, start, goal, 0.5f, 1, map: map).Points[1]);
            True(!searcher.Route(town, start, goal, 1, 1, bareGround: false).Found);
        }

        public static void A_point_finds_its_floor()
        {
            using var mesh = Mesh.Read(Support.Bytes(
                "v 0 0 0\nv 4 0 0\nv 0 0 -4\nv 0 3 0\nv 4 3 0\nv 0 3 -4\nf 1 2 3\nf 4 5 6\nf 1 2 5\n"));
            Equal((0, 1), (mesh.FloorAt(new Vec3(1, 1, 1)), mesh.FloorAt(new Vec3(1, 1, 3))));
            Same(new[] { false, false, true }, mesh.SteepCells(45));
        }
    }
}
