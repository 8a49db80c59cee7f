using System;
using System.Collections.Generic;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>A palette is an array of colors, from that of the tile value 0 up.</summary>
    public static unsafe class Palette
    {
        /// <summary>Blue water for 0 and green land for 1.</summary>
        public static Rgba[] WaterLand() => Preset(QD_PALETTE_WATER_LAND);

        /// <summary>Colors for the <see cref="NoiseTile"/> values.</summary>
        public static Rgba[] Landscape() => Preset(QD_PALETTE_LANDSCAPE);

        /// <summary>Colors for the <see cref="CaveTile"/> values.</summary>
        public static Rgba[] Caves() => Preset(QD_PALETTE_CAVES);

        /// <summary>
        /// Writes the color of each of <paramref name="tiles"/>. A value with no color is an error that names it.
        /// </summary>
        public static void Paint(ReadOnlySpan<Rgba> palette, ReadOnlySpan<byte> tiles, Span<Rgba> colors)
        {
            nuint count = Room(colors.Length, tiles.Length, nameof(colors));
            fixed (void* choices = palette, input = tiles, output = colors)
                QuadrilleException.Ensure(qd_palette_paint(
                    (byte*)choices, (nuint)palette.Length, (byte*)input, count, (byte*)output));
        }

        private static Rgba[] Preset(uint preset) => Arrays.List<Rgba>(colors =>
        {
            nuint count;
            fixed (Rgba* output = colors)
                QuadrilleException.Ensure(qd_palette_preset(preset, (byte*)output, (nuint)colors.Length, &count));
            return (int)count;
        });
    }
}
