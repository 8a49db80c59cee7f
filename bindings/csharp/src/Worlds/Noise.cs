#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>The values of the tiles of a landscape.</summary>
    public static class NoiseTile
    {
        /// <summary>Water.</summary>
        public const byte Water = (byte)QD_NOISE_WATER;

        /// <summary>Just above the water.</summary>
        public const byte Shore = (byte)QD_NOISE_SHORE;

        /// <summary>The plains.</summary>
        public const byte Land = (byte)QD_NOISE_LAND;

        /// <summary>High ground.</summary>
        public const byte Hills = (byte)QD_NOISE_HILLS;

        /// <summary>The peaks.</summary>
        public const byte Snow = (byte)QD_NOISE_SNOW;
    }

    /// <summary>
    /// An endless landscape: a height from 0 to 1 and a <see cref="NoiseTile"/> value under every point.
    /// </summary>
    public sealed unsafe class Noise : SpatialObject
    {
        private static readonly Action<IntPtr> Free = noise => qd_noise_free((qd_noise*)noise);

        /// <summary>The landscape of a seed.</summary>
        public Noise(ulong seed, NoiseOptions? options = null) : base(Free, null)
        {
            qd_noise_options raw = NoiseOptions.RawOf(options);
            qd_noise* made;
            Own(qd_noise_new(seed, &raw, &made), made);
        }

        private Noise(Noise parent, qd_noise* made) : base(Free, parent) => Own(made);

        /// <summary>
        /// A landscape of the same kind that repeats with no seam, after a grid's <see cref="Grid.Period"/> or the size
        /// of a map. Along an axis given as 0 it does not repeat.
        /// </summary>
        public Noise Wrapped(double periodX, double periodY = 0)
        {
            using var noise = Read();
            qd_noise* made;
            Ensure(qd_noise_wrapped(noise, periodX, periodY, &made));
            return new Noise(this, made);
        }

        /// <summary>The heights at which each kind of dry tile begins.</summary>
        public (float Shore, float Land, float Hills, float Snow) Thresholds()
        {
            using var noise = Read();
            float* heights = stackalloc float[4];
            Ensure(qd_noise_thresholds(noise, heights));
            return (heights[0], heights[1], heights[2], heights[3]);
        }

        /// <summary>
        /// The part of the endless map whose top left tile is (<paramref name="x"/>, <paramref name="y"/>), with
        /// heights. Neighboring windows agree.
        /// </summary>
        public WorldMap Window(long x, long y, int width, int height)
        {
            using var noise = Read();
            qd_world* made;
            Ensure(qd_noise_window(noise, x, y, Natural(width, nameof(width)), Natural(height, nameof(height)), &made));
            return new WorldMap(made);
        }

        /// <summary>The height under a point.</summary>
        public float HeightAt(DVec3 point)
        {
            using var noise = Read();
            float height;
            return Answer(qd_noise_sample(noise, (uint)Axes, &point.X, 1, &height, null), height);
        }

        /// <summary>The height and the tile under a point.</summary>
        public (float Height, byte Tile) Sample(DVec3 point)
        {
            Sample(One(ref point), Into(out float height), Into(out byte tile));
            return (height, tile);
        }

        /// <summary>
        /// Writes the landscape under each of <paramref name="points"/>. One of the two outputs may be empty.
        /// </summary>
        public void Sample(ReadOnlySpan<DVec3> points, Span<float> heights, Span<byte> tiles = default)
        {
            nuint count = RoomInEither(heights, tiles, points.Length);
            using var noise = Read();
            fixed (void* input = points, levels = heights, values = tiles)
                Ensure(qd_noise_sample(noise, (uint)Axes, (double*)input, count, (float*)levels, (byte*)values));
        }

        /// <summary>
        /// Writes the landscape under the center of each cell of a mesh, which lies at <paramref name="origin"/>, or
        /// else where its grid has it, so that chunks show one landscape. One of the two outputs may be empty.
        /// </summary>
        public void SampleCells(Mesh mesh, Span<float> heights, Span<byte> tiles = default, DVec3? origin = null) =>
            Sample(mesh, QD_SAMPLE_CELLS, NotNull(mesh, nameof(mesh)).CellCount, heights, tiles, origin);

        /// <summary>As <see cref="SampleCells"/>, under each vertex.</summary>
        public void SampleVertices(Mesh mesh, Span<float> heights, Span<byte> tiles = default,
            DVec3? origin = null) =>
            Sample(mesh, QD_SAMPLE_VERTICES, NotNull(mesh, nameof(mesh)).VertexCount, heights, tiles, origin);

        private static nuint RoomInEither(Span<float> heights, Span<byte> tiles, int count)
        {
            if (!heights.IsEmpty || tiles.IsEmpty) Room(heights.Length, count, nameof(heights));
            if (!tiles.IsEmpty) Room(tiles.Length, count, nameof(tiles));
            return (nuint)count;
        }

        private void Sample(Mesh mesh, uint at, int needed, Span<float> heights, Span<byte> tiles, DVec3? origin)
        {
            nuint count = RoomInEither(heights, tiles, needed);
            using var noise = Read();
            using var ground = mesh.Read();
            DVec3 place = origin.GetValueOrDefault();
            fixed (void* levels = heights, values = tiles)
                Ensure(qd_noise_sample_mesh(
                    noise, ground, at, (uint)Axes, origin == null ? null : &place.X, count, (float*)levels,
                    (byte*)values));
        }

        private Use<qd_noise> Read() => new(Handle, write: false);
    }
}
