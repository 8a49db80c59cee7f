using static Quadrille.Native;

namespace Quadrille
{
    // A mesh's own buffers, read in place. They are in the core's axes, whatever Axes says.
    public sealed unsafe partial class Mesh
    {
        /// <summary>The vertices in the core's axes. <c>Fill</c> gives them in an engine's.</summary>
        public Lease<Vec3> LeaseCorePositions()
        {
            using var mesh = Read();
            return new(this, qd_mesh_positions(mesh), qd_mesh_vertex_count(mesh));
        }

        /// <summary>The unit normal of each vertex in the core's axes; empty if the mesh has none.</summary>
        public Lease<Vec3> LeaseCoreNormals()
        {
            using var mesh = Read();
            return new(this, qd_mesh_normals(mesh), qd_mesh_vertex_count(mesh));
        }

        /// <summary>The UV of each vertex, with V growing up the texture; empty if the mesh has none.</summary>
        public Lease<Vec2> LeaseCoreUvs()
        {
            using var mesh = Read();
            return new(this, qd_mesh_uvs(mesh), qd_mesh_vertex_count(mesh));
        }

        /// <summary>Three vertices for each triangle, counter-clockwise in the core's axes, cell after cell.</summary>
        public Lease<int> LeaseCoreTriangles()
        {
            using var mesh = Read();
            uint* indices;
            nuint count;
            Ensure(qd_mesh_triangles(mesh, &indices, &count));
            return new(this, indices, 3 * count);
        }

        /// <summary>The color of each vertex; empty if the mesh has none.</summary>
        public Lease<Rgba> LeaseColors()
        {
            using var mesh = Read();
            return new(this, qd_mesh_colors(mesh), qd_mesh_vertex_count(mesh));
        }

        /// <summary>The vertices of each cell, counter-clockwise as seen from its front.</summary>
        public CsrLease LeaseCells()
        {
            using var mesh = Read();
            return new(this, qd_mesh_cell_offsets(mesh), qd_mesh_cell_count(mesh), qd_mesh_corners(mesh));
        }

        /// <summary>The cells that share an edge with each cell, once each.</summary>
        public CsrLease LeaseAdjacency()
        {
            using var mesh = Read();
            uint* offsets, neighbors;
            Ensure(qd_mesh_adjacency(mesh, &offsets, &neighbors));
            return new(this, offsets, qd_mesh_cell_count(mesh), neighbors);
        }

        /// <summary>
        /// For each corner, the matching corner across the edge that starts there, or <see cref="Library.None"/> on the
        /// border.
        /// </summary>
        public Lease<int> LeaseAcross()
        {
            using var mesh = Read();
            uint* across;
            Ensure(qd_mesh_across(mesh, &across));
            return new(this, across, qd_mesh_corner_count(mesh));
        }
    }
}
