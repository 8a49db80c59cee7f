using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    // World maps as files.
    public sealed unsafe partial class WorldMap
    {
        /// <summary>
        /// Writes a .png, .svg or .json file. In a picture each tile is <paramref name="scale"/> pixels square, in its
        /// color from <paramref name="palette"/>; JSON needs none.
        /// </summary>
        public void Save(string path, ReadOnlySpan<Rgba> palette = default, int scale = 1)
        {
            using var world = Read();
            fixed (void* text = Utf8(path, nameof(path)), colors = palette)
                Ensure(qd_world_save(
                    world, (byte*)text, (byte*)colors, (nuint)palette.Length, Natural(scale, nameof(scale))));
        }

        /// <summary>The bytes that <see cref="Save"/> would write.</summary>
        public byte[] Encode(Format format, ReadOnlySpan<Rgba> palette = default, int scale = 1)
        {
            using var world = Read();
            qd_bytes* bytes;
            fixed (Rgba* colors = palette)
                Ensure(qd_world_encode(
                    world, (uint)format, (byte*)colors, (nuint)palette.Length, Natural(scale, nameof(scale)), &bytes));
            return Arrays.Take(bytes);
        }

        /// <summary>Writes the heights as a 16-bit grayscale PNG, with a pixel for each tile.</summary>
        public void SaveHeightmap(string path)
        {
            using var world = Read();
            fixed (byte* text = Utf8(path, nameof(path))) Ensure(qd_world_save_heightmap(world, text));
        }

        /// <summary>The bytes that <see cref="SaveHeightmap"/> would write.</summary>
        public byte[] EncodeHeightmap()
        {
            using var world = Read();
            qd_bytes* bytes;
            Ensure(qd_world_encode_heightmap(world, &bytes));
            return Arrays.Take(bytes);
        }
    }
}
