#nullable enable
using System;
using System.Linq;
using System.Threading;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class ThreadTests
    {
        public static void Threads_share_a_grid_while_the_collector_runs()
        {
            using var grid = new OrganicGrid(6, new OrganicOptions { CacheBytes = 200_000 });
            using var map = new InfiniteMap(grid);
            double Walk(int step)
            {
                CellId start = grid.CellAt(new DVec3(step, 0, 0)), goal = grid.CellAt(new DVec3(step, 4, 0));
                // Nothing is disposed, and no variable keeps these alive during their calls.
                return new Searcher().Find(map, start, goal).Cost + grid.Region(goal.Chunk, 0).Dual().Area();
            }
            double[] expected = Support.UpTo(40).Select(Walk).ToArray();
            Support.OnThreads(5, number =>
            {
                for (int step = 0; step < 40; step++)
                {
                    if (number == 0) Support.Collect();
                    else Equal(expected[step], Walk(step));
                }
            });
        }

        public static void Each_thread_gets_its_own_message()
        {
            using var mesh = Support.Squares(1, 1);
            Support.OnThreads(4, number =>
            {
                for (int round = 0; round < 200; round++) Refused(ErrorKind.Invalid, $"77{number}",
                    () => mesh.Center(770 + number));
            });
        }

        public static void Disposal_waits_for_a_call_on_another_thread()
        {
            using var inside = new Barrier(2);
            var mesh = Mesh.Plane(1, 1, 300, 300);
            Support.OnThreads(2, number =>
            {
                if (number == 0)
                {
                    mesh.Bend(_ => True(inside.SignalAndWait(60_000) && inside.SignalAndWait(60_000)));
                    return;
                }
                inside.SignalAndWait();
                Throws<InvalidOperationException>(() => mesh.Area(), "another thread");
                mesh.Dispose();
                inside.SignalAndWait();
            });
            Throws<ObjectDisposedException>(() => mesh.Area());
        }

        public static void A_shared_searcher_answers_rightly_or_throws()
        {
            using var map = PathMap.Squares(60, 60, 4);
            using var searcher = new Searcher();
            Support.OnThreads(4, number =>
            {
                for (int round = 0; round < 2000; round++)
                {
                    double? cost = null;
                    try
                    {
                        cost = searcher.Find(map, 0, 3599 - number).Cost;
                    }
                    catch (InvalidOperationException)
                    {
                        Thread.Yield();
                    }
                    True(cost == null || cost == 118 - number);
                }
            });
            Equal(118, searcher.Find(map, 0, 3599).Cost);
        }

        public static void No_answer_depends_on_the_number_of_threads()
        {
            using var grid = new OrganicGrid(9);
            Vec3[][] answers = new[] { 1, 3, 0 }.Select(count =>
            {
                Library.SetThreads(count);
                using var mesh = grid.Region(Chunk.Origin, 8);
                return mesh.Positions();
            }).ToArray();
            Same(answers[0], answers[1]);
            Same(answers[0], answers[2]);
            Refused(ErrorKind.Limit, "256", () => Library.SetThreads(257));
        }
    }
}
