#nullable enable
using static Quadrille.Arguments;

namespace Quadrille
{
    /// <summary>What hides things besides the walls on cells and edges, which always do, at any height.</summary>
    public sealed unsafe class View
    {
        /// <summary>
        /// The height of the eye over the point or the cell that looks. With one, hills hide what lies behind them, and
        /// so does the curve of a planet.
        /// </summary>
        public double? Eye { get; set; }

        /// <summary>The height of what is looked for, if it is not the eye's. Sight is then not mutual.</summary>
        public double? Target { get; set; }

        /// <summary>Blocks that hide what lies behind them. They need an <see cref="Eye"/>.</summary>
        public Blocks? Blocks { get; set; }

        /// <summary>Whether the border of the grid and of its holes is a wall, as on a navigation mesh.</summary>
        public bool Border { get; set; }

        internal static qd_view Raw(View? view)
        {
            qd_view raw;
            QuadrilleException.Ensure(Native.qd_view_defaults(&raw));
            if (view == null) return raw;
            (raw.eye, raw.target, raw.border) = (view.Eye ?? raw.eye, view.Target ?? raw.target, Flag(view.Border));
            return raw;
        }

        internal static BlocksInUse ReadBlocks(View? view) => new(view?.Blocks);

        /// <summary>The use of blocks, or of none.</summary>
        internal readonly ref struct BlocksInUse
        {
            private readonly Use<qd_blocks> use;

            public BlocksInUse(Blocks? blocks) => use = blocks == null ? default : blocks.Read();

            public static implicit operator qd_blocks*(BlocksInUse blocks) => blocks.use;

            public void Dispose()
            {
                if ((qd_blocks*)use != null) use.Dispose();
            }
        }
    }
}
