using System;

namespace Quadrille
{
    /// <summary>Rows of indices, in two flat arrays.</summary>
    public sealed class Csr
    {
        internal Csr(int[] offsets, int[] items) => (Offsets, Items) = (offsets, items);

        /// <summary>Where each row starts in <see cref="Items"/>, and then where the last ends.</summary>
        public int[] Offsets { get; }

        /// <summary>All rows, one after another.</summary>
        public int[] Items { get; }

        /// <summary>The number of rows.</summary>
        public int Count => Offsets.Length - 1;

        /// <summary>One row.</summary>
        public ReadOnlySpan<int> this[int row] => Items.AsSpan(Offsets[row], Offsets[row + 1] - Offsets[row]);
    }
}
