using System;

namespace Quadrille
{
    /// <summary>
    /// The name of a tower in a <see cref="Placement"/>, which lasts until it is removed. The default is no tower.
    /// </summary>
    public readonly partial struct Tower
    {
        internal Tower(ulong bits) => Bits = bits;

        /// <summary>
        /// A small number for a side table. Towers are numbered from 0 as they are added, and a removed tower's number
        /// is used again. It is <see cref="Library.None"/> for no tower.
        /// </summary>
        public int Index => Bits == 0 ? Library.None : (int)Bits;

        internal ulong Bits { get; }

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"tower {Index}");
    }
}
