using System;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    // Picking on any grid.
    public unsafe partial class Grid
    {
        private static readonly EachCall<double, qd_vertex> VerticesAtPoints = qd_grid_vertices_at;
        private static readonly EachCall<qd_ray, qd_hit> HitsOfRays = qd_grid_raycast;

        /// <summary>
        /// The cell at a point, seen from above. There are no gaps: a point on an edge gets one of the cells that touch
        /// it, the same every time. Outside a finite grid, the id's index is <see cref="Library.None"/>.
        /// </summary>
        public CellId CellAt(DVec3 point, Chunk origin = default)
        {
            CellsAt(One(ref point), Into(out CellId cell), origin);
            return cell;
        }

        /// <summary>Writes the cell at each of <paramref name="points"/>.</summary>
        public void CellsAt(ReadOnlySpan<DVec3> points, Span<CellId> cells, Chunk origin = default)
        {
            // The most frequent call of all does without the delegate that Each would need.
            nuint count = Room(cells.Length, points.Length, nameof(cells));
            using var grid = Read();
            fixed (void* input = points, output = cells)
                Ensure(qd_grid_cells_at(
                    grid, (uint)Axes, origin.Q, origin.R, (double*)input, count, (qd_cell*)output));
        }

        /// <summary>
        /// The vertex whose quarter of a cell holds a point, seen from above: the one whose tile is drawn there.
        /// </summary>
        public VertexId VertexAt(DVec3 point, Chunk origin = default)
        {
            VerticesAt(One(ref point), Into(out VertexId vertex), origin);
            return vertex;
        }

        /// <summary>Writes the vertex at each of <paramref name="points"/>.</summary>
        public void VerticesAt(ReadOnlySpan<DVec3> points, Span<VertexId> vertices, Chunk origin = default) =>
            Each(VerticesAtPoints, points, vertices, origin, nameof(vertices));

        /// <summary>Writes the cells that touch the box between two points, seen from above, in rising order.</summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int CellsInBox(DVec3 a, DVec3 b, Span<CellId> cells, Chunk origin = default)
        {
            using var grid = Read();
            nuint count;
            fixed (CellId* output = cells)
                return (int)Answer(qd_grid_cells_in_box(
                    grid, (uint)Axes, origin.Q, origin.R, &a.X, &b.X, (qd_cell*)output, (nuint)cells.Length, &count),
                    count);
        }

        /// <summary>Writes the cells that touch a circle, seen from above, in rising order.</summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int CellsInCircle(DVec3 center, double radius, Span<CellId> cells, Chunk origin = default)
        {
            using var grid = Read();
            nuint count;
            fixed (CellId* output = cells)
                return (int)Answer(qd_grid_cells_in_circle(
                    grid, (uint)Axes, origin.Q, origin.R, &center.X, radius, (qd_cell*)output, (nuint)cells.Length,
                    &count), count);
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
                return (int)Answer(qd_grid_cells_along(
                    grid, (uint)Axes, origin.Q, origin.R, &start.X, &end.X, (qd_crossing*)output, (nuint)cells.Length,
                    &count), count);
        }

        /// <summary>Where a ray first meets the grid, from either side.</summary>
        public Hit Raycast(Ray ray, Chunk origin = default)
        {
            Raycast(One(ref ray), Into(out Hit hit), origin);
            return hit;
        }

        /// <summary>Writes where each of <paramref name="rays"/> first meets the grid.</summary>
        public void Raycast(ReadOnlySpan<Ray> rays, Span<Hit> hits, Chunk origin = default) =>
            Each(HitsOfRays, rays, hits, origin, nameof(hits));
    }
}
