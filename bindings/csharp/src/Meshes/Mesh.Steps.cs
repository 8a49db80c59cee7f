#nullable enable
using System;
using System.Linq;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    // Weld, connect, pair, ortho and relax: the steps of the organic grid, on any mesh.
    public sealed unsafe partial class Mesh
    {
        /// <summary>
        /// Joins each vertex to the earliest kept vertex that is within <paramref name="tolerance"/> on every axis; 0
        /// joins equal vertices. A cell that is left with under three is dropped.
        /// </summary>
        public Mesh Weld(float tolerance = 0)
        {
            using var mesh = Read();
            qd_mesh* made;
            return Made(qd_mesh_weld(mesh, tolerance, &made), made);
        }

        /// <summary>
        /// Welds, and gives the new index of each old vertex and cell, or <see cref="Library.None"/> for a dropped
        /// cell.
        /// </summary>
        public Mesh Weld(float tolerance, out int[] vertexRemap, out int[] cellRemap) =>
            Weld(tolerance).Traced(out vertexRemap, out cellRemap);

        /// <summary>
        /// The neighbors of each cell in a soup of separate cells: vertices within <paramref name="tolerance"/> count
        /// as one.
        /// </summary>
        public Csr Connect(float tolerance = 0)
        {
            var offsets = new int[CellCount + 1];
            return new Csr(offsets, List<int>(neighbors =>
            {
                using var mesh = Read();
                fixed (int* output = neighbors, ends = offsets)
                    Ensure(qd_mesh_connect(
                        mesh, tolerance, (nuint)offsets.Length - 1, (uint*)output, (nuint)neighbors.Length,
                        (uint*)ends));
                return offsets[^1];
            }, CornerCount));
        }

        /// <summary>The cells that use each vertex, in rising order.</summary>
        public Csr VertexCells()
        {
            using var mesh = Read();
            VertexId[] vertices = Enumerable.Range(0, VertexCount).Select(IdOfVertex).ToArray();
            var offsets = new int[vertices.Length + 1];
            CellId[] ids = List<CellId>(found => AsGrid().VertexCells(vertices, found, offsets), CornerCount);
            var cells = new int[ids.Length];
            CellIndices(ids, cells);
            for (int i = 0; i < vertices.Length; i++) Array.Sort(cells, offsets[i], offsets[i + 1] - offsets[i]);
            return new Csr(offsets, cells);
        }

        /// <summary>Joins neighboring triangles into convex quads at random. Vertices stay as they are.</summary>
        public Mesh Pair(ulong seed, Pairing pairing = Pairing.Balanced)
        {
            using var mesh = Read();
            qd_mesh* made;
            return Made(qd_mesh_pair(mesh, seed, (uint)pairing, &made), made);
        }

        /// <summary>Pairs, and gives the new cell of each old one.</summary>
        public Mesh Pair(ulong seed, Pairing pairing, out int[] cellRemap) =>
            Pair(seed, pairing).Traced(out _, out cellRemap);

        /// <summary>
        /// Splits each cell into quads, at its center and the midpoints of its edges. A cell with no point that sees
        /// all its corners is first cut into convex parts. The vertices are the old ones, then the centers, then the
        /// midpoints.
        /// </summary>
        public Mesh Ortho()
        {
            using var mesh = Read();
            qd_mesh* made;
            return Made(qd_mesh_ortho(mesh, &made), made);
        }

        /// <summary>
        /// Splits into quads. It gives for each vertex the old vertex, the cell, or the corner where the edge starts,
        /// and for each quad its old cell.
        /// </summary>
        public Mesh Ortho(out int[] vertexSources, out int[] cellSources) =>
            Ortho().Traced(out vertexSources, out cellSources);

        /// <summary>
        /// Moves vertices so that cells become even. Those in <paramref name="pinned"/> stay where they are.
        /// </summary>
        public void Relax(RelaxOptions? options = null, ReadOnlySpan<int> pinned = default)
        {
            qd_relax_options raw = RelaxOptions.RawOf(options);
            using var mesh = Write();
            fixed (int* input = pinned) Ensure(qd_mesh_relax(mesh, &raw, (uint*)input, (nuint)pinned.Length));
        }

        /// <summary>
        /// Counts the positions from an <see cref="Origin"/> near them, if they lie so far out that floats would round
        /// the vertices that steps make. Any other mesh stays as it is. Without this, ortho, relax and dual are refused
        /// where they would be off by over 1% of an edge.
        /// </summary>
        public void Recenter()
        {
            using var mesh = Write();
            Ensure(qd_mesh_recenter(mesh));
        }

        /// <summary>Copies the tables of the step that made this mesh.</summary>
        private Mesh Traced(out int[] vertices, out int[] cells)
        {
            using var mesh = Read();
            qd_trace trace;
            Ensure(qd_mesh_trace(mesh, &trace));
            vertices = new ReadOnlySpan<int>(trace.vertices, (int)trace.vertex_count).ToArray();
            cells = new ReadOnlySpan<int>(trace.cells, (int)trace.cell_count).ToArray();
            return this;
        }
    }
}
