using System;
using System.Linq;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class PathTests
    {
        private static PathMap Map(params string[] rows) => PathMap.Read(
            Support.Bytes($"type octile\r\nheight {rows.Length}\r\nwidth {rows[0].Length}\r\nmap\r\n{string.Join("\r\n", rows)}"), 4);

        public static void The_cheapest_path_is_not_the_shortest()
        {
            using var map = PathMap.Squares(3, 2, neighbors: 4);
            using var searcher = new Searcher();
            map.SetCosts(new[] { 1, 1, 1, 0.1f, 0.1f, 0.1f });
            Path<int> path = searcher.Find(map, 0, 2);
            Near(1.3, path.Cost);
            Same(new[] { 0, 3, 4, 5, 2 }, path.Cells.ToArray());
            True(path.Found && !path.IsPartial && path.Expanded > 0);
            map.SetCost(4, 9);
            Equal((9f, 2.0), (map.Cost(4), searcher.Find(map, 0, 2).Cost));
            Equal((6, 3, 2, new Vec3(2.5f, -1.5f, 0)), (map.CellCount, map.Columns, map.Rows, map.Center(5)));
        }

        public static void No_path_is_an_answer()
        {
            using var map = Map("...@");
            using var searcher = new Searcher();
            Path<int> none = searcher.Find(map, 0, 3);
            Equal((false, Outcome.Unreachable, 0, double.PositiveInfinity),
                (none.Found, none.Outcome, none.Cells.Length, none.Cost));
            Path<int> partial = searcher.Find(map, 0, 3, new Search { Partial = true });
            True(partial.IsPartial && !partial.Found);
            Same(new[] { 0, 1, 2 }, partial.Cells.ToArray());
            Equal(Outcome.OutOfBudget, searcher.Find(map, 0, 2, new Search { Budget = 1, Jump = false }).Outcome);
            True(!default(Path<int>).Found && default(Path<int>).Cells.IsEmpty);
            Refused(ErrorKind.Invalid, "4", () => searcher.Find(map, 0, 4));
        }

        public static void Searches_batches_and_flow_fields_agree()
        {
            using var mesh = OrganicGrid.Hexagon(2);
            using var map = new PathMap(mesh);
            var walls = new bool[map.CellCount];
            Walls.Draw(walls, 60, seed: 1);
            walls[0] = walls[9] = false;
            map.SetWalls(walls);
            Same(walls, map.LeaseWalls().Copy());
            using var flow = new FlowField(map, new[] { 9 });
            flow.SetGoals(map, new[] { 0 });
            map.SetWall(9, true);
            flow.Update(map);
            map.Prepare();
            True(map.IsPrepared && map.IsWall(9) && flow.CellCount == map.CellCount);

            using var searcher = new Searcher();
            using var batch = new Batch();
            var paths = batch.Find(map,
                Support.UpTo(map.CellCount).Select(cell => new PathQuery(cell, 0)).ToArray()).ToArray();
            True(paths.Count(path => path.Found) > 50);
            for (int cell = 0; cell < paths.Length; cell++)
            {
                Same(searcher.Find(map, cell, 0).Cells.ToArray(), paths[cell].Cells.ToArray());
                Equal(paths[cell].Found, flow.Next(cell) != Library.None);
                if (paths[cell].Found) Near(paths[cell].Cost, flow.Distance(cell));
            }
            Same(Support.UpTo(map.CellCount).Select(flow.Next), flow.LeaseNext().Copy());
            Same(Support.UpTo(map.CellCount).Select(flow.Distance), flow.LeaseDistances().Copy());
            Equal(0, batch.Find(map, default).Length);
            Throws<ArgumentOutOfRangeException>(() => flow.Next(-1), "-1");
            Throws<ArgumentOutOfRangeException>(() => map.IsWall(map.CellCount));
        }

        public static void A_corridor_is_cut_by_one_wall()
        {
            using var map = Map("..@..", ".....", "@@@@@", ".@@@@");
            using var searcher = new Searcher();
            var (spawns, goals, cuts, sites, parts) =
                (new[] { 0 }, new[] { 4 }, new bool[20], new Site[20], new int[20]);
            map.Cuts(spawns, goals, cuts);
            map.Sites(spawns, goals, sites);
            Same(new[] { 0, 4, 6, 7, 8 }, Support.UpTo(20).Where(cell => cuts[cell]));
            Same(cuts, Support.UpTo(20).Select(cell => searcher.WouldCut(map, spawns, goals, cell)));
            Same(sites, Support.UpTo(20).Select(cell => searcher.Site(map, spawns, goals, cell)));
            Same(new[] { Site.CutsRoute, Site.Free, Site.Occupied }, sites.Take(3));
            Equal((2, Library.None, 1), (map.Parts(parts), parts[2], parts[15]));

            var (cells, costs) = (new int[4], new double[4]);
            Equal(5, searcher.Within(map, 0, 3, cells, costs));
            Same(new[] { 0.0, 1, 1, 2 }, costs);
            Equal(6, cells[3]);
        }

        public static void An_open_path_is_smoothed_to_its_ends()
        {
            using var map = PathMap.Squares(9, 5, 4, Step.One);
            using var searcher = new Searcher();
            map.Axes = Axes.Godot2D;
            var points = new Vec3[20];
            Equal(2, map.Smooth(searcher.Find(map, 0, 8).Cells, points));
            Same(new Vec3[] { new Vec2(0.5f, 0.5f), new Vec2(8.5f, 0.5f) }, points.Take(2));
        }

        public static void Scenarios_are_read()
        {
            using var map = Map("...", "...");
            Scenario only =
                map.ReadScenarios(Support.Bytes("version 1\n0\ta.map\t3\t2\t0\t0\t2\t1\t2.41421356\n")).Single();
            Equal((0, 5, 2.41421356), (only.Start, only.Goal, only.Cost));
        }

        public static void A_path_on_the_infinite_grid_is_that_of_its_mesh()
        {
            using var grid = new OrganicGrid(4) { Axes = Axes.Unity };
            using var mesh = grid.Region(Chunk.Origin, 2);
            using var finite = new PathMap(mesh);
            using var map = new InfiniteMap(grid);
            using var searcher = new Searcher();
            Vec3 from = new(-3, 0, -1), to = new(3, 0, 2);
            CellId start = grid.CellAt(from), goal = grid.CellAt(to);
            Path<CellId> path = searcher.Find(map, start, goal);
            Near(searcher.Find(finite, mesh.CellAt(from), mesh.CellAt(to)).Cost, path.Cost, 1e-3);
            var points = new DVec3[2 * path.Cells.Length];
            int count = map.Smooth(path.Cells, points);
            Near(grid.CellCenter(goal), points[count - 1]);

            map.SetCost(goal, 3);
            var ring = new CellId[4];
            grid.CellNeighbors(goal, ring);
            map.SetWallsAt(ring, true);
            True(map.Cost(goal) == 3 && map.IsWall(ring[0]) && !map.IsWall(goal)
                && map.Walls().ToHashSet().SetEquals(ring));
            Equal(Outcome.Unreachable, searcher.Find(map, start, goal, new Search { Budget = 2000 }).Outcome);
            map.SetWall(ring[0], false);
            Equal(ring[0], searcher.Find(map, start, goal).Cells[^2]);
        }
    }
}
