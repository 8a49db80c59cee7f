#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>Moves all the vertices of a mesh in place. It may not use that mesh.</summary>
    public delegate void Bender(Span<Vec3> points);

    // Heights, bending, normals and colors.
    public sealed unsafe partial class Mesh
    {
        private static readonly qd_mesh_bend_bend_delegate BendEntry = CallBender;

        // A bender runs once and on the caller's thread, so it needs no Callback, and a bend makes no garbage.
        [ThreadStatic]
        private static Bender? nextBender;

        /// <summary>Sets how far above the ground each vertex is, and gives the mesh smooth normals.</summary>
        public void SetHeights(ReadOnlySpan<float> heights)
        {
            using var mesh = Write();
            fixed (float* input = heights) Ensure(qd_mesh_set_heights(mesh, input, (nuint)heights.Length));
        }

        /// <summary>
        /// Moves each vertex along its smooth normal, and gives the mesh new normals: heights for a mesh that is
        /// already bent.
        /// </summary>
        public void Displace(ReadOnlySpan<float> heights)
        {
            using var mesh = Write();
            fixed (float* input = heights) Ensure(qd_mesh_displace(mesh, input, (nuint)heights.Length));
        }

        /// <summary>
        /// Moves the vertices as <paramref name="bender"/> says, and gives the mesh smooth normals. It is called once,
        /// on this thread. If it throws, the mesh stays as it was.
        /// </summary>
        public void Bend(Bender bender)
        {
            NotNull(bender, nameof(bender));
            using var mesh = Write();
            nextBender = bender;
            int status = qd_mesh_bend(mesh, (uint)Axes, BendEntry, null);
            nextBender = null;
            Ensure(status);
        }

        /// <summary>
        /// Gives each vertex the mean normal of its cells. Border vertices at one point share a normal, so a seam does
        /// not show.
        /// </summary>
        public void SmoothNormals()
        {
            using var mesh = Write();
            Ensure(qd_mesh_smooth_normals(mesh));
        }

        /// <summary>Gives each vertex a random color. Vertices at one point get the same.</summary>
        public void ColorRandomly(ulong seed)
        {
            using var mesh = Write();
            Ensure(qd_mesh_color_randomly(mesh, seed));
        }

        /// <summary>
        /// Colors each vertex as a relief map does, from water at the least of <paramref name="heights"/> to snow at
        /// the greatest.
        /// </summary>
        public void ColorByHeights(ReadOnlySpan<float> heights)
        {
            using var mesh = Write();
            fixed (float* input = heights) Ensure(qd_mesh_color_by_heights(mesh, input, (nuint)heights.Length));
        }

        [AOT.MonoPInvokeCallback(typeof(qd_mesh_bend_bend_delegate))]
        private static int CallBender(void* user, float* points, nuint count)
        {
            try
            {
                nextBender!(new Span<Vec3>(points, (int)count));
                return QD_OK;
            }
            catch (Exception failure)
            {
                return Thrown.Keep(failure);
            }
        }
    }
}
