using System;
using System.Linq;
using Godot;

namespace Quadrille
{
    /// <summary>Conversions between Godot's types and the library's. Copy this file into your project.</summary>
    public static class QuadrilleGodot
    {
        public static Vec3 ToQuadrille(this Vector3 v) => new((float)v.X, (float)v.Y, (float)v.Z);

        public static Vec2 ToQuadrille(this Vector2 v) => new((float)v.X, (float)v.Y);

        public static Vector3 ToGodot(this Vec3 v) => new(v.X, v.Y, v.Z);

        public static Vector3 ToGodot(this DVec3 v) => ((Vec3)v).ToGodot();

        public static Vector2 ToGodot(this Vec2 v) => new(v.X, v.Y);

        public static Color ToGodot(this Rgba color) =>
            new(color.R / 255f, color.G / 255f, color.B / 255f, color.A / 255f);

        /// <summary>The ray through a point of the screen.</summary>
        public static Ray RayThrough(this Camera3D camera, Vector2 point) =>
            new(camera.ProjectRayOrigin(point).ToQuadrille(), camera.ProjectRayNormal(point).ToQuadrille());

        /// <summary>
        /// A Godot mesh with these positions, normals, UVs, colors and triangles, split at seams. It has a surface for
        /// each material, under that material's name.
        /// </summary>
        public static ArrayMesh ToGodot(this Mesh mesh) => ToGodot(mesh, withPictures: false, out _);

        /// <summary>The same, with the name, color and texture of each surface's material.</summary>
        public static ArrayMesh ToGodot(this Mesh mesh, out MaterialRun[] surfaces) =>
            ToGodot(mesh, withPictures: true, out surfaces);

        private static ArrayMesh ToGodot(Mesh mesh, bool withPictures, out MaterialRun[] surfaces)
        {
            if (mesh.Axes != Axes.Godot && mesh.Axes != Axes.Godot2D)
            {
                throw new InvalidOperationException($"this mesh's Axes is {mesh.Axes}; set it to Godot or Godot2D");
            }
            var made = new ArrayMesh();
            using Mesh drawn = mesh.SplitForDrawing();
            surfaces = drawn.MaterialRuns(withPictures);
            for (int surface = 0; surface < surfaces.Length; surface++)
            {
                // Each surface has vertices of its own.
                MaterialRun run = surfaces[surface];
                using Mesh part = surfaces.Length == 1
                    ? drawn.Copy() : drawn.Submesh(Enumerable.Range(run.FirstCell, run.CellCount).ToArray());
                made.AddSurfaceFromArrays(Godot.Mesh.PrimitiveType.Triangles, SurfaceArrays(part));
                if (run.Name != null) made.SurfaceSetName(surface, run.Name);
            }
            return made;
        }

        private static Godot.Collections.Array SurfaceArrays(Mesh mesh)
        {
            int count = mesh.VertexCount;
            var (positions, normals) = (new Vector3[count], new Vector3[count]);
            var (uvs, colors, indices) = (new Vector2[count], new Rgba[count], new int[3 * mesh.TriangleCount]);
            mesh.Fill(Vec3.View(positions), indices, Vec3.View(normals), Vec2.View(uvs), colors);

            var arrays = new Godot.Collections.Array();
            arrays.Resize((int)Godot.Mesh.ArrayType.Max);
            arrays[(int)Godot.Mesh.ArrayType.Vertex] = positions;
            arrays[(int)Godot.Mesh.ArrayType.Normal] = normals;
            arrays[(int)Godot.Mesh.ArrayType.TexUV] = uvs;
            arrays[(int)Godot.Mesh.ArrayType.Color] = Array.ConvertAll(colors, color => color.ToGodot());
            arrays[(int)Godot.Mesh.ArrayType.Index] = indices;
            return arrays;
        }
    }
}
