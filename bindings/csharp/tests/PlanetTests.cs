#nullable enable
using System;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class PlanetTests
    {
        public static void A_ray_and_degrees_pick_the_same_cell_of_the_Earth()
        {
            using var earth = new Planet(7, Planet.FrequencyFor(6371000)) { Axes = Axes.Godot };
            True(Math.Abs(earth.PlanetRadius - 6371000) < 2);
            DVec3 place = earth.PointAtDegrees(30, 100), up = earth.UpAt(place);
            True(Math.Abs(up.Y - 0.5) < 1e-9 && Math.Abs(earth.DegreesAt(place).Longitude - 100) < 1e-9);
            var ray = new Ray(new DVec3(2 * place.X, 2 * place.Y, 2 * place.Z), new DVec3(-up.X, -up.Y, -up.Z));
            Equal(earth.CellAt(place), earth.Raycast(ray).Cell);
        }

        public static void A_planet_with_a_terrain_has_a_distant_mesh_and_a_plane_has_none()
        {
            using var planet = new Planet(1, 100);
            using var hilly = planet.WithNoise(1, 5);
            using var mesh = hilly.DistantMesh(1);
            Equal(mesh.CellCount + 2, mesh.VertexCount);
            using var plane = new OrganicGrid(1);
            Throws<QuadrilleException>(() => plane.DistantMesh(1).Dispose());
        }
    }
}
