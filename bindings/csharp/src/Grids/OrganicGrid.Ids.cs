using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    // Questions about chunks, cells and vertices, by their names.
    public sealed unsafe partial class OrganicGrid
    {
        /// <summary>The center of a chunk: where to draw its mesh.</summary>
        public DVec3 ChunkCenter(Chunk chunk, Chunk origin = default)
        {
            DVec3 center;
            ChunkCenters(new ReadOnlySpan<Chunk>(&chunk, 1), new Span<DVec3>(&center, 1), origin);
            return center;
        }

        /// <summary>Writes the center of each of <paramref name="chunks"/>.</summary>
        public void ChunkCenters(ReadOnlySpan<Chunk> chunks, Span<DVec3> centers, Chunk origin = default)
        {
            nuint count = Room(centers.Length, chunks.Length, nameof(centers));
            using var grid = Read();
            fixed (void* input = chunks, output = centers)
                Ensure(qd_organic_chunk_centers(
                    grid, (uint)Axes, origin.Q, origin.R, (qd_chunk*)input, count, (double*)output));
        }

        /// <summary>
        /// The chunk whose hexagon holds a point, seen from above. Near a border, the cell there may be the next
        /// chunk's.
        /// </summary>
        public Chunk ChunkAt(DVec3 point, Chunk origin = default)
        {
            Chunk chunk;
            ChunksAt(new ReadOnlySpan<DVec3>(&point, 1), new Span<Chunk>(&chunk, 1), origin);
            return chunk;
        }

        /// <summary>Writes the chunk at each of <paramref name="points"/>.</summary>
        public void ChunksAt(ReadOnlySpan<DVec3> points, Span<Chunk> chunks, Chunk origin = default)
        {
            nuint count = Room(chunks.Length, points.Length, nameof(chunks));
            using var grid = Read();
            fixed (void* input = points, output = chunks)
                Ensure(qd_organic_chunks_at(
                    grid, (uint)Axes, origin.Q, origin.R, (double*)input, count, (qd_chunk*)output));
        }

        /// <summary>The center of a cell.</summary>
        public DVec3 CellCenter(Id cell, Chunk origin = default)
        {
            DVec3 center;
            CellCenters(new ReadOnlySpan<Id>(&cell, 1), new Span<DVec3>(&center, 1), origin);
            return center;
        }

        /// <summary>Writes the center of each of <paramref name="cells"/>.</summary>
        public void CellCenters(ReadOnlySpan<Id> cells, Span<DVec3> centers, Chunk origin = default)
        {
            nuint count = Room(centers.Length, cells.Length, nameof(centers));
            using var grid = Read();
            fixed (void* input = cells, output = centers)
                Ensure(qd_organic_cell_centers(
                    grid, (uint)Axes, origin.Q, origin.R, (qd_id*)input, count, (double*)output));
        }

        /// <summary>The position of a vertex.</summary>
        public DVec3 VertexPosition(Id vertex, Chunk origin = default)
        {
            DVec3 position;
            VertexPositions(new ReadOnlySpan<Id>(&vertex, 1), new Span<DVec3>(&position, 1), origin);
            return position;
        }

        /// <summary>Writes the position of each of <paramref name="vertices"/>.</summary>
        public void VertexPositions(ReadOnlySpan<Id> vertices, Span<DVec3> positions, Chunk origin = default)
        {
            nuint count = Room(positions.Length, vertices.Length, nameof(positions));
            using var grid = Read();
            fixed (void* input = vertices, output = positions)
                Ensure(qd_organic_vertex_positions(
                    grid, (uint)Axes, origin.Q, origin.R, (qd_id*)input, count, (double*)output));
        }

        /// <summary>Writes the cell across each edge of a cell, in other chunks too.</summary>
        /// <returns>How many there are, even if fewer fit: four, unless the chunks are your own.</returns>
        public int CellNeighbors(Id cell, Span<Id> neighbors) =>
            CellNeighbors(new ReadOnlySpan<Id>(&cell, 1), neighbors, stackalloc int[2]);

        /// <summary>
        /// Writes the neighbors of each of <paramref name="cells"/>, one list after another. <paramref name="offsets"/>
        /// gets where each list starts, and then where the last ends.
        /// </summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int CellNeighbors(ReadOnlySpan<Id> cells, Span<Id> neighbors, Span<int> offsets)
        {
            Room(offsets.Length, cells.Length + 1L, nameof(offsets));
            using var grid = Read();
            fixed (void* input = cells, output = neighbors, ends = offsets)
                Ensure(qd_organic_cell_neighbors(
                    grid, (qd_id*)input, (nuint)cells.Length, (qd_id*)output, (nuint)neighbors.Length, (uint*)ends));
            return offsets[cells.Length];
        }

        /// <summary>
        /// Writes the vertices of a cell, counter-clockwise from above. The edge from vertex k to the next leads to
        /// neighbor k.
        /// </summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int CellVertices(Id cell, Span<Id> vertices) =>
            CellVertices(new ReadOnlySpan<Id>(&cell, 1), vertices, stackalloc int[2]);

        /// <summary>
        /// Writes the vertices of each of <paramref name="cells"/>, with offsets as for their neighbors.
        /// </summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int CellVertices(ReadOnlySpan<Id> cells, Span<Id> vertices, Span<int> offsets)
        {
            Room(offsets.Length, cells.Length + 1L, nameof(offsets));
            using var grid = Read();
            fixed (void* input = cells, output = vertices, ends = offsets)
                Ensure(qd_organic_cell_vertices(
                    grid, (qd_id*)input, (nuint)cells.Length, (qd_id*)output, (nuint)vertices.Length, (uint*)ends));
            return offsets[cells.Length];
        }

        /// <summary>Writes the positions of a cell's vertices.</summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int CellCorners(Id cell, Span<DVec3> corners, Chunk origin = default) =>
            CellCorners(new ReadOnlySpan<Id>(&cell, 1), corners, stackalloc int[2], origin);

        /// <summary>
        /// Writes the corners of each of <paramref name="cells"/>, with offsets as for their neighbors.
        /// </summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int CellCorners(ReadOnlySpan<Id> cells, Span<DVec3> corners, Span<int> offsets, Chunk origin = default)
        {
            Room(offsets.Length, cells.Length + 1L, nameof(offsets));
            using var grid = Read();
            fixed (void* input = cells, output = corners, ends = offsets)
                Ensure(qd_organic_cell_corners(
                    grid, (uint)Axes, origin.Q, origin.R, (qd_id*)input, (nuint)cells.Length,
                    (double*)output, (nuint)corners.Length, (uint*)ends));
            return offsets[cells.Length];
        }

        /// <summary>Writes the cells round a vertex, counter-clockwise from above.</summary>
        /// <returns>How many there are, even if fewer fit: three to six, unless the chunks are your own.</returns>
        public int VertexCells(Id vertex, Span<Id> cells) =>
            VertexCells(new ReadOnlySpan<Id>(&vertex, 1), cells, stackalloc int[2]);

        /// <summary>
        /// Writes the cells round each of <paramref name="vertices"/>, with offsets as for the neighbors of cells.
        /// </summary>
        /// <returns>How many there are, even if fewer fit.</returns>
        public int VertexCells(ReadOnlySpan<Id> vertices, Span<Id> cells, Span<int> offsets)
        {
            Room(offsets.Length, vertices.Length + 1L, nameof(offsets));
            using var grid = Read();
            fixed (void* input = vertices, output = cells, ends = offsets)
                Ensure(qd_organic_vertex_cells(
                    grid, (qd_id*)input, (nuint)vertices.Length, (qd_id*)output, (nuint)cells.Length, (uint*)ends));
            return offsets[vertices.Length];
        }
    }
}
