#nullable enable
using System;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>What a <see cref="CellPart"/> is.</summary>
    public enum PartKind
    {
        /// <summary>A whole cell.</summary>
        Cell = (int)QD_PART_CELL,
        /// <summary>An edge between two cells.</summary>
        Edge = (int)QD_PART_EDGE,
        /// <summary>A corner where cells meet.</summary>
        Corner = (int)QD_PART_CORNER,
    }

    /// <summary>
    /// A cell, an edge or a corner of a tiling. <see cref="Coords"/> gives each edge and corner one name, so it can be
    /// the key of a wall, a road or a settlement.
    /// </summary>
    public readonly struct CellPart : IEquatable<CellPart>
    {
        /// <summary>A whole cell.</summary>
        public CellPart(IVec2 cell) : this(PartKind.Cell, cell, 0) { }

        internal CellPart(PartKind kind, IVec2 cell, int number) => (Kind, Cell, Number) = (kind, cell, number);

        /// <summary>What it is.</summary>
        public PartKind Kind { get; }

        /// <summary>The cell, or the one that the edge or corner is named by.</summary>
        public IVec2 Cell { get; }

        /// <summary>Which side or corner of that cell it is; 0 for a cell.</summary>
        public int Number { get; }

        /// <summary>Whether two are equal.</summary>
        public static bool operator ==(CellPart a, CellPart b) => a.Equals(b);

        /// <summary>Whether two differ.</summary>
        public static bool operator !=(CellPart a, CellPart b) => !a.Equals(b);

        /// <inheritdoc/>
        public bool Equals(CellPart other) => Kind == other.Kind && Cell == other.Cell && Number == other.Number;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is CellPart other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine((int)Kind, Cell, Number);

        /// <inheritdoc/>
        public override string ToString() =>
            Kind == PartKind.Cell ? Cell.ToString() : FormattableString.Invariant($"{Kind} {Number} of {Cell}");
    }
}
