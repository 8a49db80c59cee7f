using System.Linq;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class EdgeTests
    {
        public static void Fences_one_way_steps_slopes_and_links_turn_a_path()
        {
            using var map = PathMap.Squares(3, 2, neighbors: 4);
            using var searcher = new Searcher();
            double Cost(int from, int to) => searcher.Find(map, from, to).Cost;
            map.SetEdgeWall(1, 0, true);
            map.SetEdgeCost(3, 4, float.PositiveInfinity);
            Equal((double.PositiveInfinity, 4.0), (Cost(0, 2), Cost(2, 0)));
            map.SetLink(0, 5, 0.5f);
            Equal((1.5, true, 0f), (Cost(0, 2), map.IsEdgeWall(0, 1), map.EdgeCost(4, 3)));
            map.SetHeights(new float[] { 0, 0, 2, 0, 0, 0 });
            map.SetSlopes(new Slopes { UpCost = 3, MaxDown = 1 });
            Equal((7.5, double.PositiveInfinity), (Cost(0, 2), Cost(2, 0)));
            Same(new[] { (0, 5) }, map.Pairs(Between.Link).Select(pair => (pair.Start, pair.Goal)));
            var pairs = new[] { new PathQuery(4, 5), new PathQuery(0, 4) };
            Refused(ErrorKind.Invalid, "share no edge", () => map.SetBetween(Between.Wall, pairs, new[] { 1f, 1 }));
            True(!map.IsEdgeWall(4, 5));
        }

        public static void A_building_cuts_the_route_where_none_of_its_cells_does()
        {
            using var map = PathMap.Squares(3, 2, neighbors: 4);
            using var searcher = new Searcher();
            Site Of(params int[] cells) => searcher.Footprint(map, new[] { 0 }, new[] { 2 }, cells);
            Equal((Site.Free, Site.Free, Site.CutsRoute), (Of(1), Of(4), Of(1, 4)));
        }

        public static void An_endless_map_has_ranges_batches_and_searches_in_slices()
        {
            using var grid = new OrganicGrid(7);
            using var map = new InfiniteMap(grid);
            using var searcher = new Searcher();
            using var batch = new Batch();
            var center = new DVec3(1000, 0, 0);
            CellId start = grid.CellAt(center), goal = grid.CellAt(new DVec3(1006, 0, 0));
            CellId second = searcher.Find(map, start, goal).Cells[1];
            map.SetEdgeWall(start, second, true);
            map.SetSlopes(new Slopes { MaxUp = 1 });
            Equal((true, 1), (map.IsEdgeWall(second, start), map.Pairs(Between.Wall).Length));
            Path<CellId> path = batch.Find(map, new[] { new CellPair(goal, start), new CellPair(start, goal) })[1];
            True(path.Found && path.Cells[0] == start && path.Cells[1] != second);

            var slice = new Search { Budget = 10, Resume = true, Slack = 0.1f };
            int slices = 1;
            while (!searcher.Find(map, start, goal, slice).Found) True(++slices < 100);
            True(slices > 1);

            using PathMap near = map.Around(center, 9);
            using Mesh mesh = near.ToMesh();
            var ids = new CellId[searcher.Within(map, start, 3, default)];
            searcher.Within(map, start, 3, ids);
            int from = mesh.IndexOfCell(start), to = mesh.IndexOfCell(goal);
            Equal((start, ids.Length), (ids[0], searcher.Within(near, from, 3, default)));
            True(System.Math.Abs(searcher.Find(near, from, to).Cost - path.Cost) < 1e-4);
            Equal((center, default(DVec3)), (near.ToGrid(default(DVec3)), near.ToMap(center)));
        }
    }
}
