using System;
using System.Runtime.InteropServices;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>Blocks in layers, on any grid.</summary>
    /// <remarks>
    /// A change returns the cells whose tiles may change, once each and sorted, so that those of a chunk are together.
    /// The next change overwrites them.
    /// </remarks>
    public sealed unsafe partial class Blocks : SpatialObject
    {
        private static readonly Action<IntPtr> Free = blocks => qd_blocks_free((qd_blocks*)blocks);

        private LayeredCell[] redraw = Array.Empty<LayeredCell>();

        /// <summary>Room for blocks on a mesh as it is now, which may be changed or disposed afterward.</summary>
        public Blocks(Mesh mesh, float layerHeight) : base(Free, NotNull(mesh, nameof(mesh)))
        {
            using var ground = mesh.Read();
            Stand(mesh.AsGrid(), layerHeight);
        }

        /// <summary>
        /// Room for blocks on a grid. On the default organic grid, a height of 0.22 suits the built-in tiles.
        /// </summary>
        public Blocks(Grid grid, float layerHeight)
            : base(Free, NotNull(grid, nameof(grid)), grid.Handle.Callback) => Stand(grid, layerHeight);

        internal Blocks(qd_blocks* made, GameWorld world) : base(Free, world)
        {
            Handle.Whole = world.Handle.Whole;
            Own(made);
        }

        /// <summary>The height of each layer.</summary>
        public float LayerHeight { get { using var blocks = Read(); return qd_blocks_layer_height(blocks); } }

        /// <summary>Builds a house in a slot or clears it, and gives the cells to redraw.</summary>
        public ReadOnlySpan<LayeredCell> Set(Block slot, bool filled) => Set(One(ref slot), filled);

        /// <summary>Builds houses in slots or clears them, and gives the cells to redraw.</summary>
        public ReadOnlySpan<LayeredCell> Set(ReadOnlySpan<Block> slots, bool filled) =>
            Build(slots, filled ? BlockKind.House : BlockKind.Empty);

        /// <summary>Gives a slot a kind, and gives the cells to redraw.</summary>
        public ReadOnlySpan<LayeredCell> Build(Block slot, BlockKind kind) => Build(One(ref slot), kind);

        /// <summary>Gives slots a kind, and gives the cells to redraw.</summary>
        public ReadOnlySpan<LayeredCell> Build(ReadOnlySpan<Block> slots, BlockKind kind)
        {
            using var blocks = Write();
            qd_layered_cell* cells;
            nuint count;
            fixed (Block* input = slots)
                Ensure(qd_blocks_set(blocks, (qd_block*)input, (nuint)slots.Length, (uint)kind, &cells, &count));
            return Keep(ref redraw, cells, count);
        }

        /// <summary>Colors the blocks over a vertex, present and future, and gives the cells to redraw.</summary>
        public ReadOnlySpan<LayeredCell> Paint(VertexId vertex, Paint paint) => Paint(One(ref vertex), One(ref paint));

        /// <summary>
        /// Gives each of <paramref name="vertices"/> the matching one of <paramref name="paints"/>, and gives the cells
        /// to redraw.
        /// </summary>
        public ReadOnlySpan<LayeredCell> Paint(ReadOnlySpan<VertexId> vertices, ReadOnlySpan<Paint> paints)
        {
            nuint given = Same(paints.Length, vertices.Length, nameof(paints)), count;
            using var blocks = Write();
            qd_layered_cell* cells;
            fixed (void* at = vertices, input = paints)
                Ensure(qd_blocks_paint(blocks, (qd_vertex*)at, (qd_paint*)input, given, &cells, &count));
            return Keep(ref redraw, cells, count);
        }

        /// <summary>Whether a slot is filled, with any kind.</summary>
        public bool IsFilled(Block slot) => KindOf(slot) != BlockKind.Empty;

        /// <summary>What is in a slot.</summary>
        public BlockKind KindOf(Block slot)
        {
            GetKinds(One(ref slot), Into(out BlockKind kind));
            return kind;
        }

        /// <summary>The colors of the blocks over a vertex.</summary>
        public Paint PaintOf(VertexId vertex)
        {
            Get(stackalloc Block[] { new(vertex, 0) }, default, Into(out Paint paint));
            return paint;
        }

        /// <summary>
        /// Writes whether each of <paramref name="slots"/> is filled, and its colors. An empty span is left out.
        /// </summary>
        public void Get(ReadOnlySpan<Block> slots, Span<bool> filled, Span<Paint> paints = default)
        {
            if (!filled.IsEmpty) Room(filled.Length, slots.Length, nameof(filled));
            var kinds = MemoryMarshal.Cast<bool, BlockKind>(filled);
            GetKinds(slots, kinds, paints);
            for (int at = 0; at < slots.Length && !filled.IsEmpty; at++) filled[at] = kinds[at] != BlockKind.Empty;
        }

        /// <summary>As <see cref="Get"/>, with the kind of each slot.</summary>
        public void GetKinds(ReadOnlySpan<Block> slots, Span<BlockKind> kinds, Span<Paint> paints = default)
        {
            if (!kinds.IsEmpty) Room(kinds.Length, slots.Length, nameof(kinds));
            if (!paints.IsEmpty) Room(paints.Length, slots.Length, nameof(paints));
            using var blocks = Read();
            fixed (void* input = slots, states = kinds, colors = paints)
                Ensure(qd_blocks_get(blocks, (qd_block*)input, (nuint)slots.Length, (byte*)states, (qd_paint*)colors));
        }

        /// <summary>Every filled block, in rising order: what to save.</summary>
        public Block[] Filled() => List<Block>(slots =>
        {
            using var blocks = Read();
            nuint count;
            fixed (Block* output = slots)
                return (int)Answer(qd_blocks_filled(blocks, (qd_block*)output, (nuint)slots.Length, &count), count);
        });

        /// <summary>
        /// Grows an island town of at most <paramref name="layers"/> layers on the chunks within
        /// <paramref name="radius"/> of <paramref name="center"/>. On a mesh it covers the mesh, and those two are
        /// ignored.
        /// </summary>
        public void GrowTown(ulong seed, int layers, Chunk center = default, int radius = 1)
        {
            using var blocks = Write();
            Ensure(qd_blocks_grow_town(
                blocks, seed, Natural(layers, nameof(layers)), center.Q, center.R, Natural(radius, nameof(radius))));
        }

        /// <summary>
        /// Adds walls with gates, fields, roads and arches to the town on the same chunks. It changes no block that is
        /// there.
        /// </summary>
        public void FurnishTown(ulong seed, Chunk center = default, int radius = 1)
        {
            using var blocks = Write();
            Ensure(qd_blocks_furnish_town(blocks, seed, center.Q, center.R, Natural(radius, nameof(radius))));
        }

        /// <summary>The first block that a ray enters, or else where it comes down on the ground.</summary>
        public BlockHit Raycast(Ray ray, Chunk origin = default)
        {
            Raycast(One(ref ray), Into(out BlockHit hit), origin);
            return hit;
        }

        /// <summary>
        /// Writes what each of <paramref name="rays"/> meets. Points count from the center of the chunk
        /// <paramref name="origin"/>.
        /// </summary>
        public void Raycast(ReadOnlySpan<Ray> rays, Span<BlockHit> hits, Chunk origin = default)
        {
            nuint count = Room(hits.Length, rays.Length, nameof(hits));
            using var blocks = Read();
            fixed (void* input = rays, output = hits)
                Ensure(qd_blocks_raycast(
                    blocks, (uint)Axes, origin.Q, origin.R, (qd_ray*)input, count, (qd_block_hit*)output));
        }

        private void Stand(Grid grid, float layerHeight)
        {
            using var ground = grid.Read();
            qd_blocks* made;
            Own(qd_blocks_new(ground, layerHeight, &made), made);
        }

        internal Use<qd_blocks> Read() => new(Handle, write: false);

        private Use<qd_blocks> Write() => new(Handle, write: true);
    }
}
