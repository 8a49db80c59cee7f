using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>For every cell, the cost of reaching the nearest goal and the cell to step to next.</summary>
    public sealed unsafe class FlowField : NativeObject
    {
        private static readonly Action<IntPtr> Free = field => qd_flow_field_free((qd_flow_field*)field);

        /// <summary>
        /// The field that leads to the nearest of <paramref name="goals"/>. A goal on a wall counts once it is opened.
        /// </summary>
        public FlowField(PathMap map, ReadOnlySpan<int> goals) : base(Free)
        {
            using var source = NotNull(map, nameof(map)).Read();
            qd_flow_field* made;
            fixed (int* input = goals) Own(qd_flow_field_new(source, (uint*)input, (nuint)goals.Length, &made), made);
        }

        /// <summary>The number of cells.</summary>
        public int CellCount { get { using var flow = Read(); return (int)qd_flow_field_cell_count(flow); } }

        /// <summary>Makes the field anew for other goals, in the same buffers.</summary>
        public void SetGoals(PathMap map, ReadOnlySpan<int> goals)
        {
            using var flow = Write();
            using var source = NotNull(map, nameof(map)).Read();
            fixed (int* input = goals) Ensure(qd_flow_field_set_goals(flow, source, (uint*)input, (nuint)goals.Length));
        }

        /// <summary>
        /// Catches up with every change of the map since the field was made or updated, and repairs only the cells that
        /// they affect.
        /// </summary>
        public void Update(PathMap map)
        {
            using var flow = Write();
            using var source = NotNull(map, nameof(map)).Read();
            Ensure(qd_flow_field_update(flow, source));
        }

        /// <summary>The cost of a cell's cheapest path to a goal, or infinity.</summary>
        public double Distance(int cell)
        {
            using var flow = Read();
            return qd_flow_field_distances(flow)[Index(cell, qd_flow_field_cell_count(flow), nameof(cell))];
        }

        /// <summary>
        /// The next cell on that path: itself at a goal, and <see cref="Library.None"/> if it has no path.
        /// </summary>
        public int Next(int cell)
        {
            using var flow = Read();
            return (int)qd_flow_field_next(flow)[Index(cell, qd_flow_field_cell_count(flow), nameof(cell))];
        }

        /// <summary>The <see cref="Distance"/> of each cell.</summary>
        public Lease<double> LeaseDistances()
        {
            using var flow = Read();
            return new(this, qd_flow_field_distances(flow), qd_flow_field_cell_count(flow));
        }

        /// <summary>The <see cref="Next"/> of each cell.</summary>
        public Lease<int> LeaseNext()
        {
            using var flow = Read();
            return new(this, qd_flow_field_next(flow), qd_flow_field_cell_count(flow));
        }

        private Use<qd_flow_field> Read() => new(Handle, write: false);

        private Use<qd_flow_field> Write() => new(Handle, write: true);
    }
}
