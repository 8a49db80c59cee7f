using System;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    // Between a mesh's indices and lasting ids.
    public sealed unsafe partial class Mesh
    {
        /// <summary>The id of each cell; empty unless the cells are those of a grid of chunks.</summary>
        public Lease<CellId> LeaseCellIds()
        {
            using var mesh = Read();
            return new(this, qd_mesh_cell_ids(mesh), qd_mesh_cell_count(mesh));
        }

        /// <summary>The id of each vertex; empty unless the vertices are those of a grid of chunks.</summary>
        public Lease<VertexId> LeaseVertexIds()
        {
            using var mesh = Read();
            return new(this, qd_mesh_vertex_ids(mesh), qd_mesh_vertex_count(mesh));
        }

        /// <summary>In the dual of part of a grid, the grid's vertex that each cell lies round; else empty.</summary>
        public Lease<VertexId> LeaseDualIdsOfCells() => LeaseDualIds<VertexId>(ofCells: true);

        /// <summary>In the dual of part of a grid, the grid's cell that each vertex lies in; else empty.</summary>
        public Lease<CellId> LeaseDualIdsOfVertices() => LeaseDualIds<CellId>(ofCells: false);

        /// <summary>The id of a cell. A mesh without the ids of a grid is itself a grid of the chunk (0, 0).</summary>
        public CellId IdOfCell(int cell)
        {
            using Lease<CellId> ids = LeaseCellIds();
            Index(cell, (nuint)CellCount, nameof(cell));
            return ids.Span.IsEmpty ? new CellId(Chunk.Origin, cell) : ids.Span[cell];
        }

        /// <summary>As <see cref="IdOfCell"/>, for a vertex.</summary>
        public VertexId IdOfVertex(int vertex)
        {
            using Lease<VertexId> ids = LeaseVertexIds();
            Index(vertex, (nuint)VertexCount, nameof(vertex));
            return ids.Span.IsEmpty ? new VertexId(Chunk.Origin, vertex) : ids.Span[vertex];
        }

        /// <summary>The index of a cell, or <see cref="Library.None"/> if the mesh has no such cell.</summary>
        public int IndexOfCell(CellId cell)
        {
            CellIndices(One(ref cell), Into(out int index));
            return index;
        }

        /// <summary>Writes the index of each of <paramref name="cells"/>.</summary>
        public void CellIndices(ReadOnlySpan<CellId> cells, Span<int> indices)
        {
            nuint count = Room(indices.Length, cells.Length, nameof(indices));
            using var mesh = Read();
            fixed (void* input = cells, output = indices)
                Ensure(qd_mesh_cell_indices(mesh, (qd_cell*)input, count, (uint*)output));
        }

        /// <summary>The index of a vertex, or <see cref="Library.None"/> if the mesh has no such vertex.</summary>
        public int IndexOfVertex(VertexId vertex)
        {
            VertexIndices(One(ref vertex), Into(out int index));
            return index;
        }

        /// <summary>Writes the index of each of <paramref name="vertices"/>.</summary>
        public void VertexIndices(ReadOnlySpan<VertexId> vertices, Span<int> indices)
        {
            nuint count = Room(indices.Length, vertices.Length, nameof(indices));
            using var mesh = Read();
            fixed (void* input = vertices, output = indices)
                Ensure(qd_mesh_vertex_indices(mesh, (qd_vertex*)input, count, (uint*)output));
        }

        private Lease<T> LeaseDualIds<T>(bool ofCells) where T : unmanaged
        {
            using var mesh = Read();
            void* cells, vertices;
            Ensure(qd_mesh_dual_ids(mesh, (qd_vertex**)&cells, (qd_cell**)&vertices));
            return new(this, ofCells ? cells : vertices, (nuint)(ofCells ? CellCount : VertexCount));
        }
    }
}
