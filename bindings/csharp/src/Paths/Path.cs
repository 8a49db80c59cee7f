using System;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>How a search ended.</summary>
    public enum Outcome
    {
        /// <summary>It found a cheapest path, or one within the slack.</summary>
        Found = (int)QD_OUTCOME_FOUND,
        /// <summary>There is no path.</summary>
        Unreachable = (int)QD_OUTCOME_UNREACHABLE,
        /// <summary>It reached its budget before it knew.</summary>
        OutOfBudget = (int)QD_OUTCOME_OUT_OF_BUDGET,
    }

    /// <summary>The answer to a search. "No path" is an answer, not an error.</summary>
    /// <typeparam name="TCell">An index on a <see cref="PathMap"/>, or a <see cref="CellId"/> on a grid.</typeparam>
    public readonly struct Path<TCell>
    {
        private readonly qd_path raw;
        private readonly TCell[] buffer;
        private readonly int start;

        internal Path(qd_path raw, TCell[] buffer, int start) =>
            (this.raw, this.buffer, this.start) = (raw, buffer, start);

        /// <summary>Whether this is a whole path.</summary>
        public bool Found => Outcome == Outcome.Found && raw.cell_count > 0;

        /// <summary>How the search ended.</summary>
        public Outcome Outcome => (Outcome)raw.outcome;

        /// <summary>Whether this is the partial path of a search that found no whole one.</summary>
        public bool IsPartial => raw.partial != 0;

        /// <summary>The cost of going through its cells; infinite if it has none.</summary>
        public double Cost => raw.cost;

        /// <summary>How many cells the search expanded, which is what a budget limits.</summary>
        public int Expanded => (int)raw.expanded;

        /// <summary>
        /// Its cells, both ends included. The next search of the same searcher or batch overwrites them, so copy what
        /// you keep.
        /// </summary>
        public ReadOnlySpan<TCell> Cells => new(buffer, start, (int)raw.cell_count);
    }
}
