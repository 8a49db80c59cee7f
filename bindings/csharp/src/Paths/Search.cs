#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>How to search. A new one holds the defaults; keep it, and a search makes no garbage.</summary>
    public sealed class Search
    {
        private static Search? usual;

        private qd_search raw;

        /// <summary>The default way to search.</summary>
        public unsafe Search()
        {
            fixed (qd_search* filled = &raw) QuadrilleException.Ensure(qd_search_defaults(filled));
        }

        /// <summary>
        /// The most cells to expand. 0, the default, is no limit on a path map and 250,000 on a grid.
        /// </summary>
        public int Budget { get => (int)raw.budget; set => raw.budget = Natural(value, nameof(Budget)); }

        /// <summary>
        /// If no path is found, whether to give the one to the searched cell nearest the goal: false.
        /// </summary>
        public bool Partial { get => raw.partial != 0; set => raw.partial = Flag(value); }

        /// <summary>
        /// Whether to use jump-point search with no budget, on squares of one cost with 8 neighbors and
        /// <see cref="Step.Distance"/>: true.
        /// </summary>
        public bool Jump { get => raw.jump != 0; set => raw.jump = Flag(value); }

        /// <summary>The share by which the path may cost more than the cheapest, where 0.1 is 10%: 0.</summary>
        public float Slack { get => raw.slack; set => raw.slack = value; }

        /// <summary>
        /// Whether to go on with the searcher's last search, if that was the same and ran out of its budget: false. So
        /// a long search can take a budget each frame. An edit that bears on it makes it start over.
        /// </summary>
        public bool Resume { get => raw.resume != 0; set => raw.resume = Flag(value); }

        internal static qd_search Raw(Search? search) => (search ?? (usual ??= new Search())).raw;
    }
}
