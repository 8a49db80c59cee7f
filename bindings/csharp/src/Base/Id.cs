#nullable enable
using System;

namespace Quadrille
{
    /// <summary>The lasting name of a cell or of a vertex of the infinite grid, fit for a save file.</summary>
    public struct Id : IEquatable<Id>
    {
        /// <summary>Makes one from its parts.</summary>
        public Id(Chunk chunk, int index) => (Chunk, Index) = (chunk, index);

        /// <summary>Names a cell or a vertex of a mesh, where a call serves the infinite grid too.</summary>
        public Id(int index) : this(Chunk.Origin, index) { }

        /// <summary>The chunk that it belongs to. On a mesh it is (0, 0).</summary>
        public Chunk Chunk { get; set; }

        /// <summary>Its number within that chunk, or on a mesh. Cells and vertices are numbered separately.</summary>
        public int Index { get; set; }

        /// <inheritdoc/>
        public readonly bool Equals(Id other) => Chunk.Equals(other.Chunk) && Index.Equals(other.Index);

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Id other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => HashCode.Combine(Chunk, Index);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({Chunk.Q}, {Chunk.R}, {Index})");

        /// <summary>Whether two are equal.</summary>
        public static bool operator ==(Id a, Id b) => a.Equals(b);

        /// <summary>Whether two differ.</summary>
        public static bool operator !=(Id a, Id b) => !a.Equals(b);
    }
}
