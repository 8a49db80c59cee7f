#nullable enable
using System;

namespace Quadrille
{
    /// <summary>A hexagon of the infinite grid, in axial coordinates.</summary>
    public struct Chunk : IEquatable<Chunk>
    {
        /// <summary>Makes one from its parts.</summary>
        public Chunk(int q, int r) => (Q, R) = (q, r);

        /// <summary>The chunk (0, 0).</summary>
        public static Chunk Origin => default;

        /// <summary>Grows toward the core's +X.</summary>
        public int Q { get; set; }

        /// <summary>Grows toward 60 degrees counter-clockwise from that.</summary>
        public int R { get; set; }

        /// <inheritdoc/>
        public readonly bool Equals(Chunk other) => Q.Equals(other.Q) && R.Equals(other.R);

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Chunk other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => HashCode.Combine(Q, R);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({Q}, {R})");

        /// <summary>Whether two are equal.</summary>
        public static bool operator ==(Chunk a, Chunk b) => a.Equals(b);

        /// <summary>Whether two differ.</summary>
        public static bool operator !=(Chunk a, Chunk b) => !a.Equals(b);
    }
}
