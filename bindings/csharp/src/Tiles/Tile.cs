using System;
using System.Runtime.InteropServices;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>The class of a quad, by which of its corners are filled.</summary>
    public enum Shape
    {
        /// <summary>None.</summary>
        Empty = (int)QD_TILE_EMPTY,
        /// <summary>One, modeled as corner 0.</summary>
        Corner = (int)QD_TILE_CORNER,
        /// <summary>Two on an edge, modeled as corners 0 and 1.</summary>
        Edge = (int)QD_TILE_EDGE,
        /// <summary>Two opposite, modeled as corners 0 and 2.</summary>
        Diagonal = (int)QD_TILE_DIAGONAL,
        /// <summary>Three, modeled as corners 0, 1 and 2.</summary>
        Notch = (int)QD_TILE_NOTCH,
        /// <summary>All four.</summary>
        Full = (int)QD_TILE_FULL,
    }

    /// <summary>Which tile draws some corner states, and how it lies.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Tile
    {
        private readonly byte shape, corners, rotation, mirrored;

        /// <summary>
        /// The tile's class. A layered cell's may be past the named ones: below 70, or below 55 with mirroring.
        /// </summary>
        public Shape Shape => (Shape)shape;

        /// <summary>The states to model it with.</summary>
        public byte Corners => corners;

        /// <summary>
        /// Quarter turns counter-clockwise from above: the tile's corner 0 lands on this corner of the cell.
        /// </summary>
        public int Rotation => rotation;

        /// <summary>Whether the tile's corners 1 and 3 are swapped before it is rotated.</summary>
        public bool Mirrored => mirrored != 0;

        /// <summary>
        /// The tile for some corner states. Bits 0 to 3 are a quad's corners, or a layered cell's lower ones, and bits
        /// 4 to 7 its upper ones. With <paramref name="mirror"/>, a tile also stands for its mirror image.
        /// </summary>
        public static unsafe Tile Classify(byte corners, bool mirror = false)
        {
            Classify(One(ref corners), Into(out Tile tile), mirror);
            return tile;
        }

        /// <summary>Writes the tile for each of <paramref name="corners"/>.</summary>
        public static unsafe void Classify(ReadOnlySpan<byte> corners, Span<Tile> tiles, bool mirror = false)
        {
            nuint count = Room(tiles.Length, corners.Length, nameof(tiles));
            fixed (void* input = corners, output = tiles)
                QuadrilleException.Ensure(qd_classify_corners((byte*)input, count, Flag(mirror), (qd_tile*)output));
        }
    }
}
