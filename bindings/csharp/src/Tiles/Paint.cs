using System;

namespace Quadrille
{
    /// <summary>The colors of the blocks over a vertex.</summary>
    public partial struct Paint
    {
        /// <summary>Makes one from its parts.</summary>
        public Paint(Rgba wall, Rgba roof) => (Wall, Roof) = (wall, roof);

        /// <summary>Replaces white in the tiles.</summary>
        public Rgba Wall { get; set; }

        /// <summary>Replaces magenta.</summary>
        public Rgba Roof { get; set; }

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"wall {Wall}, roof {Roof}");
    }
}
