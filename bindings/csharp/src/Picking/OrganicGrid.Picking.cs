using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    // Picking on the infinite grid.
    public sealed unsafe partial class OrganicGrid
    {
        /// <summary>
        /// The cell at a point, seen from above. There are no gaps: a point on an edge gets one of the cells that touch
        /// it, the same every time.
        /// </summary>
        public Id CellAt(DVec3 point, Chunk origin = default)
        {
            Id cell;
            CellsAt(new ReadOnlySpan<DVec3>(&point, 1), new Span<Id>(&cell, 1), origin);
            return cell;
        }

        /// <summary>Writes the cell at each of <paramref name="points"/>.</summary>
        public void CellsAt(ReadOnlySpan<DVec3> points, Span<Id> cells, Chunk origin = default)
        {
            nuint count = Room(cells.Length, points.Length, nameof(cells));
            using var grid = Read();
            fixed (void* input = points, output = cells)
                Ensure(qd_organic_cells_at(
                    grid, (uint)Axes, origin.Q, origin.R, (double*)input, count, (qd_id*)output));
        }

        /// <summary>
        /// The vertex whose quarter of a cell holds a point, seen from above: the one whose tile is drawn there.
        /// </summary>
        public Id VertexAt(DVec3 point, Chunk origin = default)
        {
            Id vertex;
            VerticesAt(new ReadOnlySpan<DVec3>(&point, 1), new Span<Id>(&vertex, 1), origin);
            return vertex;
        }

        /// <summary>Writes the vertex at each of <paramref name="points"/>.</summary>
        public void VerticesAt(ReadOnlySpan<DVec3> points, Span<Id> vertices, Chunk origin = default)
        {
            nuint count = Room(vertices.Length, points.Length, nameof(vertices));
            using var grid = Read();
            fixed (void* input = points, output = vertices)
                Ensure(qd_organic_vertices_at(
                    grid, (uint)Axes, origin.Q, origin.R, (double*)input, count, (qd_id*)output));
        }

        /// <summary>Writes the cells that touch the box between two points, seen from above, in rising order.</summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int CellsInBox(DVec3 a, DVec3 b, Span<Id> cells, Chunk origin = default)
        {
            using var grid = Read();
            nuint count;
            fixed (Id* output = cells)
                Ensure(qd_organic_cells_in_box(
                    grid, (uint)Axes, origin.Q, origin.R, &a.X, &b.X, (qd_id*)output, (nuint)cells.Length, &count));
            return (int)count;
        }

        /// <summary>Writes the cells that touch a circle, seen from above, in rising order.</summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int CellsInCircle(DVec3 center, double radius, Span<Id> cells, Chunk origin = default)
        {
            using var grid = Read();
            nuint count;
            fixed (Id* output = cells)
                Ensure(qd_organic_cells_in_circle(
                    grid, (uint)Axes, origin.Q, origin.R, &center.X, radius, (qd_id*)output, (nuint)cells.Length,
                    &count));
            return (int)count;
        }

        /// <summary>
        /// Writes the cells that a segment touches, seen from above, once each and in the order that it enters them.
        /// </summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int CellsAlong(DVec3 start, DVec3 end, Span<Crossing> cells, Chunk origin = default)
        {
            using var grid = Read();
            nuint count;
            fixed (Crossing* output = cells)
                Ensure(qd_organic_cells_along(
                    grid, (uint)Axes, origin.Q, origin.R, &start.X, &end.X, (qd_crossing*)output, (nuint)cells.Length,
                    &count));
            return (int)count;
        }

        /// <summary>Where a ray meets the grid, from either side.</summary>
        public Hit Raycast(Ray ray, Chunk origin = default)
        {
            Hit hit;
            Raycast(new ReadOnlySpan<Ray>(&ray, 1), new Span<Hit>(&hit, 1), origin);
            return hit;
        }

        /// <summary>Writes where each of <paramref name="rays"/> meets the grid.</summary>
        public void Raycast(ReadOnlySpan<Ray> rays, Span<Hit> hits, Chunk origin = default)
        {
            nuint count = Room(hits.Length, rays.Length, nameof(hits));
            using var grid = Read();
            fixed (void* input = rays, output = hits)
                Ensure(qd_organic_raycast(
                    grid, (uint)Axes, origin.Q, origin.R, (qd_ray*)input, count, (qd_hit*)output));
        }
    }
}
