#nullable enable
using System;

namespace Quadrille
{
    /// <summary>The room for one tile: a cell, from the middle of one layer to the middle of the next.</summary>
    public struct LayeredCell : IEquatable<LayeredCell>
    {
        /// <summary>Makes one from its parts.</summary>
        public LayeredCell(Id cell, int level) => (Cell, Level) = (cell, level);

        /// <summary>The cell.</summary>
        public Id Cell { get; set; }

        /// <summary>The upper of the two layers, from 0 to 256.</summary>
        public int Level { get; set; }

        /// <inheritdoc/>
        public readonly bool Equals(LayeredCell other) => Cell.Equals(other.Cell) && Level.Equals(other.Level);

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is LayeredCell other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => HashCode.Combine(Cell, Level);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"{Cell} at level {Level}");

        /// <summary>Whether two are equal.</summary>
        public static bool operator ==(LayeredCell a, LayeredCell b) => a.Equals(b);

        /// <summary>Whether two differ.</summary>
        public static bool operator !=(LayeredCell a, LayeredCell b) => !a.Equals(b);
    }
}
