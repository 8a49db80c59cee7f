#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    // The generators by id. A cell gets the same value whatever is asked for with it, so there are no seams.
    public unsafe partial class Grid
    {
        /// <summary>Writes 0 or 1, evenly, for each of <paramref name="cells"/>.</summary>
        public void RandomTiles(ulong seed, ReadOnlySpan<CellId> cells, Span<byte> tiles) =>
            Generate(QD_GENERATOR_RANDOM, seed, default, default, cells, tiles);

        /// <summary>Writes a <see cref="NoiseTile"/> value for each of <paramref name="cells"/>.</summary>
        public void NoiseTiles(
            ulong seed, ReadOnlySpan<CellId> cells, Span<byte> tiles, NoiseOptions? options = null) =>
            Generate(QD_GENERATOR_NOISE, seed, NoiseOptions.RawOf(options), default, cells, tiles);

        /// <summary>Writes a <see cref="CaveTile"/> value for each of <paramref name="cells"/>.</summary>
        public void CaveTiles(
            ulong seed, ReadOnlySpan<CellId> cells, Span<byte> tiles, CavesOptions? options = null) =>
            Generate(QD_GENERATOR_CAVES, seed, default, CavesOptions.RawOf(options), cells, tiles);

        private void Generate(
            uint generator, ulong seed, qd_noise_options noise, qd_caves_options caves, ReadOnlySpan<CellId> cells,
            Span<byte> tiles)
        {
            nuint count = Room(tiles.Length, cells.Length, nameof(tiles));
            using var grid = Read();
            fixed (void* input = cells, output = tiles)
                Ensure(qd_grid_generate(grid, generator, seed, &noise, &caves, (qd_cell*)input, count, (byte*)output));
        }
    }
}
