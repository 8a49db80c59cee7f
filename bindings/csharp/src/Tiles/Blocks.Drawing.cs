using System;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    // From blocks to meshes.
    public sealed unsafe partial class Blocks
    {
        /// <summary>The chunks that have something to draw, in rising order; a mesh is the one chunk (0, 0).</summary>
        public Chunk[] Chunks() => List<Chunk>(chunks =>
        {
            using var blocks = Read();
            nuint count;
            fixed (Chunk* output = chunks)
                return (int)Answer(qd_blocks_chunks(blocks, (qd_chunk*)output, (nuint)chunks.Length, &count), count);
        });

        /// <summary>
        /// The states of the eight corners of a layered quad, for <see cref="Tile.Classify(byte, bool)"/>.
        /// </summary>
        public byte Corners(LayeredCell cell)
        {
            Corners(One(ref cell), Into(out byte corners));
            return corners;
        }

        /// <summary>Writes the corner states of each of <paramref name="cells"/>.</summary>
        public void Corners(ReadOnlySpan<LayeredCell> cells, Span<byte> corners)
        {
            nuint count = Room(corners.Length, cells.Length, nameof(corners));
            using var blocks = Read();
            fixed (void* input = cells, output = corners)
                Ensure(qd_blocks_corners(blocks, (qd_layered_cell*)input, count, (byte*)output));
        }

        /// <summary>
        /// The tiles of the whole town as one mesh, with normals and colors. It counts from the center of the chunk
        /// <paramref name="origin"/>.
        /// </summary>
        public Mesh Mesh(TileSet tiles, Chunk origin = default)
        {
            using var blocks = Read();
            using var set = NotNull(tiles, nameof(tiles)).Read();
            qd_mesh* made;
            return Made(qd_blocks_mesh(blocks, set, origin.Q, origin.R, &made), made);
        }

        /// <summary>
        /// As <see cref="Mesh"/>, for the cells of one chunk. With the chunk itself as the origin, it stays valid when
        /// the world's origin moves.
        /// </summary>
        public Mesh MeshChunk(TileSet tiles, Chunk chunk, Chunk origin = default)
        {
            using var blocks = Read();
            using var set = NotNull(tiles, nameof(tiles)).Read();
            qd_mesh* made;
            return Made(qd_blocks_mesh_chunk(blocks, set, chunk.Q, chunk.R, origin.Q, origin.R, &made), made);
        }

        /// <summary>As <see cref="Mesh"/>, for some layered cells, such as those that a change gave.</summary>
        public Mesh MeshCells(TileSet tiles, ReadOnlySpan<LayeredCell> cells, Chunk origin = default)
        {
            using var blocks = Read();
            using var set = NotNull(tiles, nameof(tiles)).Read();
            qd_mesh* made;
            fixed (LayeredCell* input = cells)
                return Made(qd_blocks_mesh_cells(
                    blocks, set, (qd_layered_cell*)input, (nuint)cells.Length, origin.Q, origin.R, &made), made);
        }

        /// <summary>The tiles that <see cref="MeshChunk"/> joins.</summary>
        public PlacedTile[] PlacedChunk(TileSet tiles, Chunk chunk, Chunk origin = default) => List<PlacedTile>(room =>
        {
            using var blocks = Read();
            using var set = NotNull(tiles, nameof(tiles)).Read();
            nuint count;
            fixed (PlacedTile* output = room)
                return (int)Answer(qd_blocks_placed_chunk(
                    blocks, set, chunk.Q, chunk.R, (uint)Axes, origin.Q, origin.R, (qd_placed_tile*)output,
                    (nuint)room.Length, &count), count);
        });

        /// <summary>
        /// Writes the tiles that <see cref="MeshCells"/> joins, as far as there is room, and gives how many there are.
        /// </summary>
        public int PlacedCells(
            TileSet tiles, ReadOnlySpan<LayeredCell> cells, Span<PlacedTile> placed, Chunk origin = default)
        {
            using var blocks = Read();
            using var set = NotNull(tiles, nameof(tiles)).Read();
            nuint count;
            fixed (void* input = cells, output = placed)
                return (int)Answer(qd_blocks_placed_cells(
                    blocks, set, (qd_layered_cell*)input, (nuint)cells.Length, (uint)Axes, origin.Q, origin.R,
                    (qd_placed_tile*)output, (nuint)placed.Length, &count), count);
        }

        /// <summary>As <see cref="Mesh"/>, with water under the chunks that have blocks, or a whole mesh.</summary>
        public Mesh MeshWithSea(TileSet tiles)
        {
            using var blocks = Read();
            using var set = NotNull(tiles, nameof(tiles)).Read();
            qd_mesh* made;
            return Made(qd_blocks_mesh_with_sea(blocks, set, &made), made);
        }
    }
}
