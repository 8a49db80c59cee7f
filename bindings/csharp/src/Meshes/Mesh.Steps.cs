#nullable enable
using System;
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
            Ensure(qd_mesh_weld(mesh, tolerance, &made));
            return new Mesh(made, this);
        }

        /// <summary>
        /// Welds, and gives the new index of each old vertex and cell, or <see cref="Library.None"/> for a dropped
        /// cell.
        /// </summary>
        public Mesh Weld(float tolerance, out int[] vertexRemap, out int[] cellRemap)
        {
            using var mesh = Read();
            qd_mesh* made;
            qd_indices* vertices, cells;
            Ensure(qd_mesh_weld_traced(mesh, tolerance, &made, &vertices, &cells));
            var welded = new Mesh(made, this);
            (vertexRemap, cellRemap) = Arrays.Take(vertices, cells);
            return welded;
        }

        /// <summary>
        /// The neighbors of each cell in a soup of separate cells: vertices within <paramref name="tolerance"/> count
        /// as one.
        /// </summary>
        public Csr Connect(float tolerance = 0)
        {
            using var mesh = Read();
            qd_indices* offsets, neighbors;
            Ensure(qd_mesh_connect(mesh, tolerance, &offsets, &neighbors));
            return new Csr(offsets, neighbors);
        }

        /// <summary>The cells that use each vertex, in rising order.</summary>
        public Csr VertexCells()
        {
            using var mesh = Read();
            qd_indices* offsets, cells;
            Ensure(qd_mesh_vertex_cells(mesh, &offsets, &cells));
            return new Csr(offsets, cells);
        }

        /// <summary>Joins neighboring triangles into convex quads at random. Vertices stay as they are.</summary>
        public Mesh Pair(ulong seed, Pairing pairing = Pairing.Balanced) => Pair(seed, pairing, null);

        /// <summary>Pairs, and gives the new cell of each old one.</summary>
        public Mesh Pair(ulong seed, Pairing pairing, out int[] cellRemap)
        {
            qd_indices* cells;
            Mesh paired = Pair(seed, pairing, &cells);
            cellRemap = Arrays.Take(cells);
            return paired;
        }

        /// <summary>
        /// Splits each cell into quads, at its center and the midpoints of its edges. Quad i starts at old corner i;
        /// the vertices are the old ones, then the centers, then the midpoints.
        /// </summary>
        public Mesh Ortho() => Ortho(null, null);

        /// <summary>
        /// Splits into quads. It gives for each vertex the old vertex, the cell, or the corner where the edge starts,
        /// and for each quad its old cell.
        /// </summary>
        public Mesh Ortho(out int[] vertexSources, out int[] cellSources)
        {
            qd_indices* vertices, cells;
            Mesh quads = Ortho(&vertices, &cells);
            (vertexSources, cellSources) = Arrays.Take(vertices, cells);
            return quads;
        }

        /// <summary>
        /// Moves vertices so that cells become even. Those in <paramref name="pinned"/> stay where they are.
        /// </summary>
        public void Relax(RelaxOptions? options = null, ReadOnlySpan<int> pinned = default)
        {
            qd_relax_options raw = (options ?? new RelaxOptions()).Raw;
            using var mesh = Write();
            fixed (int* input = pinned) Ensure(qd_mesh_relax(mesh, &raw, (uint*)input, (nuint)pinned.Length));
        }

        private Mesh Pair(ulong seed, Pairing pairing, qd_indices** cells)
        {
            using var mesh = Read();
            qd_mesh* made;
            Ensure(qd_mesh_pair(mesh, seed, (uint)pairing, &made, cells));
            return new Mesh(made, this);
        }

        private Mesh Ortho(qd_indices** vertices, qd_indices** cells)
        {
            using var mesh = Read();
            qd_mesh* made;
            Ensure(qd_mesh_ortho(mesh, &made, vertices, cells));
            return new Mesh(made, this);
        }
    }
}
