using System.Runtime.InteropServices;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>Why a spot is illegal. A tower comes before a path, and that before bounds.</summary>
    public enum Reason
    {
        /// <summary>It is not: a tower may stand here.</summary>
        Legal = (int)QD_VERDICT_LEGAL,
        /// <summary>A tower is too near.</summary>
        Tower = (int)QD_VERDICT_TOWER,
        /// <summary>A path is too near.</summary>
        Path = (int)QD_VERDICT_PATH,
        /// <summary>The spot is outside the bounds.</summary>
        Bounds = (int)QD_VERDICT_BOUNDS,
    }

    /// <summary>Whether a spot is legal, and if not, why.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Verdict
    {
        /// <summary>Whether a tower may stand here.</summary>
        public bool IsLegal => Reason == Reason.Legal;

        /// <summary>What is in the way.</summary>
        public Reason Reason { get; }

        /// <summary>The number of the path in the way, or <see cref="Library.None"/>.</summary>
        public int Path { get; }

        /// <summary>
        /// The point of that path where the segment in the way starts, or <see cref="Library.None"/>.
        /// </summary>
        public int Segment { get; }

        private readonly uint towerIndex;

        /// <summary>The tower in the way, or the default.</summary>
        public Tower Tower { get; }
    }
}
