#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>
    /// Sets what each variant's weight is multiplied by in a cell; all start as 1. It gives the same until the cell is
    /// refreshed, may be called from several threads at once, and may not use the solver that calls it.
    /// </summary>
    public delegate void CellWeights(CellId cell, int layer, Span<float> factors);

    /// <summary>
    /// Tiles for every cell of any grid. They depend on the seed and on what is pinned now: not on the order of
    /// requests, the threads or earlier edits. Each edit gives the chunks that it may have changed. No answer goes
    /// against what was asked of a cell: reading one that is <see cref="Unmet"/> throws.
    /// </summary>
    public sealed unsafe class EndlessSolver : NativeObject
    {
        private const int MostChanged = 121;

        private static readonly Action<IntPtr> Free = solver => qd_endless_solver_free((qd_endless_solver*)solver);

        private static readonly qd_endless_solver_new_weights_delegate WeightsEntry = CallWeights;
        private static readonly qd_endless_solver_new_plain_delegate PlainEntry = CallPlain;

        /// <summary>
        /// It starts from the variants that <paramref name="plain"/> gives for a cell and a layer. Without that, it is
        /// refused unless each layer has a tile that fits itself on every side. The rules of a
        /// <see cref="CellWeights"/> hold for both functions.
        /// </summary>
        public EndlessSolver(
            TileRules rules, Grid grid, ulong seed, int layers = 1, Beyond? floor = null, Beyond? ceiling = null,
            CellWeights? weights = null, Func<CellId, int, int>? plain = null)
            : base(Free, Holding(weights, plain, NotNull(grid, nameof(grid)).Handle.Callback))
        {
            using var source = NotNull(rules, nameof(rules)).Read();
            using var cells = grid.Read();
            (Beyond under, Beyond over) = (floor ?? Beyond.Anything, ceiling ?? Beyond.Anything);
            void* user = Handle.Callback is Callback callback ? callback.Token : null;
            qd_endless_solver* made;
            fixed (byte* below = under.Name, above = over.Name)
                Own(qd_endless_solver_new(
                    source, cells, seed, Natural(layers, nameof(layers)), under.Code, below, over.Code, above,
                    weights is null ? null : WeightsEntry, plain is null ? null : PlainEntry, null, user, &made), made);
        }

        /// <summary>Both functions as the one delegate that a callback holds.</summary>
        private delegate (CellWeights? Weights, Func<CellId, int, int>? Plain) Functions();

        /// <summary>The variant in one cell.</summary>
        public int Variant(CellId cell, int layer = 0)
        {
            Variants(Arrays.One(ref cell), Arrays.Into(out int variant), layer);
            return variant;
        }

        /// <summary>Writes the variant of each cell. Chunks that are asked for together share their work.</summary>
        public void Variants(ReadOnlySpan<CellId> cells, Span<int> variants, int layer = 0)
        {
            using var solver = new Use<qd_endless_solver>(Handle, write: false);
            fixed (void* input = cells, output = variants)
                Ensure(qd_endless_solver_variants(
                    solver, (qd_cell*)input, Room(variants.Length, cells.Length, nameof(variants)),
                    Natural(layer, nameof(layer)), (uint*)output));
        }

        /// <summary>Asks for one variant in a cell.</summary>
        public Chunk[] Pin(CellId cell, int variant, int layer = 0) => Allow(cell, Arrays.One(ref variant), layer);

        /// <summary>Asks for one of these variants in a cell, whatever was asked of it before.</summary>
        public Chunk[] Allow(CellId cell, ReadOnlySpan<int> variants, int layer = 0) =>
            Wish(QD_WISH_ALLOW, cell, variants, layer);

        /// <summary>Asks for none of these variants in a cell.</summary>
        public Chunk[] Forbid(CellId cell, ReadOnlySpan<int> variants, int layer = 0) =>
            Wish(QD_WISH_FORBID, cell, variants, layer);

        /// <summary>Forgets what was asked of a cell.</summary>
        public Chunk[] Release(CellId cell, int layer = 0) => Wish(QD_WISH_RELEASE, cell, default, layer);

        /// <summary>Tells it that its functions now answer differently for a cell.</summary>
        public Chunk[] Refresh(CellId cell) => Wish(QD_WISH_REFRESH, cell, default, 0);

        /// <summary>
        /// The cells and layers that cannot have what was asked of them, since it fits nothing nearby. Reading one
        /// throws until it is released or has room.
        /// </summary>
        public (CellId Cell, int Layer)[] Unmet()
        {
            using var solver = new Use<qd_endless_solver>(Handle, write: false);
            nuint count;
            Ensure(qd_endless_solver_unmet(solver, null, null, 0, &count));
            if (count == 0) return Array.Empty<(CellId, int)>();
            var (cells, layers) = (new CellId[count], new int[count]);
            fixed (void* found = cells, numbers = layers)
                Ensure(qd_endless_solver_unmet(solver, (qd_cell*)found, (uint*)numbers, count, &count));
            var unmet = new (CellId, int)[cells.Length];
            for (int at = 0; at < unmet.Length; at++) unmet[at] = (cells[at], layers[at]);
            return unmet;
        }

        private static Callback? Holding(CellWeights? weights, Func<CellId, int, int>? plain, Callback? earlier) =>
            weights is null && plain is null ? earlier : new Callback(new Functions(() => (weights, plain)), earlier);

        [AOT.MonoPInvokeCallback(typeof(qd_endless_solver_new_weights_delegate))]
        private static int CallWeights(void* user, qd_cell* cell, uint layer, float* factors, nuint count)
        {
            Callback callback = Callback.Of(user);
            try
            {
                ((Functions)callback.Target)().Weights!(*(CellId*)cell, (int)layer, new Span<float>(factors, (int)count));
                return QD_OK;
            }
            catch (Exception failure)
            {
                return Thrown.Keep(failure);
            }
        }

        [AOT.MonoPInvokeCallback(typeof(qd_endless_solver_new_plain_delegate))]
        private static int CallPlain(void* user, qd_cell* cell, uint layer, uint* variant)
        {
            Callback callback = Callback.Of(user);
            try
            {
                *variant = (uint)((Functions)callback.Target)().Plain!(*(CellId*)cell, (int)layer);
                return QD_OK;
            }
            catch (Exception failure)
            {
                return Thrown.Keep(failure);
            }
        }

        private Chunk[] Wish(uint wish, CellId cell, ReadOnlySpan<int> variants, int layer)
        {
            using var solver = new Use<qd_endless_solver>(Handle, write: true);
            qd_chunk* changed = stackalloc qd_chunk[MostChanged];
            nuint count;
            fixed (int* chosen = variants)
                Ensure(qd_endless_solver_wish(
                    solver, wish, (qd_cell*)&cell, Natural(layer, nameof(layer)), (uint*)chosen,
                    (nuint)variants.Length, changed, MostChanged, &count));
            return new ReadOnlySpan<Chunk>(changed, Math.Min((int)count, MostChanged)).ToArray();
        }
    }
}
