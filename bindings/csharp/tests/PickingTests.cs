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
            var crossings = new Crossing[8];
            Equal(3, mesh.CellsAlong(new Vec3(2.5f, 0, 0.5f), new Vec3(0.5f, 0, 0.5f), crossings));
            Equal((1, 0.25, 0.75), (crossings[1].Cell.Index, crossings[1].Enter, crossings[1].Exit));

            var ray = new Ray(new DVec3(2.5, 3, 1.5), new DVec3(0, -2, 0));
            Hit hit = mesh.Raycast(ray);
            Equal((true, new Id(6), 3.0), (hit.Found, hit.Cell, hit.Distance));
            Equal((new DVec3(2.5, 0, 1.5), new DVec3(0, 1, 0)), (hit.Point, hit.Normal));
            True(!mesh.Raycast(new Ray(ray.Origin, ray.Direction, maxDistance: 2)).Found);
        }

        public static void The_center_of_every_cell_picks_that_cell()
        {
            using var grid = new OrganicGrid(5) { Axes = Axes.Unity };
            var origin = new Chunk(1_000_000, -77);
            using var mesh = grid.Region(origin, 1, origin);
            var (ids, centers) = (mesh.LeaseCellIds().Copy(), mesh.Centers());
            var (indices, found, hits) = (new int[ids.Length], new Id[ids.Length], new Hit[ids.Length]);
            mesh.CellsAt(centers, indices);
            Same(Support.UpTo(ids.Length), indices);
            grid.CellsAt(centers.Wide(), found, origin);
            Same(ids, found);
            grid.Raycast(centers.Select(at => new Ray(new DVec3(at.X, 2, at.Z), new DVec3(0, -1, 0))).ToArray(), hits,
                origin);
            Same(ids, hits.Select(hit => hit.Cell));
            Equal(mesh.LeaseVertexIds().Copy()[9], grid.VertexAt(mesh.Positions()[9], origin));
        }

        public static void Areas_of_the_infinite_grid_are_those_of_its_mesh()
        {
            using var grid = new OrganicGrid(5) { Axes = Axes.Unity };
            var origin = new Chunk(3, 4);
            using var mesh = grid.Region(origin, 1, origin);
            Id[] ids = mesh.LeaseCellIds().Copy();
            Vec3 a = new(-1.1f, 0, 0.3f), b = new(2.2f, 0, 1.4f);
            var (indices, found) = (new int[500], new Id[500]);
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
