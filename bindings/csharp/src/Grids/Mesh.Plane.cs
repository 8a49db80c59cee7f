using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>What a plane is rolled into.</summary>
    public enum PlaneShape
    {
        /// <summary>The plane as it is, on the ground.</summary>
        Flat = (int)QD_SHAPE_FLAT,
        /// <summary>An open, upright tube. The width is its circumference.</summary>
        Cylinder = (int)QD_SHAPE_CYLINDER,
        /// <summary>
        /// An open base on the ground and a tip at the height. The width is the base's circumference.
        /// </summary>
        Cone = (int)QD_SHAPE_CONE,
        /// <summary>A sphere round the origin. The width is its circumference.</summary>
        Sphere = (int)QD_SHAPE_SPHERE,
        /// <summary>
        /// A torus round the origin. The width is the hole's circumference, and the height the tube's.
        /// </summary>
        Torus = (int)QD_SHAPE_TORUS,
    }

    public sealed unsafe partial class Mesh
    {
        /// <summary>
        /// A plane of triangles with normals and UVs. It has <paramref name="lonCount"/> vertices along its width and
        /// <paramref name="latCount"/> along its height, at least 2 each; vertex (lon, lat) has the index <c>lat *
        /// lonCount + lon</c>. Welding closes a shape's seams.
        /// </summary>
        public static Mesh Plane(
            float width, float height, int lonCount, int latCount, PlaneShape shape = PlaneShape.Flat)
        {
            qd_mesh* made;
            QuadrilleException.Ensure(qd_plane_mesh(
                width, height, Natural(lonCount, nameof(lonCount)), Natural(latCount, nameof(latCount)), (uint)shape,
                &made));
            return new Mesh(made, null);
        }
    }
}
