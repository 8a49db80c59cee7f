#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Arrays;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>
    /// Writes a height for each of some absolute points. It gives a point the same height each time, may be called from
    /// several threads at once, and may not use the grid that calls it.
    /// </summary>
    public delegate void HeightSampler(ReadOnlySpan<DVec3> points, Span<float> heights);

    /// <summary>The sea and the look of a terrain. A new one holds the defaults.</summary>
    public sealed class TerrainOptions
    {
        internal qd_terrain_options Raw;

        /// <summary>The default options.</summary>
        public unsafe TerrainOptions()
        {
            fixed (qd_terrain_options* raw = &Raw) QuadrilleException.Ensure(qd_terrain_defaults(raw));
        }

        /// <summary>
        /// The height of the sea, or null for none. Until this is set, it stands at 0 in noise, and there is none on
        /// other terrain. Meshes and rays show its surface in place of the ground below, and to paths it is a wall.
        /// </summary>
        public float? SeaLevel
        {
            get => Raw.sea is QD_SEA_USUAL or QD_SEA_NONE ? null : Raw.sea_level;
            set => (Raw.sea, Raw.sea_level) = (value.HasValue ? QD_SEA_AT_LEVEL : QD_SEA_NONE, value ?? 0);
        }

        /// <summary>The distance over which UVs repeat: 1.</summary>
        public float TextureSize { get => Raw.texture_size; set => Raw.texture_size = value; }

        /// <summary>
        /// A color at each of some rising heights, with blends between them. Without any, noise has colors of its own.
        /// </summary>
        public (float Height, Rgba Color)[]? Colors { get; set; }
    }

    public unsafe partial class Grid
    {
        private static readonly qd_grid_with_heights_sample_delegate SampleEntry = CallSampler;

        private delegate int Lifter(qd_grid* grid, qd_terrain_options* options, qd_grid** made);

        internal Grid(qd_grid* made, SpatialObject parent, Callback? callback) : this(parent, callback) => Own(made);

        /// <summary>
        /// A grid with the same ids whose vertices are lifted by noise, with <paramref name="height"/> between its
        /// lowest and its highest ground. The shore begins at 0. Its meshes have normals, UVs and colors.
        /// </summary>
        public Grid WithNoise(ulong seed, float height, NoiseOptions? noise = null, TerrainOptions? options = null) =>
            Lift(options, Handle.Callback, (grid, raw, made) =>
            {
                qd_noise_options shape = NoiseOptions.RawOf(noise);
                return qd_grid_with_noise(grid, seed, &shape, height, raw, made);
            });

        /// <summary>
        /// The same with the heights of a function, which lie from <paramref name="least"/> to
        /// <paramref name="greatest"/>. Without one the ground is level, to be sculpted.
        /// </summary>
        public Grid WithHeights(
            HeightSampler? sampler = null, float least = 0, float greatest = 0, TerrainOptions? options = null)
        {
            Callback? callback = sampler == null ? Handle.Callback : new Callback(sampler, Handle.Callback);
            return Lift(options, callback, (grid, raw, made) => qd_grid_with_heights(
                grid, (uint)Axes, least, greatest, sampler == null ? null : SampleEntry, null,
                callback == null ? null : callback.Token, raw, made));
        }

        /// <summary>The height of the ground at a vertex. Under the sea it is that of the bed.</summary>
        public float VertexHeight(VertexId vertex)
        {
            VertexHeights(One(ref vertex), Into(out float height));
            return height;
        }

        /// <summary>Writes the height of the ground at each of <paramref name="vertices"/>.</summary>
        public void VertexHeights(ReadOnlySpan<VertexId> vertices, Span<float> heights)
        {
            nuint count = Room(heights.Length, vertices.Length, nameof(heights));
            using var grid = Read();
            fixed (void* input = vertices, output = heights)
                Ensure(qd_grid_vertex_heights(grid, (qd_vertex*)input, count, (float*)output));
        }

        [AOT.MonoPInvokeCallback(typeof(qd_grid_with_heights_sample_delegate))]
        private static int CallSampler(void* user, double* points, nuint count, float* heights)
        {
            Callback callback = Callback.Of(user);
            try
            {
                ((HeightSampler)callback.Target)(new(points, (int)count), new(heights, (int)count));
                return QD_OK;
            }
            catch (Exception failure)
            {
                return Thrown.Keep(failure);
            }
        }

        private Grid Lift(TerrainOptions? options, Callback? callback, Lifter lift)
        {
            qd_terrain_options raw = (options ?? new TerrainOptions()).Raw;
            (float Height, Rgba Color)[] stops = options?.Colors ?? Array.Empty<(float, Rgba)>();
            using var grid = Read();
            qd_grid* made;
            fixed (float* heights = Array.ConvertAll(stops, stop => stop.Height))
            fixed (Rgba* colors = Array.ConvertAll(stops, stop => stop.Color))
            {
                raw.color_heights = heights;
                raw.colors = (byte*)colors;
                raw.color_count = (nuint)stops.Length;
                Ensure(lift(grid, &raw, &made));
            }
            return new Grid(made, this, callback);
        }
    }
}
