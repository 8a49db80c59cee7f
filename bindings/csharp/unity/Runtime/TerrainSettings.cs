using System;
using UnityEngine;

namespace Quadrille
{
    /// <summary>The grids that the inspector offers. Scenes store their numbers.</summary>
    public enum GridKind { Organic, Planet, Square, Hex, Triangle, Voronoi, Cairo, Trihex, Rhombille, SnubSquare }

    /// <summary>What a <see cref="QuadrilleTerrain"/> makes its world from.</summary>
    [Serializable]
    public struct TerrainSettings
    {
        [Tooltip("A town needs quads: Organic, Planet, Square or Rhombille.")]
        public GridKind grid;

        [Tooltip("The same seed gives the same cells and hills.")]
        public int seed;

        [Tooltip("About how wide a cell is.")]
        public float cellSize;

        [Tooltip("A planet has 10 x frequency x frequency + 2 chunks.")]
        public int planetFrequency;

        [Tooltip("From the lowest ground to the highest. With 0 it is level, and can still be sculpted.")]
        public float height;

        [Tooltip("About how wide the largest hills and lakes are.")]
        public float featureSize;

        [Tooltip("The share of the ground that lies under the sea."), Range(0, 1)]
        public float water;

        [Tooltip("How high a town's blocks are.")]
        public float layerHeight;

        /// <summary>Organic hills with cells about 1 across.</summary>
        public static TerrainSettings Default => new()
        {
            seed = 7,
            cellSize = 1,
            planetFrequency = 4,
            height = 12,
            featureSize = 40,
            water = 0.2f,
            layerHeight = 0.9f,
        };

        /// <summary>A world with no edits, in Unity's axes.</summary>
        /// <exception cref="QuadrilleException">A setting is out of range.</exception>
        public readonly GameWorld NewWorld()
        {
            using Grid flat = NewGrid();
            flat.Axes = Axes.Unity;
            using Grid ground = height == 0
                ? flat.WithHeights()
                : flat.WithNoise((ulong)seed, height, new NoiseOptions { FeatureSize = featureSize, Water = water });
            return new GameWorld(ground, layerHeight);
        }

        private readonly Grid NewGrid()
        {
            // The organic grid cuts each triangle's edge in two, and its cells come out a little narrower still.
            var organic = new OrganicOptions { Edge = 2.25f * cellSize };
            return grid switch
            {
                GridKind.Planet => new Planet((ulong)seed, planetFrequency, organic),
                GridKind.Square => Grid.Endless(Tiling.Square, cellSize),
                GridKind.Hex => Grid.Endless(Tiling.PointyHex, cellSize),
                GridKind.Triangle => Grid.Endless(Tiling.Triangle, cellSize),
                GridKind.Voronoi => new VoronoiGrid((ulong)seed, new VoronoiOptions { Spacing = cellSize }),
                GridKind.Cairo => Grid.Endless(Pattern.Cairo, cellSize),
                GridKind.Trihex => Grid.Endless(Pattern.Trihex, cellSize),
                GridKind.Rhombille => Grid.Endless(Pattern.Rhombille, cellSize),
                GridKind.SnubSquare => Grid.Endless(Pattern.SnubSquare, cellSize),
                _ => new OrganicGrid((ulong)seed, organic),
            };
        }
    }
}
