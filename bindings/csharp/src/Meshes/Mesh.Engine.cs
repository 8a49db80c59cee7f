using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    // Vertices and cells in an engine's axes.
    public sealed unsafe partial class Mesh
    {
        /// <summary>
        /// Fills an engine's buffers, in <see cref="SpatialObject.Axes"/> and their winding. An empty span is left out.
        /// The others have room for <see cref="VertexCount"/> items, and <paramref name="indices"/> for three times
        /// <see cref="TriangleCount"/>. A mesh without normals gives smooth ones, without UVs each vertex's place on
        /// the ground, and without colors white. To keep seams, fill from <see cref="SplitForDrawing()"/>.
        /// </summary>
        public void Fill(
            Span<Vec3> positions, Span<int> indices = default, Span<Vec3> normals = default, Span<Vec2> uvs = default,
            Span<Rgba> colors = default) => Fill(3, positions, indices, normals, uvs, colors);

        /// <summary>Fills a 2D engine's buffers, as the other overload does a 3D engine's.</summary>
        public void Fill(
            Span<Vec2> positions, Span<int> indices = default, Span<Vec2> uvs = default, Span<Rgba> colors = default) =>
            Fill(2, positions, indices, default, uvs, colors);

        /// <summary>The center of a cell: the mean of its corners.</summary>
        public Vec3 Center(int cell)
        {
            Vec3 center;
            Centers(new ReadOnlySpan<int>(&cell, 1), new Span<Vec3>(&center, 1));
            return center;
        }

        /// <summary>Writes the center of each of <paramref name="cells"/>.</summary>
        public void Centers(ReadOnlySpan<int> cells, Span<Vec3> centers)
        {
            nuint count = Room(centers.Length, cells.Length, nameof(centers));
            using var mesh = Read();
            fixed (int* input = cells)
            fixed (Vec3* output = centers)
                Ensure(qd_mesh_centers(mesh, (uint)Axes, (uint*)input, count, (float*)output));
        }

        /// <summary>Writes the center of every cell.</summary>
        public void Centers(Span<Vec3> centers)
        {
            nuint count = Room(centers.Length, CellCount, nameof(centers));
            using var mesh = Read();
            fixed (Vec3* output = centers) Ensure(qd_mesh_centers(mesh, (uint)Axes, null, count, (float*)output));
        }

        /// <summary>The least and the greatest coordinates of the vertices, or zeros if there are none.</summary>
        public (Vec3 Min, Vec3 Max) Bounds()
        {
            using var mesh = Read();
            Vec3* corners = stackalloc Vec3[2];
            Ensure(qd_mesh_bounds(mesh, (uint)Axes, (float*)corners));
            return (corners[0], corners[1]);
        }

        /// <summary>Moves every vertex. Normals that the mesh had are dropped.</summary>
        public void SetPositions(ReadOnlySpan<Vec3> positions)
        {
            using var mesh = Write();
            fixed (Vec3* input = positions)
                Ensure(qd_mesh_set_positions(mesh, (uint)Axes, (float*)input, (nuint)positions.Length));
        }

        /// <summary>Gives each vertex a normal, which is scaled to length 1.</summary>
        public void SetNormals(ReadOnlySpan<Vec3> normals)
        {
            using var mesh = Write();
            fixed (Vec3* input = normals)
                Ensure(qd_mesh_set_normals(mesh, (uint)Axes, (float*)input, (nuint)normals.Length));
        }

        /// <summary>
        /// Gives each vertex a UV. V grows down the texture in glTF's and Godot's axes, and otherwise up.
        /// </summary>
        public void SetUvs(ReadOnlySpan<Vec2> uvs)
        {
            using var mesh = Write();
            fixed (Vec2* input = uvs) Ensure(qd_mesh_set_uvs(mesh, (uint)Axes, (float*)input, (nuint)uvs.Length));
        }

        /// <summary>Gives each vertex a color.</summary>
        public void SetColors(ReadOnlySpan<Rgba> colors)
        {
            using var mesh = Write();
            fixed (Rgba* input = colors) Ensure(qd_mesh_set_colors(mesh, (byte*)input, (nuint)colors.Length));
        }

        private void Fill<T>(
            uint dimensions, Span<T> positions, Span<int> indices, Span<Vec3> normals, Span<Vec2> uvs,
            Span<Rgba> colors)
            where T : unmanaged
        {
            using var mesh = Read();
            nuint vertices = qd_mesh_vertex_count(mesh), triangles = qd_mesh_triangle_count(mesh);
            if (!positions.IsEmpty) Room(positions.Length, (long)vertices, nameof(positions));
            if (!indices.IsEmpty) Room(indices.Length, 3 * (long)triangles, nameof(indices));
            if (!normals.IsEmpty) Room(normals.Length, (long)vertices, nameof(normals));
            if (!uvs.IsEmpty) Room(uvs.Length, (long)vertices, nameof(uvs));
            if (!colors.IsEmpty) Room(colors.Length, (long)vertices, nameof(colors));
            fixed (void* p = positions, i = indices, n = normals, u = uvs, c = colors)
                Ensure(qd_mesh_fill(
                    mesh, (uint)Axes, dimensions, (float*)p, (float*)n, (float*)u, (byte*)c, vertices, (uint*)i,
                    triangles));
        }
    }
}
