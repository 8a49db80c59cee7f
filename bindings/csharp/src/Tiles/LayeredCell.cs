using System;

namespace Quadrille
{
    /// <summary>The room for one tile: a cell, from the middle of one layer to the middle of the next.</summary>
    public partial struct LayeredCell
    {
        /// <summary>Makes one from its parts.</summary>
        public LayeredCell(CellId cell, int level) => (Cell, Level) = (cell, level);

        /// <summary>The cell.</summary>
        public CellId Cell { get; set; }

        /// <summary>The upper of the two layers, from 0 to 256.</summary>
        public int Level { get; set; }

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"{Cell} at level {Level}");
    }
}
