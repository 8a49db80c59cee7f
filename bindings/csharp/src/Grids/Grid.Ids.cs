using System;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    // Questions about chunks, cells and vertices, by their ids.
    public unsafe partial class Grid
    {
        private static readonly EachCall<qd_chunk, double> CentersOfChunks = qd_grid_chunk_centers;
        private static readonly EachCall<double, qd_chunk> ChunksAtPoints = qd_grid_chunks_at;
        private static readonly EachCall<qd_cell, double> CentersOfCells = qd_grid_cell_centers;
        private static readonly EachCall<qd_vertex, double> PositionsOfVertices = qd_grid_vertex_positions;
        private static readonly RowsCall<qd_cell, qd_cell> NeighborsOfCells = qd_grid_cell_neighbors;
        private static readonly RowsCall<qd_cell, qd_edge> EdgesOfCells = qd_grid_cell_across;
        private static readonly RowsCall<qd_cell, qd_vertex> VerticesOfCells = qd_grid_cell_vertices;
        private static readonly RowsCall<qd_vertex, qd_cell> CellsOfVertices = qd_grid_vertex_cells;
        private static readonly RowsCall<qd_vertex, qd_vertex> NeighborsOfVertices = qd_grid_vertex_neighbors;

        private delegate int EachCall<TFrom, TTo>(
            qd_grid* grid, uint axes, int originQ, int originR, TFrom* input, nuint count, TTo* output)
            where TFrom : unmanaged where TTo : unmanaged;

        private delegate int RowsCall<TFrom, TTo>(
            qd_grid* grid, TFrom* input, nuint count, TTo* output, nuint capacity, uint* offsets)
            where TFrom : unmanaged where TTo : unmanaged;

        /// <summary>The center of a chunk: where to draw its mesh.</summary>
        public DVec3 ChunkCenter(Chunk chunk, Chunk origin = default)
        {
            ChunkCenters(One(ref chunk), Into(out DVec3 center), origin);
            return center;
        }

        /// <summary>Writes the center of each of <paramref name="chunks"/>.</summary>
        public void ChunkCenters(ReadOnlySpan<Chunk> chunks, Span<DVec3> centers, Chunk origin = default) =>
            Each(CentersOfChunks, chunks, centers, origin, nameof(centers));

        /// <summary>
        /// The chunk whose outline holds a point, seen from above. Near a border, the cell there may be the next
        /// chunk's.
        /// </summary>
        public Chunk ChunkAt(DVec3 point, Chunk origin = default)
        {
            ChunksAt(One(ref point), Into(out Chunk chunk), origin);
            return chunk;
        }

        /// <summary>Writes the chunk at each of <paramref name="points"/>.</summary>
        public void ChunksAt(ReadOnlySpan<DVec3> points, Span<Chunk> chunks, Chunk origin = default) =>
            Each(ChunksAtPoints, points, chunks, origin, nameof(chunks));

        /// <summary>The center of a cell.</summary>
        public DVec3 CellCenter(CellId cell, Chunk origin = default)
        {
            CellCenters(One(ref cell), Into(out DVec3 center), origin);
            return center;
        }

        /// <summary>Writes the center of each of <paramref name="cells"/>.</summary>
        public void CellCenters(ReadOnlySpan<CellId> cells, Span<DVec3> centers, Chunk origin = default) =>
            Each(CentersOfCells, cells, centers, origin, nameof(centers));

        /// <summary>The position of a vertex.</summary>
        public DVec3 VertexPosition(VertexId vertex, Chunk origin = default)
        {
            VertexPositions(One(ref vertex), Into(out DVec3 position), origin);
            return position;
        }

        /// <summary>Writes the position of each of <paramref name="vertices"/>.</summary>
        public void VertexPositions(ReadOnlySpan<VertexId> vertices, Span<DVec3> positions, Chunk origin = default) =>
            Each(PositionsOfVertices, vertices, positions, origin, nameof(positions));

        /// <summary>Writes the cell across each edge of a cell, in other chunks too, or none on a border.</summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int CellNeighbors(CellId cell, Span<CellId> neighbors) =>
            CellNeighbors(One(ref cell), neighbors, stackalloc int[2]);

        /// <summary>
        /// Writes the neighbors of each of <paramref name="cells"/>, one list after another. <paramref name="offsets"/>
        /// gets where each list starts, and then where the last ends.
        /// </summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int CellNeighbors(ReadOnlySpan<CellId> cells, Span<CellId> neighbors, Span<int> offsets) =>
            Rows(NeighborsOfCells, cells, neighbors, offsets);

        /// <summary>Writes each edge of a cell as the neighbor across it sees it: that cell, and its side.</summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int CellAcross(CellId cell, Span<Edge> edges) => CellAcross(One(ref cell), edges, stackalloc int[2]);

        /// <summary>Writes those edges for each of <paramref name="cells"/>, with offsets as for neighbors.</summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int CellAcross(ReadOnlySpan<CellId> cells, Span<Edge> edges, Span<int> offsets) =>
            Rows(EdgesOfCells, cells, edges, offsets);

        /// <summary>
        /// Writes the vertices of a cell, counter-clockwise from above. The edge from vertex k to the next leads to
        /// neighbor k.
        /// </summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int CellVertices(CellId cell, Span<VertexId> vertices) =>
            CellVertices(One(ref cell), vertices, stackalloc int[2]);

        /// <summary>
        /// Writes the vertices of each of <paramref name="cells"/>, with offsets as for their neighbors.
        /// </summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int CellVertices(ReadOnlySpan<CellId> cells, Span<VertexId> vertices, Span<int> offsets) =>
            Rows(VerticesOfCells, cells, vertices, offsets);

        /// <summary>Writes the positions of a cell's vertices.</summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int CellCorners(CellId cell, Span<DVec3> corners, Chunk origin = default) =>
            CellCorners(One(ref cell), corners, stackalloc int[2], origin);

        /// <summary>
        /// Writes the corners of each of <paramref name="cells"/>, with offsets as for their neighbors.
        /// </summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int CellCorners(
            ReadOnlySpan<CellId> cells, Span<DVec3> corners, Span<int> offsets, Chunk origin = default)
        {
            Room(offsets.Length, cells.Length + 1L, nameof(offsets));
            using var grid = Read();
            fixed (void* input = cells, output = corners, ends = offsets)
                Ensure(qd_grid_cell_corners(
                    grid, (uint)Axes, origin.Q, origin.R, (qd_cell*)input, (nuint)cells.Length,
                    (double*)output, (nuint)corners.Length, (uint*)ends));
            return offsets[cells.Length];
        }

        /// <summary>Writes the cells round a vertex, counter-clockwise from above.</summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int VertexCells(VertexId vertex, Span<CellId> cells) =>
            VertexCells(One(ref vertex), cells, stackalloc int[2]);

        /// <summary>
        /// Writes the cells round each of <paramref name="vertices"/>, with offsets as for the neighbors of cells.
        /// </summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int VertexCells(ReadOnlySpan<VertexId> vertices, Span<CellId> cells, Span<int> offsets) =>
            Rows(CellsOfVertices, vertices, cells, offsets);

        /// <summary>Writes the vertices that an edge joins to a vertex, counter-clockwise from above.</summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int VertexNeighbors(VertexId vertex, Span<VertexId> neighbors) =>
            VertexNeighbors(One(ref vertex), neighbors, stackalloc int[2]);

        /// <summary>Writes the neighbors of each of <paramref name="vertices"/>, with offsets as for cells.</summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int VertexNeighbors(ReadOnlySpan<VertexId> vertices, Span<VertexId> neighbors, Span<int> offsets) =>
            Rows(NeighborsOfVertices, vertices, neighbors, offsets);

        /// <summary>Makes a call that writes one answer for each item.</summary>
        private void Each<TFrom, TTo, TIn, TOut>(
            EachCall<TFrom, TTo> call, ReadOnlySpan<TIn> items, Span<TOut> answers, Chunk origin, string name)
            where TFrom : unmanaged where TTo : unmanaged where TIn : unmanaged where TOut : unmanaged
        {
            nuint count = Room(answers.Length, items.Length, name);
            using var grid = Read();
            fixed (void* input = items, output = answers)
                Ensure(call(grid, (uint)Axes, origin.Q, origin.R, (TFrom*)input, count, (TTo*)output));
        }

        /// <summary>Makes a call that writes a list for each item, and gives the sum of their lengths.</summary>
        private int Rows<TFrom, TTo, TIn, TOut>(
            RowsCall<TFrom, TTo> call, ReadOnlySpan<TIn> items, Span<TOut> rows, Span<int> offsets)
            where TFrom : unmanaged where TTo : unmanaged where TIn : unmanaged where TOut : unmanaged
        {
            Room(offsets.Length, items.Length + 1L, nameof(offsets));
            using var grid = Read();
            fixed (void* input = items, output = rows, ends = offsets)
                Ensure(call(grid, (TFrom*)input, (nuint)items.Length, (TTo*)output, (nuint)rows.Length, (uint*)ends));
            return offsets[items.Length];
        }
    }
}
