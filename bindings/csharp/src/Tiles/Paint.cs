#nullable enable
using System;

namespace Quadrille
{
    /// <summary>The colors of the blocks over a vertex.</summary>
    public struct Paint : IEquatable<Paint>
    {
        /// <summary>Makes one from its parts.</summary>
        public Paint(Rgba wall, Rgba roof) => (Wall, Roof) = (wall, roof);

        /// <summary>Replaces white in the tiles.</summary>
        public Rgba Wall { get; set; }

        /// <summary>Replaces magenta.</summary>
        public Rgba Roof { get; set; }

        /// <inheritdoc/>
        public readonly bool Equals(Paint other) => Wall.Equals(other.Wall) && Roof.Equals(other.Roof);

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Paint other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => HashCode.Combine(Wall, Roof);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"wall {Wall}, roof {Roof}");

        /// <summary>Whether two are equal.</summary>
        public static bool operator ==(Paint a, Paint b) => a.Equals(b);

        /// <summary>Whether two differ.</summary>
        public static bool operator !=(Paint a, Paint b) => !a.Equals(b);
    }
}
