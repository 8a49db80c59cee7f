using System;

namespace Quadrille
{
    /// <summary>A slot for a block. It covers the quarters of the cells round its vertex, one layer high.</summary>
    public partial struct Block
    {
        /// <summary>Makes one from its parts.</summary>
        public Block(VertexId vertex, int layer) => (Vertex, Layer) = (vertex, layer);

        /// <summary>The vertex.</summary>
        public VertexId Vertex { get; set; }

        /// <summary>From 0, on the ground, to 255.</summary>
        public int Layer { get; set; }

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"{Vertex} on layer {Layer}");
    }
}
