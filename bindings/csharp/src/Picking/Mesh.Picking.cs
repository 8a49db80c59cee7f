#nullable enable
using System;
using System.Collections.Generic;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    // Picking on a mesh, by index. Most of it asks the mesh's grid, and converts the ids.
    public sealed unsafe partial class Mesh
    {
        // Sorting part of an array makes garbage on Mono, and sorting a list does not.
        [ThreadStatic]
        private static List<int>? sorting;

        private delegate int AreaQuery<TExtent, T>(Grid grid, Vec3 point, TExtent extent, Span<T> found);

        /// <summary>
        /// The cell at a point, seen from above, or <see cref="Library.None"/>. There are no gaps: a point on an edge
        /// gets one of the cells that touch it, the same every time.
        /// </summary>
        public int CellAt(Vec3 point)
        {
            CellsAt(One(ref point), Into(out int cell));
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
            VerticesAt(One(ref point), Into(out int vertex));
            return vertex;
        }

        /// <summary>Writes the vertex at each of <paramref name="points"/>.</summary>
        public void VerticesAt(ReadOnlySpan<Vec3> points, Span<int> vertices)
        {
            Room(vertices.Length, points.Length, nameof(vertices));
            var (wide, ids) = (Scratch<DVec3>.Of(points.Length), Scratch<VertexId>.Of(points.Length));
            for (int i = 0; i < points.Length; i++) wide[i] = points[i];
            using var mesh = Read();
            AsGrid().VerticesAt(wide.AsSpan(0, points.Length), ids);
            VertexIndices(ids.AsSpan(0, points.Length), vertices);
        }

        /// <summary>Writes the cells that touch the box between two points, seen from above, in rising order.</summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int CellsInBox(Vec3 a, Vec3 b, Span<int> cells)
        {
            using var mesh = Read();
            return Rising(Ask<Vec3, CellId>(a, b, static (grid, a, b, ids) => grid.CellsInBox(a, b, ids)), cells);
        }

        /// <summary>Writes the cells that touch a circle, seen from above, in rising order.</summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int CellsInCircle(Vec3 center, float radius, Span<int> cells)
        {
            using var mesh = Read();
            return Rising(
                Ask<float, CellId>(center, radius, static (grid, at, r, ids) => grid.CellsInCircle(at, r, ids)), cells);
        }

        /// <summary>
        /// Writes the cells that a segment touches, seen from above, once each and in the order that it enters them.
        /// </summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int CellsAlong(Vec3 start, Vec3 end, Span<MeshCrossing> cells)
        {
            using var mesh = Read();
            var found = Ask<Vec3, Crossing>(start, end, static (grid, a, b, along) => grid.CellsAlong(a, b, along));
            for (int i = 0; i < Math.Min(found.Length, cells.Length); i++)
                cells[i] = new MeshCrossing(found[i], IndexOfCell(found[i].Cell));
            return found.Length;
        }

        /// <summary>Where a ray first meets the mesh, from either side.</summary>
        public MeshHit Raycast(Ray ray)
        {
            Raycast(One(ref ray), Into(out MeshHit hit));
            return hit;
        }

        /// <summary>Writes where each of <paramref name="rays"/> first meets the mesh.</summary>
        public void Raycast(ReadOnlySpan<Ray> rays, Span<MeshHit> hits)
        {
            Room(hits.Length, rays.Length, nameof(hits));
            Hit[] found = Scratch<Hit>.Of(rays.Length);
            using var mesh = Read();
            AsGrid().Raycast(rays, found);
            for (int i = 0; i < rays.Length; i++)
                hits[i] = new MeshHit(found[i], found[i].Found ? IndexOfCell(found[i].Cell) : Library.None);
        }

        /// <summary>All that the grid finds in an area, in this thread's buffer.</summary>
        private Span<T> Ask<TExtent, T>(Vec3 point, TExtent extent, AreaQuery<TExtent, T> query)
        {
            T[] found = Scratch<T>.Of(0);
            int count;
            while ((count = query(AsGrid(), point, extent, found)) > found.Length) found = Scratch<T>.Of(count);
            return found.AsSpan(0, count);
        }

        /// <summary>Writes the least indices of some cells, whose ids may be in another order.</summary>
        private int Rising(ReadOnlySpan<CellId> ids, Span<int> cells)
        {
            int[] indices = Scratch<int>.Of(ids.Length);
            CellIndices(ids, indices);
            List<int> sorted = sorting ??= new();
            sorted.Clear();
            foreach (int index in indices.AsSpan(0, ids.Length)) sorted.Add(index);
            sorted.Sort(static (a, b) => a - b);
            for (int i = 0; i < Math.Min(ids.Length, cells.Length); i++) cells[i] = sorted[i];
            return ids.Length;
        }
    }
}
