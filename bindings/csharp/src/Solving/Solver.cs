#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>
    /// Cells to fill with tiles, and what is asked of them. A place is a cell in a layer: <c>layer * cells + cell</c>.
    /// </summary>
    public sealed unsafe class Solver : NativeObject
    {
        /// <summary>The steps of repair for each place that a solver starts with.</summary>
        public const int UsualBudget = (int)QD_USUAL_REPAIR_BUDGET;

        private static readonly Action<IntPtr> Free = solver => qd_solver_free((qd_solver*)solver);

        /// <summary>Squares, row after row from the top. Where it wraps, opposite borders fit.</summary>
        public Solver(TileRules rules, int columns, int rows, bool wrapX = false, bool wrapY = false, int layers = 1)
            : base(Free)
        {
            using var source = NotNull(rules, nameof(rules)).Read();
            qd_solver* made;
            Own(qd_solver_rectangle(
                source, Natural(columns, nameof(columns)), Natural(rows, nameof(rows)), Flag(wrapX), Flag(wrapY),
                Natural(layers, nameof(layers)), &made), made);
        }

        /// <summary>
        /// Chunks of any grid, with the cells in the order of <see cref="Grid.Chunks"/>. With none it takes the chunk
        /// (0, 0), which is the whole of a grid that is a mesh.
        /// </summary>
        public Solver(TileRules rules, Grid grid, ReadOnlySpan<Chunk> chunks = default, int layers = 1)
            : base(Free, NotNull(grid, nameof(grid)).Handle.Callback)
        {
            using var source = NotNull(rules, nameof(rules)).Read();
            using var cells = grid.Read();
            if (chunks.IsEmpty) chunks = new[] { Chunk.Origin };
            qd_solver* made;
            fixed (Chunk* input = chunks)
                Own(qd_solver_new(
                    source, cells, (qd_chunk*)input, (nuint)chunks.Length, Natural(layers, nameof(layers)), &made), made);
        }

        /// <summary>The number of cells times the number of layers.</summary>
        public int PlaceCount { get { using var solver = Read(); return (int)qd_solver_place_count(solver); } }

        /// <summary>Puts one variant in a place.</summary>
        public void Pin(int place, int variant) => Allow(Arrays.One(ref place), Arrays.One(ref variant));

        /// <summary>Leaves some places only these variants, whatever was asked of them before.</summary>
        public void Allow(ReadOnlySpan<int> places, ReadOnlySpan<int> variants) => Wish(QD_WISH_ALLOW, places, variants);

        /// <summary>Keeps these variants from some places.</summary>
        public void Forbid(ReadOnlySpan<int> places, ReadOnlySpan<int> variants) =>
            Wish(QD_WISH_FORBID, places, variants);

        /// <summary>Forgets what was pinned, allowed or forbidden in some places.</summary>
        public void Release(ReadOnlySpan<int> places) => Wish(QD_WISH_RELEASE, places, default);

        /// <summary>Multiplies the weight of some variants by a factor for each place, in place of earlier ones.</summary>
        public void Weigh(ReadOnlySpan<int> variants, ReadOnlySpan<float> factors)
        {
            using var solver = Write();
            fixed (void* chosen = variants, input = factors)
                Ensure(qd_solver_weigh(
                    solver, (uint*)chosen, (nuint)variants.Length, (float*)input, (nuint)factors.Length));
        }

        /// <summary>Says what lies round the cells.</summary>
        public void SetBorder(Beyond beyond) => Border(0, beyond);

        /// <summary>Says what lies under the lowest layer.</summary>
        public void SetFloor(Beyond beyond) => Border(QD_SIDE_BELOW, beyond);

        /// <summary>Says what lies over the highest layer.</summary>
        public void SetCeiling(Beyond beyond) => Border(QD_SIDE_ABOVE, beyond);

        /// <summary>Asks that all the tiles' ways form one network.</summary>
        public void SetConnected(bool connected)
        {
            using var solver = Write();
            Ensure(qd_solver_set_connected(solver, Flag(connected)));
        }

        /// <summary>Sets the steps of repair for each place, after which it gives up.</summary>
        public void SetBudget(int steps)
        {
            using var solver = Write();
            Ensure(qd_solver_set_budget(solver, Natural(steps, nameof(steps))));
        }

        /// <summary>The variant in each place. If none are found it throws, and the message says why.</summary>
        public int[] Solve(ulong seed)
        {
            var variants = new int[PlaceCount];
            Solve(seed, variants, null);
            return variants;
        }

        /// <summary>Writes the variant in each place and gives null, or gives the reason why none were found.</summary>
        public Conflict? Solve(ulong seed, Span<int> variants)
        {
            qd_conflict* conflict;
            Solve(seed, variants, &conflict);
            return conflict is null ? null : new Conflict(conflict);
        }

        /// <summary>A sentence for each tile that can never be placed here, with its name and why.</summary>
        public string[] Check()
        {
            using var solver = Read();
            qd_bytes* lines;
            return TileRules.Text(qd_solver_check(solver, &lines), lines)
                .Split('\n', StringSplitOptions.RemoveEmptyEntries);
        }

        private void Solve(ulong seed, Span<int> variants, qd_conflict** conflict)
        {
            using var solver = Read();
            nuint count = Room(variants.Length, (long)qd_solver_place_count(solver), nameof(variants));
            fixed (int* output = variants) Ensure(qd_solver_solve(solver, seed, (uint*)output, count, conflict));
        }

        private void Wish(uint wish, ReadOnlySpan<int> places, ReadOnlySpan<int> variants)
        {
            using var solver = Write();
            fixed (int* input = places, chosen = variants)
                Ensure(qd_solver_wish(
                    solver, wish, (uint*)input, (nuint)places.Length, (uint*)chosen, (nuint)variants.Length));
        }

        private void Border(uint border, Beyond beyond)
        {
            using var solver = Write();
            fixed (byte* name = NotNull(beyond, nameof(beyond)).Name)
                Ensure(qd_solver_set_border(solver, border, beyond.Code, name));
        }

        private Use<qd_solver> Read() => new(Handle, write: false);

        private Use<qd_solver> Write() => new(Handle, write: true);
    }
}
