using System;
using System.IO;
using System.Linq;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class MeshTests
    {
        private static Mesh Soup() => new(
            new Vec3[] { new(0, 0, 0), new(1, 0, 0), new(1, 1, 0), new(0, 0, 0), new(1, 1, 0), new(0, 1, 0) },
            Support.UpTo(6));

        public static void A_mesh_gives_back_its_buffers()
        {
            var positions = new Vec3[] { new(0, 0, 0), new(2, 0, 0), new(2, 2, 0), new(0, 2, 0), new(5, 1, 0) };
            using var mesh = new Mesh(positions, new[] { 0, 1, 2, 3, 1, 4, 2 }, new[] { 0, 4, 7 });
            Equal((5, 2, 7, 3), (mesh.VertexCount, mesh.CellCount, mesh.CornerCount, mesh.TriangleCount));
            Equal((7.0, 5), (mesh.Area(), mesh.BorderEdgeCount()));
            Equal((new Vec3(0, 0, 0), new Vec3(5, 2, 0)), mesh.Bounds());
            Same(positions, mesh.LeaseCorePositions().Copy());
            Same(new[] { 1, 4, 2 }, mesh.LeaseCells().Copy()[1]);
            Same(new[] { 1, 0 }, mesh.LeaseAdjacency().Copy().SelectMany(row => row));
            Same(new[] { -1, 6, -1, -1, -1, -1, 1 }, mesh.LeaseAcross().Copy());
            Same(new[] { 1, 4, 2 }, mesh.LeaseCoreTriangles().Copy().Skip(6));
            Near(new Vec3(3, 1, 0), mesh.Center(1));
            Equal(0, mesh.LeaseColors().Copy().Length + mesh.LeaseCellIds().Copy().Length);
            Equal((0, 1), (mesh.CellOfTriangle(1), mesh.CellOfTriangle(2)));
            Same(new[] { 0, 1 }, mesh.VertexCells()[2].ToArray());
        }

        public static void A_model_reaches_an_engine_with_its_seams_and_a_run_for_each_material() =>
            Support.InFolder(folder =>
            {
                byte[] picture = { 0x89, (byte)'P', (byte)'N', (byte)'G', 7 };
                File.WriteAllBytes(folder + "tiles.png", picture);
                File.WriteAllText(folder + "a.mtl", "newmtl toit é\nKd 1 0.5 0\nmap_Kd tiles.png\n");
                File.WriteAllText(folder + "a.obj",
                    "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nvt 0 0\nvt 1 1\nl 1 2\n"
                    + "f 1/1 2/1 3/1\no house\nusemtl toit é\nf 2/2 4/2 3/2\n");
                using var mesh = Mesh.Load(folder + "a.obj", UpAxis.Z, out string[] leftOut);
                Same(new[] { "lines" }, leftOut);
                Equal(1f, mesh.Bounds().Max.Y);
                Same(new[] { null, "house" }, mesh.ObjectRuns().Select(run => run.Name));
                Equal(1, mesh.LeftOut(Format.Json).Length);

                using var copy = Mesh.Read(mesh.Encode(Format.Glb), UpAxis.Y, out leftOut);
                Equal((0, 2), (leftOut.Length, copy.MaterialRuns().Length));

                using var drawn = mesh.SplitForDrawing(out int[] vertexSources, out int[] cellSources);
                Same(new[] { 0, 1, 2, 3, 1, 2 }, vertexSources);
                Same(new[] { 1, 0 }, cellSources);
                MaterialRun[] runs = drawn.MaterialRuns();
                Same(new[] { (0, 0, 1), (Library.None, 1, 1) },
                    runs.Select(run => (run.Index, run.FirstTriangle, run.TriangleCount)));
                Equal(("toit é", "tiles.png"), (runs[0].Name, runs[0].TexturePath));
                Equal((1f, 0.5f, 0f, 1f), runs[0].LinearColor);
                Same(picture, runs[0].TextureBytes!);
                True(runs[1].Name == null && runs[1].TextureBytes == null);
                var (uvs, indices) = (new Vec2[6], new int[6]);
                drawn.Fill(new Vec3[6], indices, uvs: uvs);
                Same(new[] { 1f, 1, 1, 0, 0, 0 }, indices.Select(index => uvs[index].X));
            });

        public static void An_empty_mesh_has_empty_buffers()
        {
            using var mesh = new Mesh(default, default);
            Equal(0, mesh.Positions().Length + mesh.Centers().Length + mesh.LeaseAdjacency().Copy().Length);
        }

        public static void Each_engine_gets_its_axes_and_winding_and_gives_them_back()
        {
            var cases = new (Axes Axes, Vec3 Point, bool Reversed)[]
            {
                (Axes.Core, new(1, 2, 3), false), (Axes.Gltf, new(1, 3, -2), false), (Axes.Godot, new(1, 3, -2), true),
                (Axes.Unity, new(1, 3, 2), true), (Axes.Godot2D, new(1, -2, 3), true),
                (Axes.Unity2D, new(1, 2, -3), true),
            };
            using var mesh = new Mesh(new Vec3[] { new(1, 2, 3), new(2, 2, 3), new(1, 3, 3) }, new[] { 0, 1, 2 });
            foreach (var (axes, point, reversed) in cases)
            {
                mesh.Axes = axes;
                var (positions, flat, indices) = (new Vec3[3], new Vec2[3], new int[3]);
                mesh.Fill(positions, indices);
                mesh.Fill(flat);
                Equal(point, positions[0]);
                if (axes is Axes.Godot2D or Axes.Unity2D) Equal(new Vec2(point.X, point.Y), flat[0]);
                Equal(reversed, (indices[1] - indices[0] + 3) % 3 == 2);
                using var back = new Mesh(positions, indices, axes: axes);
                Same(mesh.LeaseCorePositions().Copy(), back.LeaseCorePositions().Copy());
            }
        }

        public static void Attributes_come_back_and_a_copy_keeps_the_old_ones()
        {
            using var mesh = Support.Squares(1, 1);
            using var before = mesh.Copy();
            mesh.Axes = Axes.Unity;
            mesh.SetPositions(mesh.Positions().Select(at => new Vec3(at.X, 5, at.Z)).ToArray());
            mesh.SetNormals(Enumerable.Repeat(new Vec3(0, 2, 0), 4).ToArray());
            mesh.SetUvs(Enumerable.Repeat(new Vec2(0.25f, 0.75f), 4).ToArray());
            mesh.SetColors(Enumerable.Repeat(new Rgba(1, 2, 3, 4), 4).ToArray());
            var (normals, uvs, colors) = (new Vec3[9], new Vec2[4], new Rgba[4]);
            mesh.Fill(default, normals: normals, uvs: uvs, colors: colors);
            Equal((new Vec3(0, 1, 0), new Vec2(0.25f, 0.75f), new Rgba(1, 2, 3, 4)), (normals[3], uvs[3], colors[3]));
            Equal(default, normals[4]);
            Equal(new Vec3(0, 0, 1), mesh.LeaseCoreNormals().Copy()[0]);
            Same(uvs, mesh.LeaseCoreUvs().Copy());
            Equal((5f, 0f), (mesh.LeaseCorePositions().Copy()[0].Z, before.Positions()[0].Z));
        }

        public static void Weld_and_connect_join_a_soup()
        {
            using var soup = Soup();
            using var welded = soup.Weld(0.01f, out int[] vertices, out int[] cells);
            Same(new[] { 0, 1, 2, 0, 2, 3 }, vertices);
            Same(new[] { 0, 1 }, cells);
            using var exact = soup.Weld();
            Same(welded.Positions(), exact.Positions());
            Csr links = soup.Connect();
            Equal(2, links.Count);
            Same(new[] { 1, 0 }, links.Items);
        }

        public static void Pair_and_ortho_say_where_cells_went()
        {
            using var soup = Soup();
            using var welded = soup.Weld();
            using var paired = welded.Pair(1, Pairing.Random, out int[] remap);
            Same(new[] { 0, 0 }, remap);
            using var quads = welded.Ortho(out int[] vertices, out int[] cells);
            Same(new[] { 0, 0, 0, 1, 1, 1 }, cells);
            Equal(4 + 2 + 5, vertices.Length);
            using var plain = welded.Pair(1);
            using var four = plain.Ortho();
            Equal(4, four.CellCount);
        }

        public static void Relax_centers_a_vertex_unless_it_is_pinned()
        {
            using var mesh = Support.Squares(2, 2);
            Vec3[] positions = mesh.Positions();
            int middle = Array.IndexOf(positions, new Vec3(1, -1, 0));
            positions[middle] = new Vec3(1.3f, -1.2f, 0);
            mesh.SetPositions(positions);
            mesh.Relax(pinned: new[] { middle });
            Same(positions, mesh.Positions());
            mesh.Relax(new RelaxOptions { Iterations = 200 });
            Near(new Vec3(1, -1, 0), mesh.Positions()[middle]);
            Near(4, mesh.Area());
            mesh.Relax(new RelaxOptions { Relaxation = Relaxation.Laplacian, PinBorder = false });
            True(mesh.Area() < 2);
        }

        public static void A_step_far_from_zero_is_refused_until_the_mesh_is_recentered()
        {
            using var far = new Mesh(
                new Vec3[] { new(0, 5e6f, 0), new(1, 5e6f, 0), new(0, 5e6f + 1, 0) }, Support.UpTo(3));
            Refused(ErrorKind.Invalid, "recenter it first", () => far.Ortho());
            far.Recenter();
            using Mesh quads = far.Ortho();
            var positions = new Vec3[quads.VertexCount];
            quads.Fill(positions, new int[3 * quads.TriangleCount]);
            Near(5e6 + 1.0 / 3, quads.Origin.Y + positions[3].Y);
        }

        public static void Parts_of_a_mesh_trace_back_to_it()
        {
            using var mesh = Support.Squares(3, 3);
            using var dual = mesh.Dual(out int[] vertices);
            Same(vertices.Select(vertex => mesh.Positions()[vertex]), dual.Centers());
            using var triangles = mesh.Triangulate(out int[] cells);
            Same(Support.UpTo(18).Select(triangle => triangle / 2), cells);
            using var part = mesh.Submesh(new[] { 8, 0 }, out vertices, out cells);
            Same(new[] { 8, 0 }, cells);
            Same(vertices.Select(vertex => mesh.Positions()[vertex]), part.Positions());
            using Mesh a = mesh.Dual(), b = mesh.Triangulate(), c = mesh.Submesh(new[] { 4 });
            Equal((4, 18, 1), (a.CellCount, b.CellCount, c.CellCount));

            Csr ring = mesh.Outline(new[] { 0, 1, 2, 3, 5, 6, 7, 8 });
            Equal((2, 12 + 4), (ring.Count, ring.Items.Length));
            Equal(12, mesh.Border()[0].Length);
        }

        public static void Walls_take_links_away()
        {
            using var mesh = Support.Squares(3, 1);
            Same(new[] { 0, 1, 1, 2 }, mesh.Links());
            Same(new[] { 1, 2 }, mesh.Links(new[] { true, false, false }));
            var walls = new bool[1000];
            Walls.Draw(walls, 10, seed: 3);
            True(walls.Count(wall => wall) is > 5 and <= 10);
        }

        public static void Heights_bend_and_color_a_plane()
        {
            using var plane = Mesh.Plane(2, 3, 257, 257);
            Equal((66_049, new Vec3(2, 3, 0)), (plane.VertexCount, plane.Bounds().Max));
            var indices = new int[3 * plane.TriangleCount];
            plane.Fill(Span<Vec3>.Empty, indices);
            Equal(66_048, indices.Max());

            float[] ones = Enumerable.Repeat(1f, plane.VertexCount).ToArray();
            plane.SetHeights(ones);
            plane.Displace(ones);
            plane.Axes = Axes.Unity;
            plane.Bend(points =>
            {
                foreach (ref Vec3 point in points) point.Y *= 2;
            });
            Near(4, plane.LeaseCorePositions().Copy()[77].Z);
            plane.ColorByHeights(plane.Positions().Select(at => at.X).ToArray());
            Rgba[] colors = plane.LeaseColors().Copy();
            True(colors[0].B > colors[0].R && colors[256].R > 200, "water and then snow");
            plane.ColorRandomly(1);
            True(plane.LeaseColors().Copy().Distinct().Count() > 1000);

            using var sphere = Mesh.Plane(2 * MathF.PI, 1, 9, 9, PlaneShape.Sphere);
            True(sphere.Positions().All(at => Math.Abs(Support.Distance(at, default) - 1) < 1e-5));
            using var square = Support.Squares(1, 1);
            square.SmoothNormals();
            Equal(new Vec3(0, 0, 1), square.LeaseCoreNormals().Copy()[0]);
        }

        public static void Files_go_out_and_come_back() => Support.InFolder(folder =>
        {
            using var mesh = Support.Squares(4, 2);
            mesh.Save(folder + "a.obj");
            Same(File.ReadAllBytes(folder + "a.obj"), mesh.Encode(Format.Obj));
            using Mesh loaded = Mesh.Load(folder + "a.obj"), read = Mesh.Read(mesh.Encode(Format.Obj));
            Same(mesh.Positions(), loaded.Positions());
            Same(mesh.Positions(), read.Positions());

            var style = new MeshStyle
            {
                Pixels = 120,
                Links = true,
                Background = new Rgba(0x12, 0x34, 0x56),
                Edges = new Rgba(0xab, 0xcd, 0xef),
                CellColors = Enumerable.Repeat(new Rgba(0x65, 0x43, 0x21), 8).ToArray(),
                Walls = Support.UpTo(8).Select(cell => cell == 5).ToArray(),
                Path = new[] { 0, 1, 2 },
            };
            Equal(120, Support.PngSize(mesh.Encode(Format.Png, style)).Item1);
            string svg = Support.Text(mesh.Encode(Format.Svg, style));
            True(new[] { "#123456", "#abcdef", "#654321" }.All(svg.Contains), svg);
            string json = string.Concat(Support.Text(mesh.Encode(Format.Json, style)).Where(letter => letter > ' '));
            True(json.Contains("\"walls\":[5]") && json.Contains("\"path\":[0,1,2]"), json);
            Equal("glTF", Support.Text(mesh.Encode(Format.Glb)[..4]));

            Refused(ErrorKind.Io, "Größe 格子", () => Mesh.Load(folder + "missing.obj"));
            Refused(ErrorKind.Invalid, "line 1", () => Mesh.Read(Support.Bytes("v 1,5 0 0")));
            Throws<ArgumentException>(() => mesh.Save(folder + "a.obj\0.png"), "zero character");
        });
    }
}
