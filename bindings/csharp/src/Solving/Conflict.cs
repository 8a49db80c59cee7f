#nullable enable
using System.Collections.Generic;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>The kind of a <see cref="Conflict"/>.</summary>
    public enum Trouble
    {
        /// <summary>No seed can give an answer.</summary>
        Impossible = (int)QD_TROUBLE_IMPOSSIBLE,
        /// <summary>Repairs used up the budget. Another seed may do better, or none.</summary>
        OutOfBudget = (int)QD_TROUBLE_OUT_OF_BUDGET,
        /// <summary>The budget was used up before all ways were joined.</summary>
        Disconnected = (int)QD_TROUBLE_DISCONNECTED,
    }

    /// <summary>Why no solution was found.</summary>
    public sealed unsafe class Conflict
    {
        private readonly string message;

        /// <summary>Copies a native one, and frees that.</summary>
        internal Conflict(qd_conflict* native)
        {
            try
            {
                int[] places = Places(native, pins: 0);
                (Trouble, Place, Pins) = ((Trouble)qd_conflict_trouble(native), places[0], Places(native, pins: 1));
                Neighbors = places[1..];
                qd_bytes* text;
                message = TileRules.Text(qd_conflict_message(native, &text), text);
            }
            finally
            {
                qd_conflict_free(native);
            }
        }

        /// <summary>Its kind.</summary>
        public Trouble Trouble { get; }

        /// <summary>The place that nothing fits, or where a way is cut off.</summary>
        public int Place { get; }

        /// <summary>The places beside it that rule its tiles out.</summary>
        public IReadOnlyList<int> Neighbors { get; }

        /// <summary>The places with pinned, allowed or forbidden tiles that led to it.</summary>
        public IReadOnlyList<int> Pins { get; }

        /// <summary>The conflict as a sentence.</summary>
        public override string ToString() => message;

        private static int[] Places(qd_conflict* native, uint pins)
        {
            nuint count;
            QuadrilleException.Ensure(qd_conflict_places(native, pins, null, 0, &count));
            var places = new int[count];
            fixed (int* output = places)
                QuadrilleException.Ensure(qd_conflict_places(native, pins, (uint*)output, count, &count));
            return places;
        }
    }
}
