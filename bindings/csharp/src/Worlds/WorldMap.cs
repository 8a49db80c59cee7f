using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>A value for each tile of a rectangle, and perhaps a height.</summary>
    public sealed unsafe partial class WorldMap : NativeObject
    {
        private static readonly Action<IntPtr> Free = world => qd_world_free((qd_world*)world);

        /// <summary>
        /// A map from a copy of your own tiles, row after row from the top, and of as many heights from 0 to 1, or
        /// none.
        /// </summary>
        public WorldMap(int width, int height, ReadOnlySpan<byte> tiles, ReadOnlySpan<float> heights = default)
            : base(Free)
        {
            (uint columns, uint rows) = (Natural(width, nameof(width)), Natural(height, nameof(height)));
            Same(tiles.Length, (long)width * height, nameof(tiles));
            if (!heights.IsEmpty) Same(heights.Length, tiles.Length, nameof(heights));
            qd_world* made;
            fixed (void* values = tiles, levels = heights)
                Own(qd_world_new(columns, rows, (byte*)values, (float*)levels, &made), made);
        }

        internal WorldMap(qd_world* made) : base(Free) => Own(made);

        /// <summary>Tiles across.</summary>
        public int Width { get { using var world = Read(); return (int)qd_world_width(world); } }

        /// <summary>Tiles down.</summary>
        public int Height { get { using var world = Read(); return (int)qd_world_height(world); } }

        /// <summary>A map whose tiles are each 0 or 1, evenly.</summary>
        public static WorldMap Random(ulong seed, int width, int height)
        {
            qd_world* made;
            QuadrilleException.Ensure(qd_world_random(
                seed, Natural(width, nameof(width)), Natural(height, nameof(height)), &made));
            return new WorldMap(made);
        }

        /// <summary>Writes 0 or 1, evenly, for each cell of a mesh.</summary>
        public static void RandomOn(ulong seed, Mesh mesh, Span<byte> tiles)
        {
            nuint count = Room(tiles.Length, NotNull(mesh, nameof(mesh)).CellCount, nameof(tiles));
            using var ground = mesh.Read();
            fixed (byte* output = tiles) QuadrilleException.Ensure(qd_world_random_on(seed, ground, output, count));
        }

        /// <summary>The tiles, row after row from the top.</summary>
        public Lease<byte> LeaseTiles()
        {
            using var world = Read();
            return new(this, qd_world_tiles(world), qd_world_width(world) * qd_world_height(world));
        }

        /// <summary>The height of each tile, from 0 to 1; empty if the map has none.</summary>
        public Lease<float> LeaseHeights()
        {
            using var world = Read();
            return new(this, qd_world_heights(world), qd_world_width(world) * qd_world_height(world));
        }

        private Use<qd_world> Read() => new(Handle, write: false);
    }
}
