#nullable enable
using System;
using UnityEngine;
using UnityEngine.Rendering;

namespace Quadrille
{
    public sealed partial class Mesh
    {
        /// <summary>
        /// Gives a Unity mesh, or a new one, these positions, normals, UVs, colors and triangles in place of its own.
        /// It is split at seams, and has a submesh for each material.
        /// </summary>
        /// <exception cref="InvalidOperationException">The axes are not Unity's.</exception>
        public UnityEngine.Mesh ToUnity(UnityEngine.Mesh? target = null)
        {
            using Mesh drawn = SplitForDrawing();
            return drawn.Upload(drawn.MaterialRuns(withPictures: false), target);
        }

        /// <summary>The same, with the name, color and texture of each submesh's material.</summary>
        public UnityEngine.Mesh ToUnity(out MaterialRun[] submeshes, UnityEngine.Mesh? target = null)
        {
            using Mesh drawn = SplitForDrawing();
            submeshes = drawn.MaterialRuns();
            return drawn.Upload(submeshes, target);
        }

        /// <summary>For a mesh that is split for drawing, and its runs.</summary>
        internal UnityEngine.Mesh Upload(MaterialRun[] runs, UnityEngine.Mesh? target)
        {
            if (Axes != Axes.Unity && Axes != Axes.Unity2D)
            {
                throw new InvalidOperationException($"this mesh's Axes is {Axes}; set it to Unity or Unity2D");
            }
            int count = VertexCount;
            var (positions, normals) = (new Vector3[count], new Vector3[count]);
            var (uvs, colors, indices) = (new Vector2[count], new Color32[count], new int[3 * TriangleCount]);
            Fill(Vec3.View(positions), indices, Vec3.View(normals), Vec2.View(uvs), Rgba.View(colors));

            if (target == null) target = new UnityEngine.Mesh();
            target.Clear();
            // Changing the format clears the indices, so it comes first.
            target.indexFormat = count > ushort.MaxValue ? IndexFormat.UInt32 : IndexFormat.UInt16;
            target.SetVertices(positions);
            target.SetNormals(normals);
            target.SetUVs(0, uvs);
            target.SetColors(colors);
            target.subMeshCount = Math.Max(runs.Length, 1);
            for (int submesh = 0; submesh < runs.Length; submesh++)
                target.SetTriangles(indices, 3 * runs[submesh].FirstTriangle, 3 * runs[submesh].TriangleCount, submesh);
            return target;
        }
    }
}
