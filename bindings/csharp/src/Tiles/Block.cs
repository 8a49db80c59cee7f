#nullable enable
using System;

namespace Quadrille
{
    /// <summary>A slot for a block. It covers the quarters of the cells round its vertex, one layer high.</summary>
    public struct Block : IEquatable<Block>
    {
        /// <summary>Makes one from its parts.</summary>
        public Block(Id vertex, int layer) => (Vertex, Layer) = (vertex, layer);

        /// <summary>The vertex.</summary>
        public Id Vertex { get; set; }

        /// <summary>From 0, on the ground, to 255.</summary>
        public int Layer { get; set; }

        /// <inheritdoc/>
        public readonly bool Equals(Block other) => Vertex.Equals(other.Vertex) && Layer.Equals(other.Layer);

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Block other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => HashCode.Combine(Vertex, Layer);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"{Vertex} on layer {Layer}");

        /// <summary>Whether two are equal.</summary>
        public static bool operator ==(Block a, Block b) => a.Equals(b);

        /// <summary>Whether two differ.</summary>
        public static bool operator !=(Block a, Block b) => !a.Equals(b);
    }
}
