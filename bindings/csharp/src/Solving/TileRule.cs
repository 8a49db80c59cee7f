#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>The ways in which a tile may be laid.</summary>
    public enum Moves
    {
        /// <summary>Turned and mirrored.</summary>
        All = (int)QD_MOVES_ALL,
        /// <summary>Turned, but never mirrored.</summary>
        Turns = (int)QD_MOVES_TURNS,
        /// <summary>Only as it is.</summary>
        None = (int)QD_MOVES_NONE,
    }

    /// <summary>
    /// A tile for a <see cref="RuleBook"/>. Its sides count counter-clockwise: on a square they are bottom, right, top
    /// and left.
    /// </summary>
    public sealed unsafe class TileRule
    {
        /// <summary>In place of a side's number: the bottom, toward the layer below.</summary>
        public const int Below = (int)QD_SIDE_BELOW;

        /// <summary>In place of a side's number: the top, toward the layer above.</summary>
        public const int Above = (int)QD_SIDE_ABOVE;

        /// <summary>A tile with <paramref name="labels"/>, or else one that meets by its mesh or by pairs.</summary>
        public TileRule(string name, string? labels = null)
        {
            qd_rule_options usual;
            QuadrilleException.Ensure(qd_rule_defaults(&usual));
            (Name, Labels, Sides, Weight) = (name, labels, (int)usual.sides, usual.weight);
        }

        /// <summary>Its name.</summary>
        public string Name { get; set; }

        /// <summary>
        /// A label for each side, with spaces between. Equal labels meet, but one that ends in <c>&gt;</c> meets that
        /// with <c>&lt;</c>.
        /// </summary>
        public string? Labels { get; set; }

        /// <summary>
        /// Without labels, sides meet where they have the same vertices in this mesh. In the core's axes it is modeled
        /// from height 0 to 1 on a regular polygon whose side 0 runs from (0, 0) to (1, 0).
        /// </summary>
        public Mesh? Mesh { get; set; }

        /// <summary>The number of its sides, unless it has labels.</summary>
        public int Sides { get; set; }

        /// <summary>How often each variant is picked. With 0 it stands only where it is pinned.</summary>
        public float Weight { get; set; }

        /// <summary>Whether it may be turned and mirrored.</summary>
        public Moves Moves { get; set; }

        /// <summary>
        /// The fewest steps of a turn that leave it as it was, or 0 for a whole turn; and the side that a mirror which
        /// does so swaps with side 0. Without it, its symmetry is that of its labels, vertices and ways.
        /// </summary>
        public (int Period, int? Mirror)? Symmetry { get; set; }

        /// <summary>The label of its bottom. Two that end in <c>^</c> meet only where turned alike.</summary>
        public string? Bottom { get; set; }

        /// <summary>The label of its top.</summary>
        public string? Top { get; set; }

        /// <summary>For each way through it, the sides that the way joins.</summary>
        public int[][] Ways { get; set; } = Array.Empty<int[]>();

        internal qd_rule_options Options() => new()
        {
            sides = Natural(Sides, nameof(Sides)),
            weight = Weight,
            moves = (uint)Moves,
            period = Symmetry?.Period is int period ? Natural(period, nameof(Symmetry)) : QD_NONE,
            mirror = Symmetry?.Mirror is int mirror ? Natural(mirror, nameof(Symmetry)) : QD_NONE,
        };

        internal uint[] WayBits() => Array.ConvertAll(NotNull(Ways, nameof(Ways)), way =>
        {
            uint bits = 0;
            foreach (int side in NotNull(way, nameof(Ways))) bits |= 1u << Index(side, Above + 1, nameof(Ways));
            return bits;
        });
    }
}
