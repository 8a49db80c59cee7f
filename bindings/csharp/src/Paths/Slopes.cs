using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>
    /// A limit and a cost for slopes. A step's slope is its rise over its run, between the centers of its cells: 1 is
    /// 45 degrees. A new one holds the defaults, with which any slope is free.
    /// </summary>
    public sealed class Slopes
    {
        private qd_slopes raw;

        /// <summary>The defaults.</summary>
        public unsafe Slopes()
        {
            fixed (qd_slopes* filled = &raw) QuadrilleException.Ensure(qd_slopes_defaults(filled));
        }

        /// <summary>The steepest step up: infinity.</summary>
        public float MaxUp { get => raw.max_up; set => raw.max_up = value; }

        /// <summary>The steepest step down: infinity.</summary>
        public float MaxDown { get => raw.max_down; set => raw.max_down = value; }

        /// <summary>What each unit of height that a step climbs adds to its cost: 0.</summary>
        public float UpCost { get => raw.up_cost; set => raw.up_cost = value; }

        /// <summary>What each unit of height that it descends adds: 0.</summary>
        public float DownCost { get => raw.down_cost; set => raw.down_cost = value; }

        internal qd_slopes Raw => raw;
    }
}
