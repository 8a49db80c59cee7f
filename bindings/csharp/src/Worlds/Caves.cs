#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>The values of the tiles of caves.</summary>
    public static class CaveTile
    {
        /// <summary>It can be walked on.</summary>
        public const byte Open = (byte)QD_CAVES_OPEN;

        /// <summary>It is solid.</summary>
        public const byte Rock = (byte)QD_CAVES_ROCK;
    }

    /// <summary>The options of caves. A new one holds the defaults.</summary>
    public sealed class CavesOptions
    {
        private static CavesOptions? usual;

        internal qd_caves_options Raw;

        /// <summary>The default options.</summary>
        public unsafe CavesOptions()
        {
            fixed (qd_caves_options* raw = &Raw) QuadrilleException.Ensure(qd_caves_defaults(raw));
        }

        /// <summary>The share of tiles that start as rock: 0.47.</summary>
        public float Rock { get => Raw.rock; set => Raw.rock = value; }

        /// <summary>Steps of smoothing, at most 100: 5.</summary>
        public int Steps { get => (int)Raw.steps; set => Raw.steps = Natural(value, nameof(Steps)); }

        /// <summary>Whether to dig tunnels until all open tiles are connected through shared edges: false.</summary>
        public bool Connected { get => Raw.connected != 0; set => Raw.connected = Flag(value); }

        internal static qd_caves_options RawOf(CavesOptions? options) => (options ?? (usual ??= new())).Raw;
    }

    public sealed unsafe partial class WorldMap
    {
        /// <summary>A map of caves, with a <see cref="CaveTile"/> value for each tile.</summary>
        public static WorldMap Caves(ulong seed, int width, int height, CavesOptions? options = null)
        {
            qd_caves_options raw = CavesOptions.RawOf(options);
            qd_world* made;
            QuadrilleException.Ensure(qd_world_caves(
                seed, &raw, Natural(width, nameof(width)), Natural(height, nameof(height)), &made));
            return new WorldMap(made);
        }

        /// <summary>Makes caves on any mesh, and writes a <see cref="CaveTile"/> value for each cell.</summary>
        public static void CavesOn(ulong seed, Mesh mesh, Span<byte> tiles, CavesOptions? options = null)
        {
            qd_caves_options raw = CavesOptions.RawOf(options);
            nuint count = Room(tiles.Length, NotNull(mesh, nameof(mesh)).CellCount, nameof(tiles));
            using var ground = mesh.Read();
            fixed (byte* output = tiles)
                QuadrilleException.Ensure(qd_world_caves_on(seed, &raw, ground, output, count));
        }

        /// <summary>
        /// The map that at most 100 <paramref name="steps"/> of the cave rule turn this into. Every value but 0 counts
        /// as rock.
        /// </summary>
        public WorldMap StepCaves(int steps = 1)
        {
            using var world = Read();
            qd_world* made;
            Ensure(qd_world_step_caves(world, Natural(steps, nameof(steps)), &made));
            return new WorldMap(made);
        }
    }
}
