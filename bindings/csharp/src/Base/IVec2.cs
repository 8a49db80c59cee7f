using System;

namespace Quadrille
{
    /// <summary>The coordinates of a cell in a regular grid.</summary>
    public partial struct IVec2
    {
        /// <summary>A component.</summary>
        public int X, Y;

        /// <summary>Makes one from its components.</summary>
        public IVec2(int x, int y) => (X, Y) = (x, y);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }
}
