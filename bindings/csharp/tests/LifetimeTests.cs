using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class LifetimeTests
    {
        public static void A_disposed_object_of_any_class_throws()
        {
            var (mesh, grid, map) = (Support.Squares(1, 1), new OrganicGrid(1), PathMap.Squares(1, 1));
            var (regular, streamer, infinite) =
                (RegularGrid.Hexagon(Tiling.Triangle, 1), new Streamer(grid), new InfiniteMap(grid));
            var (searcher, batch, flow) = (new Searcher(), new Batch(), new FlowField(map, new[] { 0 }));
            var (sight, crowd) = (new Sight(), new Crowd(map, new[] { 0 }));
            var (blocks, tiles, world) = (new Blocks(mesh, 1), new TileSet(), WorldMap.Random(1, 1, 1));
            var (noise, placement) = (new Noise(1), new Placement(new Rules(1)));
            var (endless, loader) = (Grid.Endless(Tiling.Square), new Loader(grid));
            var (planet, voronoi) = (new Planet(1, 1), new VoronoiGrid(1));
            var (game, book) = (new GameWorld(grid, 1), new RuleBook());
            book.Add(new TileRule("grass", "g g g g"));
            var (layer, rules) = (new Layer<CellId, int>(game, "gold"), new TileRules(book));
            var (solver, endlessSolver) = (new Solver(rules, 1, 1), new EndlessSolver(rules, endless, 1));
            using var live = PathMap.Squares(1, 1);
            var all = new (NativeObject, Action)[]
            {
                (mesh, () => mesh.LeaseColors()), (grid, () => grid.CellAt(default)),
                (map, () => searcher.Find(map, 0, 0)),
                (regular, () => regular.Mesh()), (streamer, () => streamer.Update(default, 1)),
                (infinite, () => infinite.Walls()),
                (searcher, () => searcher.Find(live, 0, 0)), (batch, () => batch.Find(live, default)),
                (flow, () => flow.Next(0)),
                (sight, () => sight.Cells(live, 0, 1)), (crowd, () => crowd.SetGoals(live, default)),
                (blocks, () => blocks.Filled()), (tiles, () => tiles.Save("")), (world, () => _ = world.Width),
                (noise, () => noise.Thresholds()), (placement, placement.ClearPaths),
                (endless, () => endless.CellWith(default)), (loader, () => loader.Update(default, 1, 1)),
                (planet, () => planet.CellAt(default)), (voronoi, () => voronoi.CellAt(default)),
                (game, game.Commit), (layer, () => layer.Get(default)),
                (book, () => _ = new TileRules(book)), (rules, () => _ = new Solver(rules, 1, 1)),
                (solver, () => solver.Solve(1)), (endlessSolver, () => endlessSolver.Variant(default)),
            };
            foreach (var (owner, use) in all)
            {
                owner.Dispose();
                owner.Dispose();
                True(owner.IsDisposed);
                Equal(owner.GetType().Name, Throws<ObjectDisposedException>(use).ObjectName);
            }
            Equal(all.Length, typeof(Mesh).Assembly.GetTypes().Count(type => type.IsSubclassOf(typeof(NativeObject))
                && !type.IsAbstract));
        }

        public static void A_lease_outlasts_disposal_and_collection()
        {
            Vec3[] expected = Support.Squares(300, 300).Positions();
            Mesh disposed = Support.Squares(300, 300);
            using Lease<Vec3> first = disposed.LeaseCorePositions(),
                second = Support.Squares(300, 300).LeaseCorePositions();
            ReadOnlySpan<Vec3> forgotten = Support.Squares(300, 300).LeaseCorePositions().Span;
            disposed.Dispose();
            for (int round = 0; round < 3; round++)
            {
                Support.Collect();
                using var other = Mesh.Plane(1, 1, 301, 301);
            }
            True(first.Span.SequenceEqual(expected) && second.Span.SequenceEqual(expected)
                && forgotten.SequenceEqual(expected));
        }

        public static void A_leased_object_cannot_change_and_a_lease_ends_once()
        {
            using var mesh = Support.Squares(2, 2);
            Lease<Vec3> lease = mesh.LeaseCorePositions(), copy = lease;
            Throws<InvalidOperationException>(mesh.SmoothNormals, "dispose the lease");
            lease.Dispose();
            using (CsrLease other = mesh.LeaseCells())
            {
                copy.Dispose();
                Throws<InvalidOperationException>(mesh.SmoothNormals);
                Equal(16, other.Items.Length);
            }
            mesh.SmoothNormals();
            Throws<ObjectDisposedException>(() =>
            {
                Lease<Vec3> ended = mesh.LeaseCorePositions();
                ended.Dispose();
                _ = ended.Span;
            });
        }

        public static void Memory_is_freed_by_disposal_by_the_last_lease_and_by_the_collector()
        {
            static WorldMap Large() => WorldMap.Random(1, 8192, 4200);
            static long Used() => Process.GetCurrentProcess().WorkingSet64;
            var kept = new List<WorldMap>();
            var ways = new Action<int>[]
            {
                _ =>
                {
                    kept.Add(Large());
                    kept[^1].Dispose();
                },
                _ =>
                {
                    kept.Add(Large());
                    using Lease<byte> lease = kept[^1].LeaseTiles();
                    kept[^1].Dispose();
                },
                _ => Large(),
            };
            foreach (Action<int> way in ways)
            {
                long before = Used();
                for (int round = 0; round < 8; round++)
                {
                    Support.OnThreads(1, way);
                    Support.Collect();
                }
                True(before > 0 && Used() - before < 140_000_000, "under half of eight maps to stay");
            }
        }

        public static void Bad_arguments_are_refused_and_leave_objects_usable()
        {
            using var grid = new OrganicGrid(1);
            using var searcher = new Searcher();
            using var mesh = Support.Squares(2, 2);
            Refused(ErrorKind.Limit, "100", () => grid.Region(Chunk.Origin, 900));
            Refused(ErrorKind.Invalid, "NaN", () => mesh.Weld(float.NaN));
            Refused(ErrorKind.Invalid, "pairing", () => mesh.Pair(1, (Pairing)9));
            Throws<ArgumentOutOfRangeException>(() => grid.Region(Chunk.Origin, -1), "radius is -1");
            Throws<ArgumentException>(() => grid.CellsAt(new DVec3[3], new CellId[2]),
                "cells has 2 items, but this call needs 3");
            Throws<ArgumentException>(() => mesh.Fill(new Vec3[9], new int[23]), "indices");
            Throws<ArgumentNullException>(() => searcher.Find(null!, 0, 0));
            Throws<ArgumentNullException>(() => _ = new PathMap((Mesh)null!));
            mesh.SmoothNormals();
            using var map = new PathMap(mesh);
            True(searcher.Find(map, 0, 3).Found);
        }

        public static void Axes_come_from_the_parent_or_else_the_default()
        {
            using var before = new OrganicGrid(1);
            Library.DefaultAxes = Axes.Godot;
            using Mesh plane = Mesh.Plane(1, 1, 2, 2), child = before.Region(Chunk.Origin, 0);
            Library.DefaultAxes = Axes.Core;
            Equal((Axes.Godot, Axes.Core), (plane.Axes, child.Axes));
        }
    }
}
