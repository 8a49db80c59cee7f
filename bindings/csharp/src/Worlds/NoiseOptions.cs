#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>
    /// An ellipse that land sinks toward the rim of. It is measured in tiles, with Y growing down the map.
    /// </summary>
    public readonly struct Island
    {
        /// <summary>An island from its center and half its width and height.</summary>
        public Island(double x, double y, double radiusX, double radiusY) =>
            (X, Y, RadiusX, RadiusY) = (x, y, radiusX, radiusY);

        /// <summary>Its center, to the right of the origin.</summary>
        public double X { get; }

        /// <summary>Its center, down from the origin.</summary>
        public double Y { get; }

        /// <summary>Half its width.</summary>
        public double RadiusX { get; }

        /// <summary>Half its height.</summary>
        public double RadiusY { get; }

        /// <summary>The island that fills a map whose top left tile is (0, 0).</summary>
        public static Island Filling(int width, int height) =>
            new(width / 2.0, height / 2.0, (width - 1) / 2.0, (height - 1) / 2.0);
    }

    /// <summary>
    /// The options of a landscape. A new one holds the defaults. The shares hold over the endless map, before any
    /// island is cut out.
    /// </summary>
    public sealed class NoiseOptions
    {
        private static NoiseOptions? usual;

        internal qd_noise_options Raw;

        /// <summary>The default options.</summary>
        public unsafe NoiseOptions()
        {
            fixed (qd_noise_options* raw = &Raw) QuadrilleException.Ensure(qd_noise_defaults(raw));
        }

        /// <summary>About how wide the largest hills and lakes are, in tiles or in a mesh's units: 32.</summary>
        public float FeatureSize { get => Raw.feature_size; set => Raw.feature_size = value; }

        /// <summary>Layers of noise, from 1 to 16, each with features half as wide as the one before: 5.</summary>
        public int Octaves { get => (int)Raw.octaves; set => Raw.octaves = Natural(value, nameof(Octaves)); }

        /// <summary>The height of each layer against the one before, from 0 to 1: 0.5.</summary>
        public float Roughness { get => Raw.roughness; set => Raw.roughness = value; }

        /// <summary>The share of all tiles that are water: 0.4.</summary>
        public float Water { get => Raw.water; set => Raw.water = value; }

        /// <summary>The share of the dry tiles that are shore: 0.1.</summary>
        public float Shore { get => Raw.shore; set => Raw.shore = value; }

        /// <summary>The share of the dry tiles that are hills: 0.22.</summary>
        public float Hills { get => Raw.hills; set => Raw.hills = value; }

        /// <summary>The share of the dry tiles that are snow: 0.06.</summary>
        public float Snow { get => Raw.snow; set => Raw.snow = value; }

        /// <summary>The island to cut out: none.</summary>
        public Island? Island
        {
            get => Raw.island == 0
                ? null
                : new Island(Raw.island_x, Raw.island_y, Raw.island_radius_x, Raw.island_radius_y);
            set
            {
                Island island = value.GetValueOrDefault();
                Raw.island = Flag(value.HasValue);
                (Raw.island_x, Raw.island_y) = (island.X, island.Y);
                (Raw.island_radius_x, Raw.island_radius_y) = (island.RadiusX, island.RadiusY);
            }
        }

        internal static qd_noise_options RawOf(NoiseOptions? options) => (options ?? (usual ??= new())).Raw;
    }
}
