using System;

namespace Quadrille
{
    /// <summary>The coordinates of a cell in a regular grid that may be endless.</summary>
    public partial struct LVec2
    {
        /// <summary>A component.</summary>
        public long X, Y;

        /// <summary>Makes one from its components.</summary>
        public LVec2(long x, long y) => (X, Y) = (x, y);

        /// <summary>Widens coordinates.</summary>
        public static implicit operator LVec2(IVec2 v) => new(v.X, v.Y);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }
}
