using System;
using System.Linq;
using Godot;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class GodotTests
    {
        public static void A_mesh_keeps_its_vertices_and_is_clockwise_from_above()
        {
            using var plane = Mesh.Plane(2, 3, 257, 257);
            Throws<InvalidOperationException>(() => plane.ToGodot(), "Core");
            plane.Axes = Axes.Godot;
            var arrays = plane.ToGodot().TestArrays;
            var (points, indices) = ((Vector3[])arrays[0].Obj, (int[])arrays[12].Obj);
            Equal((66_048, new Vec3(2, 0, -3)), (indices.Max(), points[66_048].ToQuadrille()));
            var (a, b, c) = (points[indices[0]], points[indices[1]], points[indices[2]]);
            True((b.Z - a.Z) * (c.X - a.X) - (b.X - a.X) * (c.Z - a.Z) < 0);
            using var empty = new Mesh(default, default, axes: Axes.Godot);
            Equal(null, empty.ToGodot().TestArrays);
        }

        public static void Each_material_is_a_surface_with_its_own_vertices()
        {
            using var model = Mesh.Read(System.Text.Encoding.UTF8.GetBytes(
                "v 0 0 0\nv 1 0 0\nv 0 0 -1\nv 1 0 -1\nv 2 0 0\n"
                + "usemtl grass\nf 1 2 3\nusemtl sand\nf 2 4 3\nusemtl grass\nf 2 5 4"));
            model.Axes = Axes.Godot;
            var surfaces = model.ToGodot(out MaterialRun[] runs).TestSurfaces;
            Same(new[] { "grass", "sand" }, runs.Select(run => run.Name).ToArray());
            Same(new[] { ("grass", 5, 6), ("sand", 3, 3) }, surfaces.Select(surface => (surface.Name,
                ((Vector3[])surface.Arrays[0].Obj).Length, ((int[])surface.Arrays[12].Obj).Length)).ToArray());
        }

        public static void The_sample_plays()
        {
            var sample = new EndlessGrid();
            void Click(MouseButton button, float x, float y) => sample._UnhandledInput(
                new InputEventMouseButton { ButtonIndex = button, Pressed = true, Position = new Vector2(x, y) });
            sample._Ready();
            sample._Process(1);
            Input.TestKeys = new Vector2(1, 1);
            sample._Process(9);
            Click(MouseButton.Right, 1, 1);
            Click(MouseButton.Right, 1, 1);
            Click(MouseButton.Left, 0, 0);
            Click(MouseButton.Left, 3, 2);

            MeshInstance3D[] drawn = sample.TestChildren.OfType<MeshInstance3D>().ToArray();
            True(drawn.Length > 50);
            True(drawn.Skip(1).All(chunk => Support.Distance(chunk.Position.ToQuadrille(), new DVec3(54, 0, 57)) < 22));
            var marks = (Vector3[])((ArrayMesh)drawn[0].Mesh).TestArrays[0].Obj;
            Near(new DVec3(57, 0, 59), marks.Last().ToQuadrille(), 0.3);
            sample._ExitTree();
        }
    }
}
