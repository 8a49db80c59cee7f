#nullable enable
using System;

namespace Quadrille
{
    /// <summary>The coordinates of a cell in a regular grid.</summary>
    public partial struct IVec2 : IEquatable<IVec2>
    {
        /// <summary>A component.</summary>
        public int X, Y;

        /// <summary>Makes one from its components.</summary>
        public IVec2(int x, int y) => (X, Y) = (x, y);

        /// <inheritdoc/>
        public readonly bool Equals(IVec2 other) => X.Equals(other.X) && Y.Equals(other.Y);

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is IVec2 other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => HashCode.Combine(X, Y);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y})");

        /// <summary>Whether two are equal.</summary>
        public static bool operator ==(IVec2 a, IVec2 b) => a.Equals(b);

        /// <summary>Whether two differ.</summary>
        public static bool operator !=(IVec2 a, IVec2 b) => !a.Equals(b);
    }
}
