using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    // Picking on a mesh.
    public sealed unsafe partial class Mesh
    {
        /// <summary>
        /// The cell at a point, seen from above, or <see cref="Library.None"/>. There are no gaps: a point on an edge
        /// gets one of the cells that touch it, the same every time.
        /// </summary>
        public int CellAt(Vec3 point)
        {
            int cell;
            CellsAt(new ReadOnlySpan<Vec3>(&point, 1), new Span<int>(&cell, 1));
            return cell;
        }

        /// <summary>Writes the cell at each of <paramref name="points"/>.</summary>
        public void CellsAt(ReadOnlySpan<Vec3> points, Span<int> cells)
        {
            nuint count = Room(cells.Length, points.Length, nameof(cells));
            using var mesh = Read();
            fixed (void* input = points, output = cells)
                Ensure(qd_mesh_cells_at(mesh, (uint)Axes, (float*)input, count, (uint*)output));
        }

        /// <summary>
        /// The vertex whose quarter of a cell holds a point, seen from above, or <see cref="Library.None"/>.
        /// </summary>
        public int VertexAt(Vec3 point)
        {
            int vertex;
            VerticesAt(new ReadOnlySpan<Vec3>(&point, 1), new Span<int>(&vertex, 1));
            return vertex;
        }

        /// <summary>Writes the vertex at each of <paramref name="points"/>.</summary>
        public void VerticesAt(ReadOnlySpan<Vec3> points, Span<int> vertices)
        {
            nuint count = Room(vertices.Length, points.Length, nameof(vertices));
            using var mesh = Read();
            fixed (void* input = points, output = vertices)
                Ensure(qd_mesh_vertices_at(mesh, (uint)Axes, (float*)input, count, (uint*)output));
        }

        /// <summary>Writes the cells that touch the box between two points, seen from above, in rising order.</summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int CellsInBox(Vec3 a, Vec3 b, Span<int> cells)
        {
            using var mesh = Read();
            nuint count;
            fixed (int* output = cells)
                Ensure(qd_mesh_cells_in_box(mesh, (uint)Axes, &a.X, &b.X, (uint*)output, (nuint)cells.Length, &count));
            return (int)count;
        }

        /// <summary>Writes the cells that touch a circle, seen from above, in rising order.</summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int CellsInCircle(Vec3 center, float radius, Span<int> cells)
        {
            using var mesh = Read();
            nuint count;
            fixed (int* output = cells)
                Ensure(qd_mesh_cells_in_circle(
                    mesh, (uint)Axes, &center.X, radius, (uint*)output, (nuint)cells.Length, &count));
            return (int)count;
        }

        /// <summary>
        /// Writes the cells that a segment touches, seen from above, once each and in the order that it enters them.
        /// </summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int CellsAlong(Vec3 start, Vec3 end, Span<Crossing> cells)
        {
            using var mesh = Read();
            nuint count;
            fixed (Crossing* output = cells)
                Ensure(qd_mesh_cells_along(
                    mesh, (uint)Axes, &start.X, &end.X, (qd_crossing*)output, (nuint)cells.Length, &count));
            return (int)count;
        }

        /// <summary>Where a ray first meets the mesh, from either side.</summary>
        public Hit Raycast(Ray ray)
        {
            Hit hit;
            Raycast(new ReadOnlySpan<Ray>(&ray, 1), new Span<Hit>(&hit, 1));
            return hit;
        }

        /// <summary>Writes where each of <paramref name="rays"/> first meets the mesh.</summary>
        public void Raycast(ReadOnlySpan<Ray> rays, Span<Hit> hits)
        {
            nuint count = Room(hits.Length, rays.Length, nameof(hits));
            using var mesh = Read();
            fixed (void* input = rays, output = hits)
                Ensure(qd_mesh_raycast(mesh, (uint)Axes, (qd_ray*)input, count, (qd_hit*)output));
        }
    }
}
