using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>How near two towers may stand. Where they differ in size, their mean counts.</summary>
    public enum Spacing
    {
        /// <summary>A spot is illegal within half the size of a tower on both axes, so squares may overlap.</summary>
        Half = (int)QD_SPACING_HALF,
        /// <summary>Squares may neither overlap nor touch.</summary>
        Full = (int)QD_SPACING_FULL,
    }

    /// <summary>The rules of a <see cref="Placement"/>.</summary>
    public sealed class Rules
    {
        internal qd_placement_options Raw;

        /// <summary>The default rules for towers of a size.</summary>
        public unsafe Rules(double towerSize)
        {
            TowerSize = towerSize;
            fixed (qd_placement_options* raw = &Raw) QuadrilleException.Ensure(qd_placement_defaults(raw));
        }

        /// <summary>The side of the usual tower, for which checks are fastest.</summary>
        public double TowerSize { get; set; }

        /// <summary>How near two towers may stand: half.</summary>
        public Spacing Spacing { get => (Spacing)Raw.spacing; set => Raw.spacing = (uint)value; }

        /// <summary>
        /// Whether to measure to paths and bounds from a tower's whole square instead of its center: false.
        /// </summary>
        public bool WholeSquare { get => Raw.whole_square != 0; set => Raw.whole_square = Flag(value); }

        /// <summary>Two opposite corners of where towers may stand, border included: none.</summary>
        public (DVec3 Min, DVec3 Max)? Bounds { get; set; }
    }
}
