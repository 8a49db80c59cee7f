using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>One of the numbers that a pair of cells has.</summary>
    public enum Between
    {
        /// <summary>
        /// 1 for a wall on the edge between two neighbors, and otherwise 0. It holds both ways. Nothing walks or sees
        /// through it, and no diagonal step passes its ends.
        /// </summary>
        Wall = (int)QD_BETWEEN_WALL,
        /// <summary>
        /// What crossing from the first cell to its neighbor adds to the step: 0 at first. Infinity bars it, which
        /// makes a one-way step of the way back.
        /// </summary>
        Cost = (int)QD_BETWEEN_COST,
        /// <summary>
        /// The whole cost of a link, such as a ladder or a portal, from the first cell to any other: 0 or more, or
        /// infinity for none.
        /// </summary>
        Link = (int)QD_BETWEEN_LINK,
    }

    /// <summary>Two cells of a grid: the ends of an edge, a link or a path to find.</summary>
    public struct CellPair
    {
        /// <summary>Makes one from its ends.</summary>
        public CellPair(CellId start, CellId goal) => (Start, Goal) = (start, goal);

        /// <summary>The first cell.</summary>
        public CellId Start { get; set; }

        /// <summary>The second cell.</summary>
        public CellId Goal { get; set; }
    }
}
