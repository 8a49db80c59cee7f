#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>What to do to the ground within a circle.</summary>
    public enum Brush
    {
        /// <summary>Raises the middle by the amount, and the rest less. Below 0 it digs.</summary>
        Raise = (int)QD_BRUSH_RAISE,

        /// <summary>Brings all of it to the height that the amount gives.</summary>
        Level = (int)QD_BRUSH_LEVEL,

        /// <summary>Takes away its edits.</summary>
        Reset = (int)QD_BRUSH_RESET,
    }

    /// <summary>
    /// A grid and all that a player can change on it: heights, blocks, walls, costs and layers. It saves and loads them
    /// in one call, and undoes them in groups.
    /// </summary>
    /// <remarks>
    /// For threads, it counts as one object with its blocks, its map and its layers. The chunks that a change returns are
    /// sorted, and the next change overwrites them. Setting its axes sets those of its grid, its blocks and its map.
    /// </remarks>
    public sealed unsafe class GameWorld : SpatialObject
    {
        private static readonly Action<IntPtr> Free = world => qd_game_world_free((qd_game_world*)world);

        private Chunk[] redraw = Array.Empty<Chunk>();

        /// <summary>A world with no edits on a grid, with its terrain if it has one.</summary>
        public GameWorld(Grid grid, float layerHeight) : this(New(grid, layerHeight), grid, null) { }

        private GameWorld(qd_game_world* made, Grid? parent, Axes? axes) : base(Free, parent)
        {
            Own(made);
            Handle.Whole = new Handle(typeof(GameWorld), _ => { }, parent?.Handle.Callback);
            qd_grid* grid;
            qd_blocks* blocks;
            qd_infinite_map* map;
            Ensure(qd_game_world_parts(made, &grid, &blocks, &map));
            Grid = new Grid(grid, this, Handle.Callback);
            (Blocks, Map) = (new Blocks(blocks, this), new InfiniteMap(map, this));
            Axes = axes ?? Axes;
        }

        /// <summary>The grid, with its terrain as it is edited. It is disposed with the world.</summary>
        public Grid Grid { get; }

        /// <summary>The blocks. They are disposed with the world.</summary>
        public Blocks Blocks { get; }

        /// <summary>The walls and costs. They are disposed with the world.</summary>
        public InfiniteMap Map { get; }

        /// <summary>
        /// The world that was saved, in some axes or the default ones. Its layers come back as they are made again. A
        /// world on a mesh, on your own chunks or with a function for heights or for costs is refused, and needs
        /// <see cref="Restore"/>.
        /// </summary>
        public static GameWorld Read(ReadOnlySpan<byte> bytes, Axes? axes = null)
        {
            qd_game_world* made;
            fixed (byte* input = bytes)
                QuadrilleException.Ensure(qd_game_world_read(input, (nuint)bytes.Length, &made));
            return new GameWorld(made, null, axes);
        }

        /// <summary>As <see cref="Read(ReadOnlySpan{byte}, Axes?)"/>, from a file.</summary>
        public static GameWorld Load(string path, Axes? axes = null)
        {
            qd_game_world* made;
            fixed (byte* text = Utf8(path, nameof(path))) QuadrilleException.Ensure(qd_game_world_load(text, &made));
            return new GameWorld(made, null, axes);
        }

        /// <summary>Changes the ground within a circle, and gives the chunks whose ground and blocks to redraw.</summary>
        public ReadOnlySpan<Chunk> Sculpt(
            DVec3 center, double radius, Brush brush, float amount = 0, Chunk origin = default)
        {
            using var world = Write();
            qd_chunk* chunks;
            nuint count;
            Ensure(qd_game_world_sculpt(
                world, (uint)Axes, origin.Q, origin.R, (double*)&center, radius, (uint)brush, amount, &chunks, &count));
            return Keep(ref redraw, chunks, count);
        }

        /// <summary>As <see cref="Sculpt"/>, with a height for each of <paramref name="vertices"/>.</summary>
        public ReadOnlySpan<Chunk> SetHeights(ReadOnlySpan<VertexId> vertices, ReadOnlySpan<float> heights)
        {
            nuint given = Same(heights.Length, vertices.Length, nameof(heights)), count;
            using var world = Write();
            qd_chunk* chunks;
            fixed (void* at = vertices, input = heights)
                Ensure(qd_game_world_set_heights(world, (qd_vertex*)at, (float*)input, given, &chunks, &count));
            return Keep(ref redraw, chunks, count);
        }

        /// <summary>Ends the group of edits, which is one step to undo.</summary>
        public void Commit()
        {
            using var world = Write();
            Ensure(qd_game_world_commit(world));
        }

        /// <summary>Keeps only so many groups to undo: 1,000 at first. 0 forgets them all.</summary>
        public void SetUndoLimit(int groups)
        {
            using var world = Write();
            Ensure(qd_game_world_set_undo_limit(world, Natural(groups, nameof(groups))));
        }

        /// <summary>Ends the group of edits, and takes back the last, if there is one.</summary>
        /// <param name="changed">The chunks in which the ground, a block or a value changed.</param>
        public bool Undo(out ReadOnlySpan<Chunk> changed) => Travel(redo: false, out changed);

        /// <summary>Makes the edits that were last undone again, if there are any.</summary>
        /// <param name="changed">The chunks in which the ground, a block or a value changed.</param>
        public bool Redo(out ReadOnlySpan<Chunk> changed) => Travel(redo: true, out changed);

        /// <summary>The grid's recipe and all edits, as bytes that depend on no order of edits.</summary>
        public byte[] Encode()
        {
            using var world = Read();
            qd_bytes* bytes;
            Ensure(qd_game_world_encode(world, &bytes));
            return Take(bytes);
        }

        /// <summary>Writes those bytes to a file. Any old one stays whole until the new one is.</summary>
        public void Save(string path)
        {
            using var world = Read();
            fixed (byte* text = Utf8(path, nameof(path))) Ensure(qd_game_world_save(world, text));
        }

        /// <summary>
        /// Replaces all edits with those of a save of the same grid, and forgets the history. Redraw everything. If it
        /// throws, nothing has changed. If the saved map had a function for its costs, set that first.
        /// </summary>
        public void Restore(ReadOnlySpan<byte> bytes)
        {
            using var world = Write();
            fixed (byte* input = bytes) Ensure(qd_game_world_restore(world, input, (nuint)bytes.Length));
        }

        /// <summary>
        /// As <see cref="Restore"/>, for a world whose settings were changed on purpose: its hills, its functions and
        /// the size and shape of its cells may differ from the save's.
        /// </summary>
        /// <returns>False if its ids differ, and then nothing has changed.</returns>
        public bool CarryOver(ReadOnlySpan<byte> bytes)
        {
            using var world = Write();
            uint done;
            fixed (byte* input = bytes) Ensure(qd_game_world_carry_over(world, input, (nuint)bytes.Length, &done));
            return done != 0;
        }

        internal Use<qd_game_world> Write() => new(Handle, write: true);

        private protected override void SetAxes(Axes value)
        {
            base.SetAxes(value);
            Grid.Axes = Blocks.Axes = Map.Axes = value;
        }

        private protected override void DisposeParts()
        {
            Grid.Dispose();
            Blocks.Dispose();
            Map.Dispose();
        }

        private static qd_game_world* New(Grid grid, float layerHeight)
        {
            using var ground = NotNull(grid, nameof(grid)).Read();
            qd_game_world* made;
            Ensure(qd_game_world_new(ground, layerHeight, &made));
            return made;
        }

        private bool Travel(bool redo, out ReadOnlySpan<Chunk> changed)
        {
            using var world = Write();
            qd_chunk* chunks;
            nuint count;
            uint done;
            Ensure(qd_game_world_undo(world, Flag(redo), &done, &chunks, &count));
            changed = Keep(ref redraw, chunks, count);
            return done != 0;
        }

        private Use<qd_game_world> Read() => new(Handle, write: false);
    }
}
