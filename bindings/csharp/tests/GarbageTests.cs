using System;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    /// <summary>What a game calls on every frame gives the collector nothing to do.</summary>
    internal static class GarbageTests
    {
        public static void Queries_make_no_garbage()
        {
            using var grid = new OrganicGrid(1);
            using var mesh = grid.Region(Chunk.Origin, 1);
            using var map = new PathMap(mesh);
            using var infinite = new InfiniteMap(grid);
            using var flow = new FlowField(map, new[] { 0 });
            using var streamer = new Streamer(grid);
            using var searcher = new Searcher();
            using var batch = new Batch();
            using var blocks = new Blocks(grid, 1);
            using var noise = new Noise(1);
            using var placement = new Placement(new Rules(1));
            var (ray, positions) = (new Ray(new DVec3(0, 0, 1), new DVec3(0, 0, -1)), new Vec3[mesh.VertexCount]);
            void Frame()
            {
                Span<CellId> ids = stackalloc CellId[64];
                grid.CellNeighbors(grid.Raycast(ray).Cell, ids);
                grid.CellsInCircle(grid.CellCenter(ids[0]), 0.5, ids);
                infinite.Smooth(searcher.Find(infinite, ids[0], ids[5]).Cells, stackalloc DVec3[32]);
                map.SetWall(77, !map.IsWall(77));
                flow.Update(map);
                searcher.Find(map, flow.Next(9), mesh.CellAt(default));
                batch.Find(map, stackalloc PathQuery[] { new(0, 50), new(3, 90) });
                streamer.Update(default, 5);
                blocks.Set(blocks.Raycast(ray).Empty!.Value, false);
                placement.Snap(default, noise.Sample(default).Height, placement.Check(default).IsLegal ? 1 : 2);
                grid.VertexNeighbors(grid.VertexAt(default), stackalloc VertexId[6]);
                grid.CellAcross(mesh.IdOfCell(mesh.Raycast(ray).Cell), stackalloc Edge[4]);
                mesh.IndexOfVertex(mesh.IdOfVertex(mesh.VertexAt(default)));
                mesh.CellsInBox(default, new Vec3(1, 1, 0), stackalloc int[4]);
                mesh.CellsInCircle(default, 1, stackalloc int[4]);
                mesh.CellsAlong(default, new Vec3(1, 1, 0), stackalloc MeshCrossing[4]);
                mesh.Fill(positions);
                mesh.SetPositions(positions);
                using Lease<int> next = flow.LeaseNext();
                using CsrLease neighbors = mesh.LeaseAdjacency();
            }
            ExpectNone(Frame);
        }

        public static void Routes_sight_and_crowds_make_no_garbage()
        {
            using var grid = Grid.Endless(Tiling.Square);
            using var infinite = new InfiniteMap(grid);
            using var town = new Blocks(grid, 1);
            using var map = PathMap.Squares(9, 9);
            using var crowd = new Crowd(map, new[] { 0 });
            using var searcher = new Searcher();
            using var sight = new Sight();
            var (from, to) = (new DVec3(0.5, -0.5, 0), new DVec3(4.5, -3.5, 0));
            var (view, units) = (new View { Eye = 1, Blocks = town }, new[] { new Unit(new Vec3(8, -8, 0), 1) });
            ExpectNone(() =>
            {
                searcher.Route(map, from, to);
                searcher.Route(infinite, from, to);
                searcher.Route(town, from, to, 1, 1, map: infinite);
                searcher.Within(map, 0, 2, stackalloc int[9]);
                sight.Cells(map, 0, 3);
                sight.Cells(infinite, grid.CellAt(from), 3, view);
                map.Sees(from, to);
                infinite.Sees(from, to, view);
                crowd.Advance(map, units, 0.01f);
                crowd.Push(map, units, stackalloc[] { crowd.Direction(map, default) });
            });
        }

        public static void Edits_generators_and_a_loader_make_no_garbage()
        {
            using var flat = Grid.Endless(Tiling.Square);
            using var level = flat.WithHeights();
            using var world = new GameWorld(level, 1);
            using var gold = new Layer<CellId, int>(world, "gold");
            using var loader = new Loader(flat);
            using var mesh = Support.Squares(2, 2);
            var (cells, tiles) = (new[] { flat.CellAt(default) }, new byte[4]);
            ExpectNone(() =>
            {
                gold.Set(cells[0], gold.Get(cells[0]) + 1);
                world.Sculpt(default, 1, Brush.Raise, 0.1f);
                world.Undo(out _);
                loader.Update(default, 5, 9, wait: true);
                flat.NoiseTiles(1, cells, tiles);
                flat.CaveTiles(1, cells, tiles);
                WorldMap.CavesOn(1, mesh, tiles);
                mesh.Relax();
                mesh.Bend(points => points[0].Z = 0);
            });
        }

        private static void ExpectNone(Action frame)
        {
            for (int count = 0; count < 4; count++) frame();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int count = 0; count < 100; count++) frame();
            Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
            GC.KeepAlive(new byte[100]);
            True(GC.GetAllocatedBytesForCurrentThread() > before, "this runtime to count allocations");
        }
    }
}
