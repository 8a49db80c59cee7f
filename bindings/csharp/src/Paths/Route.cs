using System;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>
    /// A line over the ground from one point to another. "No route" is an answer, not an error. The next route of the
    /// same searcher overwrites its points and links, so copy what you keep.
    /// </summary>
    public readonly struct Route
    {
        private readonly qd_route raw;
        private readonly DVec3[] points;
        private readonly int[] links;

        internal Route(qd_route raw, DVec3[] points, int[] links) =>
            (this.raw, this.points, this.links) = (raw, points, links);

        /// <summary>Whether there is a route.</summary>
        public bool Found => raw.point_count > 0;

        /// <summary>How the search ended.</summary>
        public Outcome Outcome => (Outcome)raw.outcome;

        /// <summary>Both ends, and each point where it turns or the ground bends.</summary>
        public ReadOnlySpan<DVec3> Points => new(points, 0, (int)raw.point_count);

        /// <summary>The numbers of the points from which a link leads to the next.</summary>
        public ReadOnlySpan<int> Links => new(links, 0, (int)raw.link_count);

        /// <summary>The length that is walked, which leaves out links; infinite if there is no route.</summary>
        public double Length => raw.length;

        /// <summary>The length in each cell times its cost, plus the costs of edges, slopes and links.</summary>
        public double Cost => raw.cost;

        /// <summary>How many crossings of edges the search tried, which is what a budget limits.</summary>
        public int Expanded => (int)raw.expanded;
    }
}
