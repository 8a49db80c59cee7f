#nullable enable
using System.Runtime.InteropServices;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>A face of a block.</summary>
    public enum Face
    {
        /// <summary>The top of a block, or the ground.</summary>
        Top = (int)QD_FACE_TOP,
        /// <summary>The underside.</summary>
        Bottom = (int)QD_FACE_BOTTOM,
        /// <summary>A wall.</summary>
        Side = (int)QD_FACE_SIDE,
    }

    /// <summary>Where a ray meets a block or the ground.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct BlockHit
    {
        private readonly uint found;

        /// <summary>Whether it met either.</summary>
        public bool Found => found != 0;

        /// <summary>The face that it met.</summary>
        public Face Face { get; }

        private readonly Block block, empty;

        /// <summary>The block that was hit, which a click would clear; null on the ground.</summary>
        public Block? Block => block.Layer == Library.None ? null : block;

        /// <summary>The empty slot against the face, which a click would fill, if there is one.</summary>
        public Block? Empty => empty.Layer == Library.None ? null : empty;

        /// <summary>How far from the ray's origin.</summary>
        public double Distance { get; }

        /// <summary>The point.</summary>
        public DVec3 Point { get; }

        /// <summary>The unit normal of the face.</summary>
        public DVec3 Normal { get; }
    }
}
