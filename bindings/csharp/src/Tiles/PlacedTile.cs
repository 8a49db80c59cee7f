using System;
using System.Runtime.InteropServices;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>What a block is. 5 to 11 are a game's own solid kinds, and 12 to 15 its flat ones.</summary>
    public enum BlockKind : byte
    {
        /// <summary>No block.</summary>
        Empty = 0,
        /// <summary>A house, or a quay.</summary>
        House = (byte)QD_BLOCK_HOUSE,
        /// <summary>A town wall.</summary>
        Wall = (byte)QD_BLOCK_WALL,
        /// <summary>A road. It is flat: it lies on the bottom of its slot.</summary>
        Road = (byte)QD_BLOCK_ROAD,
        /// <summary>A field, which is flat too.</summary>
        Field = (byte)QD_BLOCK_FIELD,
    }

    /// <summary>One tile in its place, for a game that bends it in a shader or spawns objects on it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct PlacedTile
    {
        /// <summary>The cell that draws it, which may draw several.</summary>
        public LayeredCell Cell { get; }

        /// <summary>Its number in its set, or <see cref="Library.None"/> for a slab that stands in.</summary>
        public int Tile { get; }

        /// <summary>From 0 to 3, as <see cref="Quadrille.Tile.Rotation"/>. Corners are turned already.</summary>
        public int Rotation { get; }

        private readonly uint mirrored;
        private readonly Vec3 c0, c1, c2, c3, c4, c5, c6, c7;
        private readonly Rgba wall0, wall1, wall2, wall3, roof0, roof1, roof2, roof3;

        /// <summary>Whether it is mirrored, so that its faces need rewinding.</summary>
        public bool Mirrored => mirrored != 0;

        /// <summary>Where a corner of the tile's own cube goes: 0 to 3 at its bottom, and 4 to 7 over them.</summary>
        public Vec3 Corner(int corner) => corner switch
        {
            0 => c0,
            1 => c1,
            2 => c2,
            3 => c3,
            4 => c4,
            5 => c5,
            6 => c6,
            7 => c7,
            _ => throw new ArgumentOutOfRangeException(nameof(corner), corner, "A tile has corners 0 to 7."),
        };

        /// <summary>The colors of the blocks at one of the tile's own corners 0 to 3.</summary>
        public Paint PaintAt(int corner) => corner switch
        {
            0 => new Paint(wall0, roof0),
            1 => new Paint(wall1, roof1),
            2 => new Paint(wall2, roof2),
            3 => new Paint(wall3, roof3),
            _ => throw new ArgumentOutOfRangeException(nameof(corner), corner, "A tile has paints 0 to 3."),
        };
    }
}
