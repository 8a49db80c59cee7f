using System;

namespace Quadrille
{
    /// <summary>The lasting name of a vertex, fit for a save file.</summary>
    public partial struct VertexId
    {
        /// <summary>Makes one from its parts.</summary>
        public VertexId(Chunk chunk, int index) => (Chunk, Index) = (chunk, index);

        /// <summary>The chunk that it belongs to.</summary>
        public Chunk Chunk { get; set; }

        /// <summary>Its number within that chunk, or <see cref="Library.None"/>. It is no index into a mesh.</summary>
        public int Index { get; set; }

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({Chunk.Q}, {Chunk.R}, {Index})");
    }
}
