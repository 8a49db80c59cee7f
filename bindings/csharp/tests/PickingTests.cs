using System.Linq;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class PickingTests
    {
        public static void A_mesh_is_picked_in_an_engine_s_axes()
        {
            using var mesh = Support.Squares(4, 4);
            mesh.Axes = Axes.Godot;
            Equal((6, Library.None), (mesh.CellAt(new Vec3(2.5f, 9, 1.5f)), mesh.CellAt(new Vec3(2.5f, 9, -1.5f))));
            Equal(new Vec3(3, 0, 1), mesh.Positions()[mesh.VertexAt(new Vec3(2.9f, 0, 1.2f))]);

            var cells = new int[4];
            Equal(4, mesh.CellsInBox(new Vec3(0.5f, 0, 0.5f), new Vec3(1.5f, 0, 1.5f), cells));
            Same(new[] { 0, 1, 4, 5 }, cells);
            Equal(5, mesh.CellsInCircle(new Vec3(1.5f, 0, 1.5f), 0.6f, cells));
            Same(new[] { 1, 4, 5, 6 }, cells);
            var crossings = new MeshCrossing[8];
            Equal(3, mesh.CellsAlong(new Vec3(2.5f, 0, 0.5f), new Vec3(0.5f, 0, 0.5f), crossings));
            Equal((1, 0.25, 0.75), (crossings[1].Cell, crossings[1].Enter, crossings[1].Exit));

            var ray = new Ray(new DVec3(2.5, 3, 1.5), new DVec3(0, -2, 0));
            MeshHit hit = mesh.Raycast(ray);
            Equal((true, 6, 3.0), (hit.Found, hit.Cell, hit.Distance));
            Equal((new DVec3(2.5, 0, 1.5), new DVec3(0, 1, 0)), (hit.Point, hit.Normal));
            MeshHit miss = mesh.Raycast(new Ray(ray.Origin, ray.Direction, maxDistance: 2));
            Equal((false, Library.None), (miss.Found, miss.Cell));
            Equal(Library.None, mesh.VertexAt(new Vec3(-1, 0, 0)));
        }

        public static void A_mesh_is_picked_as_it_is_now()
        {
            using var mesh = Support.Squares(2, 1);
            using var before = new Grid(mesh);
            var ray = new Ray(new DVec3(1.5, -0.5, 3), new DVec3(0, 0, -1));
            Equal((1, 3.0), (mesh.Raycast(ray).Cell, mesh.Raycast(ray).Distance));
            mesh.SetPositions(mesh.Positions().Select(at => new Vec3(at.X + 1, at.Y, 1)).ToArray());
            Equal((0, 2.0), (mesh.Raycast(ray).Cell, mesh.Raycast(ray).Distance));
            Equal(3.0, before.Raycast(ray).Distance);
            mesh.Axes = Axes.Godot;
            Equal(0, mesh.Raycast(new Ray(new DVec3(1.5, 3, 0.5), new DVec3(0, -1, 0))).Cell);
        }

        public static void A_mesh_s_areas_rise_by_index_whatever_its_ids()
        {
            using var grid = new OrganicGrid(5);
            using var region = grid.Region(Chunk.Origin, 1);
            using var mesh = region.Submesh(Enumerable.Reverse(Support.UpTo(region.CellCount)).ToArray());
            var (all, few) = (new int[mesh.CellCount], new int[3]);
            Equal(all.Length, mesh.CellsInBox(new Vec3(-9, -9, 0), new Vec3(9, 9, 0), all));
            Same(Support.UpTo(all.Length), all);
            Equal(all.Length, mesh.CellsInCircle(default, 9, few));
            Same(Support.UpTo(3), few);
            var first = new MeshCrossing[1];
            True(mesh.CellsAlong(mesh.Center(7), mesh.Center(900), first) > 1 && first[0].Cell == 7);
        }

        public static void The_center_of_every_cell_picks_that_cell()
        {
            using var grid = new OrganicGrid(5) { Axes = Axes.Unity };
            var origin = new Chunk(1_000_000, -77);
            using var mesh = grid.Region(origin, 1, origin);
            var (ids, centers) = (mesh.LeaseCellIds().Copy(), mesh.Centers());
            var (indices, found, hits) = (new int[ids.Length], new CellId[ids.Length], new Hit[ids.Length]);
            mesh.CellsAt(centers, indices);
            Same(Support.UpTo(ids.Length), indices);
            grid.CellsAt(centers.Wide(), found, origin);
            Same(ids, found);
            grid.Raycast(centers.Select(at => new Ray(new DVec3(at.X, 2, at.Z), new DVec3(0, -1, 0))).ToArray(), hits,
                origin);
            Same(ids, hits.Select(hit => hit.Cell));
            Equal(mesh.LeaseVertexIds().Copy()[9], grid.VertexAt(mesh.Positions()[9], origin));
        }

        public static void A_ray_that_the_limit_stops_is_no_miss()
        {
            using var flat = new OrganicGrid(5, new OrganicOptions { Side = 1 }) { Axes = Axes.Unity };
            using var plain = flat.WithHeights((_, heights) => heights.Clear(), least: 0, greatest: 2);
            DVec3 eye = new(0, 1, 0), east = new(1, 0, 0);
            Refused(ErrorKind.Limit, "1000 chunks", () => plain.Raycast(new Ray(eye, east)));
            True(!plain.Raycast(new Ray(eye, east, maxDistance: 100)).Found);
        }

        public static void Areas_of_the_infinite_grid_are_those_of_its_mesh()
        {
            using var grid = new OrganicGrid(5) { Axes = Axes.Unity };
            var origin = new Chunk(3, 4);
            using var mesh = grid.Region(origin, 1, origin);
            CellId[] ids = mesh.LeaseCellIds().Copy();
            Vec3 a = new(-1.1f, 0, 0.3f), b = new(2.2f, 0, 1.4f);
            var (indices, found) = (new int[500], new CellId[500]);
            void Agree(int onMesh, int onGrid) =>
                True(onMesh > 10
                    && found.Take(onGrid).ToHashSet().SetEquals(indices.Take(onMesh).Select(cell => ids[cell])));
            Agree(mesh.CellsInBox(a, b, indices), grid.CellsInBox(a, b, found, origin));
            Agree(mesh.CellsInCircle(b, 0.8f, indices), grid.CellsInCircle(b, 0.8f, found, origin));
            var along = new Crossing[100];
            int count = grid.CellsAlong(a, b, along, origin);
            Equal((grid.CellAt(a, origin), grid.CellAt(b, origin)), (along[0].Cell, along[count - 1].Cell));
            Equal(along[0].Cell, grid.Raycast(new Ray(new Vec3(a.X, 1, a.Z), new Vec3(0, -1, 0)), origin).Cell);
        }
    }
}
