#nullable enable
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>What lies past a border of a <see cref="Solver"/>'s cells.</summary>
    public sealed class Beyond
    {
        private Beyond(uint code, byte[]? name) => (Code, Name) = (code, name);

        /// <summary>Nothing is asked of the tiles there, but that no piece is cut.</summary>
        public static Beyond Anything { get; } = new(QD_BEYOND_ANYTHING, null);

        internal uint Code { get; }

        internal byte[]? Name { get; }

        /// <summary>Sides with this label.</summary>
        public static Beyond Label(string label) => new(QD_BEYOND_LABEL, Utf8(label, nameof(label)));

        /// <summary>This tile, in whichever turn fits.</summary>
        public static Beyond Tile(string name) => new(QD_BEYOND_TILE, Utf8(name, nameof(name)));
    }
}
