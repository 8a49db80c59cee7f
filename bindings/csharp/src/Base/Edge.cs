using System;

namespace Quadrille
{
    /// <summary>An edge, as one of its cells sees it.</summary>
    public partial struct Edge
    {
        /// <summary>Makes one from its parts.</summary>
        public Edge(CellId cell, int side) => (Cell, Side) = (cell, side);

        /// <summary>The cell.</summary>
        public CellId Cell { get; set; }

        /// <summary>Which of its sides: side k starts at its corner k.</summary>
        public int Side { get; set; }

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"{Cell}, side {Side}");
    }
}
