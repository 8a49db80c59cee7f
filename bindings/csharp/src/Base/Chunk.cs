using System;

namespace Quadrille
{
    /// <summary>A part of a grid that is made and drawn as one. On the organic grid it is a hexagon.</summary>
    public partial struct Chunk
    {
        /// <summary>Makes one from its parts.</summary>
        public Chunk(int q, int r) => (Q, R) = (q, r);

        /// <summary>The chunk (0, 0).</summary>
        public static Chunk Origin => default;

        /// <summary>Grows toward the core's +X.</summary>
        public int Q { get; set; }

        /// <summary>Grows toward the core's +Y, and on the organic grid 60 degrees from +X.</summary>
        public int R { get; set; }

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({Q}, {R})");
    }
}
