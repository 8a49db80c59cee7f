#nullable enable
using System;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>Vertices and the cells that they bound. Its methods name them by index.</summary>
    public sealed unsafe partial class Mesh : SpatialObject
    {
        private static readonly Action<IntPtr> Free = mesh => qd_mesh_free((qd_mesh*)mesh);

        /// <summary>Makes a mesh from copies of an engine's buffers.</summary>
        /// <param name="positions">The vertices.</param>
        /// <param name="corners">The vertices of each cell, wound as front faces are in the axes.</param>
        /// <param name="cellOffsets">Where each cell starts, and then where the last ends; empty for triangles.</param>
        /// <param name="axes">Those of the buffers and the mesh; null is <see cref="Library.DefaultAxes"/>.</param>
        public Mesh(
            ReadOnlySpan<Vec3> positions, ReadOnlySpan<int> corners, ReadOnlySpan<int> cellOffsets = default,
            Axes? axes = null)
            : base(Free, null)
        {
            Axes = axes ?? Axes;
            int cellCount = cellOffsets.IsEmpty ? corners.Length / 3 : cellOffsets.Length - 1;
            qd_mesh* made;
            fixed (Vec3* xyz = positions)
            fixed (int* items = corners, offsets = cellOffsets)
                Own(qd_mesh_new_in(
                    (uint)Axes, (float*)xyz, (nuint)positions.Length, (uint*)items, (nuint)corners.Length,
                    (uint*)offsets, (nuint)cellCount, &made), made);
        }

        internal Mesh(qd_mesh* made, SpatialObject? parent) : base(Free, parent) => Own(made);

        /// <summary>
        /// The absolute point that the positions count from: the center of a chunk, a point near a model that lies far
        /// out, or else zero.
        /// </summary>
        public DVec3 Origin
        {
            get
            {
                using var mesh = Read();
                DVec3 point;
                return Answer(qd_mesh_origin(mesh, (uint)Axes, (double*)&point), point);
            }
        }

        /// <summary>The number of vertices.</summary>
        public int VertexCount { get { using var mesh = Read(); return (int)qd_mesh_vertex_count(mesh); } }

        /// <summary>The number of cells.</summary>
        public int CellCount { get { using var mesh = Read(); return (int)qd_mesh_cell_count(mesh); } }

        /// <summary>The number of corners of all cells.</summary>
        public int CornerCount { get { using var mesh = Read(); return (int)qd_mesh_corner_count(mesh); } }

        /// <summary>The number of triangles that the cells are drawn with.</summary>
        public int TriangleCount { get { using var mesh = Read(); return (int)qd_mesh_triangle_count(mesh); } }

        /// <summary>
        /// A second object for the same mesh. It costs nothing until one of the two is changed, and that leaves the
        /// other as it was.
        /// </summary>
        public Mesh Copy()
        {
            using var mesh = Read();
            qd_mesh* made;
            return Made(qd_mesh_copy(mesh, &made), made);
        }

        /// <summary>The area of all cells, each measured in its own plane.</summary>
        public double Area()
        {
            using var mesh = Read();
            double area;
            return Answer(qd_mesh_area(mesh, &area), area);
        }

        /// <summary>The number of edges that only one cell uses.</summary>
        public int BorderEdgeCount()
        {
            using var mesh = Read();
            nuint count;
            return (int)Answer(qd_mesh_border_edge_count(mesh, &count), count);
        }

        internal Use<qd_mesh> Read() => new(Handle, write: false);

        private Use<qd_mesh> Write()
        {
            var mesh = new Use<qd_mesh>(Handle, write: true);
            Handle.Companion?.Handle.Empty();
            return mesh;
        }
    }
}
