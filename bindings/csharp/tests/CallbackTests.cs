using System;
using System.Runtime.ConstrainedExecution;
using System.Threading;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class CallbackTests
    {
        private static Mesh OwnChunk(Chunk chunk, ChunkRandom random)
        {
            True(random.Below(10) is >= 0 and < 10 && random.Unit() is >= 0 and < 1);
            return OrganicGrid.Hexagon(random.Bits(), stage: Stage.Quads);
        }

        public static void Chunks_of_one_s_own_make_a_grid_without_seams()
        {
            using OrganicGrid grid = new(1, OwnChunk), again = new(1, OwnChunk);
            using Mesh mesh = grid.Region(Chunk.Origin, 2), same = again.Region(Chunk.Origin, 2);
            Equal(1, mesh.Border().Count);
            Same(mesh.Positions(), same.Positions());
        }

        public static void A_maker_may_return_a_mesh_that_it_keeps()
        {
            using var kept = OrganicGrid.Hexagon(1, stage: Stage.Quads);
            using var grid = new OrganicGrid(1, (_, _) => kept);
            using var mesh = grid.Region(Chunk.Origin, 1);
            Equal(7 * kept.CellCount, mesh.CellCount);
        }

        public static void An_exception_in_a_maker_reaches_the_caller_from_any_thread()
        {
            var thrown = new FormatException("no chunk today");
            using var grid = new OrganicGrid(1,
                (chunk, random) => chunk.Q == 9 ? throw thrown : OwnChunk(chunk, random));
            Equal(thrown,
                Refused(ErrorKind.Callback, "no chunk today", () => grid.Region(new Chunk(9, 0), 8)).InnerException);
            using var searcher = new Searcher();
            using var map = new InfiniteMap(grid);
            CellId far = new(new Chunk(9, 0), 0);
            Equal(thrown, Refused(ErrorKind.Callback, "", () => searcher.Find(map, far, far)).InnerException);
            Equal(Chunk.Origin, grid.CellAt(default).Chunk);

            using var empty = new OrganicGrid(1, (_, _) => null!);
            Refused(ErrorKind.Callback, "returned null", () => empty.CellAt(default));
        }

        public static void Each_of_many_threads_gets_the_exception_that_its_own_call_caused()
        {
            using var grid = new OrganicGrid(1, (chunk, _) => throw new FormatException($"{(chunk.Q + 50) / 100}"));
            Support.OnThreads(4, thread =>
            {
                for (int round = 0; round < 300; round++)
                {
                    var refusal = Refused(ErrorKind.Callback, "", () => grid.Region(new Chunk(100 * thread, 0), 0));
                    // A thread that is held up for long may find its exception gone, but never another's.
                    Equal($"{thread}", refusal.InnerException?.Message ?? $"{thread}");
                }
            });
        }

        public static void Sight_tells_what_the_ground_of_its_blocks_threw()
        {
            var thrown = new FormatException("no ground today");
            bool fails = false;
            using var flat = Grid.Endless(Tiling.Square);
            using Grid hills = flat.WithHeights((_, heights) => heights.Fill(fails ? throw thrown : 0));
            using var world = new GameWorld(hills, 1);
            using var saved = new GameWorld(hills, 1);
            saved.Blocks.Set(new Block(flat.VertexAt(new DVec3(100, 0, 0)), 0), true);
            world.Restore(saved.Encode());
            using var map = new InfiniteMap(flat);
            fails = true;
            var view = new View { Eye = 0.5f, Blocks = world.Blocks };
            Equal(thrown, Refused(ErrorKind.Callback, "no ground today",
                () => map.Sees(new DVec3(90, 0.2, 0), new DVec3(110, 0.2, 0), view)).InnerException);
        }

        public static void A_filler_s_mesh_has_the_axes_that_its_world_has_now()
        {
            using var grid = Grid.Endless(Tiling.Square);
            using var world = new GameWorld(grid, 0.7f);
            using var layer = new Layer<CellId, Axes>(world, "axes", fill: (_, mesh, _, all) => all.Fill(mesh.Axes));
            world.Axes = Axes.Godot;
            Equal(Axes.Godot, layer.Get(default));
        }

        public static void A_bender_that_throws_or_uses_its_mesh_changes_nothing()
        {
            using var mesh = Support.Squares(2, 2);
            Vec3[] before = mesh.Positions();
            Refused(ErrorKind.Callback, "too far", () => mesh.Bend(points =>
            {
                points.Clear();
                throw new FormatException("too far");
            }));
            Refused(ErrorKind.Callback, "being changed", () => mesh.Bend(_ => mesh.Area()));
            Same(before, mesh.Positions());

            // One that bends another mesh, and catches what that throws, goes on.
            using var other = Support.Squares(1, 1);
            mesh.Bend(points =>
            {
                Refused(ErrorKind.Callback, "inner", () => other.Bend(_ => throw new FormatException("inner")));
                points[0].Z = 5;
            });
            Equal(5f, mesh.Positions()[0].Z);
        }

        public static void A_maker_lives_as_long_as_what_was_made_from_its_grid()
        {
            var (map, blocks, maker) = ((InfiniteMap)null!, (Blocks)null!, new WeakReference(null));
            OrganicGrid Grid(ulong offset) =>
                new(1, (_, random) => OrganicGrid.Hexagon(random.Bits() + offset, stage: Stage.Quads));
            Support.OnThreads(1, _ =>
            {
                (map, blocks) = (new InfiniteMap(Grid(1)), new Blocks(Grid(2), 1));
                // This one refers to its own grid, and nothing else does.
                var owner = new OrganicGrid[1];
                owner[0] = new OrganicGrid(1, (chunk, random) => owner.Length == 1 ? OwnChunk(chunk, random) : null!);
                maker.Target = owner;
            });
            Support.Collect();
            using var searcher = new Searcher();
            True(searcher.Find(map, default(CellId), new CellId(new Chunk(2, 0), 0)).Found);
            True(blocks.Raycast(new Ray(new DVec3(0, 0, 1), new DVec3(0, 0, -1))).Found);
            True(!maker.IsAlive);
        }

        public static void A_forgotten_loader_s_workers_find_its_function_until_they_have_stopped()
        {
            int calls = 0;
            Library.SetThreads(2);
            // Where it fails, the process ends: the exception would have to cross native code.
            for (int round = 0; round < 4 || calls == 0; round++)
            {
                True(round < 1000, "the workers to call it");
                Support.OnThreads(1, _ =>
                {
                    using var flat = new OrganicGrid(1);
                    using Grid hills = flat.WithHeights((_, heights) =>
                    {
                        heights.Clear();
                        Interlocked.Increment(ref calls);
                    });
                    GC.KeepAlive(new SlowFinalizer());
                    new Loader(hills).Update(default, 150, 0);
                });
                Support.Collect();
            }
            Library.SetThreads(0);
        }

        public static void A_map_lets_go_of_the_function_of_its_old_base_unless_the_new_one_is_refused()
        {
            using var grid = Grid.Endless(Tiling.Square);
            using var map = new InfiniteMap(grid);
            var old = new WeakReference(null);
            Support.OnThreads(1, _ =>
            {
                float[] cost = { 2 };
                old.Target = cost;
                map.SetBase(1, (_, _, _, costs) => costs.Fill(cost[0]));
                Refused(ErrorKind.Invalid, "least", () => map.SetBase(0, (_, _, _, costs) => costs.Fill(9)));
                Equal(2f, map.Cost(default));
                map.SetBase(1, Three);
            });
            Support.Collect();
            Equal((3f, false), (map.Cost(default), old.IsAlive));

            static void Three(Chunk chunk, Mesh mesh, ReadOnlySpan<float> heights, Span<float> costs) => costs.Fill(3);
        }

        /// <summary>It holds up the finalizers of handles and callbacks that come after its own.</summary>
        private sealed class SlowFinalizer : CriticalFinalizerObject
        {
            ~SlowFinalizer() => Thread.Sleep(50);
        }
    }
}
