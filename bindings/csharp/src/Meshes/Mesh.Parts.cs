using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    // The dual, triangles, parts, outlines and links.
    public sealed unsafe partial class Mesh
    {
        /// <summary>
        /// The dual: vertex i is the center of old cell i, and there is a cell round each inner vertex.
        /// </summary>
        public Mesh Dual() => Dual(null);

        /// <summary>The dual, and the old vertex of each of its cells.</summary>
        public Mesh Dual(out int[] cellSources)
        {
            qd_indices* cells;
            Mesh dual = Dual(&cells);
            cellSources = Arrays.Take(cells);
            return dual;
        }

        /// <summary>A mesh with the same vertices, whose cells are the triangles that this is drawn with.</summary>
        public Mesh Triangulate() => Triangulate(null);

        /// <summary>Triangulates, and gives the old cell of each triangle.</summary>
        public Mesh Triangulate(out int[] cellSources)
        {
            qd_indices* cells;
            Mesh triangles = Triangulate(&cells);
            cellSources = Arrays.Take(cells);
            return triangles;
        }

        /// <summary>The cell that a triangle draws, such as the one that an engine's raycast hit.</summary>
        public int CellOfTriangle(int triangle)
        {
            int cell;
            CellsOfTriangles(new ReadOnlySpan<int>(&triangle, 1), new Span<int>(&cell, 1));
            return cell;
        }

        /// <summary>Writes the cell that each of <paramref name="triangles"/> draws.</summary>
        public void CellsOfTriangles(ReadOnlySpan<int> triangles, Span<int> cells)
        {
            nuint count = Room(cells.Length, triangles.Length, nameof(cells));
            using var mesh = Read();
            fixed (int* input = triangles, output = cells)
                Ensure(qd_mesh_cells_of_triangles(mesh, (uint*)input, count, (uint*)output));
        }

        /// <summary>A mesh of the chosen cells, in that order; one that is listed twice counts once.</summary>
        public Mesh Submesh(ReadOnlySpan<int> cells) => Submesh(cells, null, null);

        /// <summary>A submesh, and the old index of each of its vertices and cells.</summary>
        public Mesh Submesh(ReadOnlySpan<int> cells, out int[] vertexSources, out int[] cellSources)
        {
            qd_indices* oldVertices, oldCells;
            Mesh part = Submesh(cells, &oldVertices, &oldCells);
            (vertexSources, cellSources) = Arrays.Take(oldVertices, oldCells);
            return part;
        }

        /// <summary>
        /// The loops of vertices round the chosen cells; none repeats its first. Seen from the front, outer loops run
        /// counter-clockwise and holes clockwise.
        /// </summary>
        public Csr Outline(ReadOnlySpan<int> cells)
        {
            using var mesh = Read();
            qd_indices* offsets, vertices;
            fixed (int* input = cells)
                Ensure(qd_mesh_outline(mesh, (uint*)input, (nuint)cells.Length, &offsets, &vertices));
            return new Csr(offsets, vertices);
        }

        /// <summary>The <see cref="Outline"/> of all cells.</summary>
        public Csr Border()
        {
            using var mesh = Read();
            qd_indices* offsets, vertices;
            Ensure(qd_mesh_border(mesh, &offsets, &vertices));
            return new Csr(offsets, vertices);
        }

        /// <summary>
        /// Each pair of open cells that share an edge, once: two indices for each link, the lesser first.
        /// <paramref name="walls"/> has an item for each cell, or is empty.
        /// </summary>
        public int[] Links(ReadOnlySpan<bool> walls = default)
        {
            using var mesh = Read();
            qd_indices* links;
            fixed (bool* input = walls) Ensure(qd_mesh_links(mesh, (byte*)input, (nuint)walls.Length, &links));
            return Arrays.Take(links);
        }

        private Mesh Dual(qd_indices** cells)
        {
            using var mesh = Read();
            qd_mesh* made;
            Ensure(qd_mesh_dual(mesh, &made, cells));
            return new Mesh(made, this);
        }

        private Mesh Triangulate(qd_indices** cells)
        {
            using var mesh = Read();
            qd_mesh* made;
            Ensure(qd_mesh_triangulate(mesh, &made, cells));
            return new Mesh(made, this);
        }

        private Mesh Submesh(ReadOnlySpan<int> cells, qd_indices** oldVertices, qd_indices** oldCells)
        {
            using var mesh = Read();
            qd_mesh* made;
            fixed (int* input = cells)
                Ensure(qd_mesh_submesh(mesh, (uint*)input, (nuint)cells.Length, &made, oldVertices, oldCells));
            return new Mesh(made, this);
        }
    }
}
