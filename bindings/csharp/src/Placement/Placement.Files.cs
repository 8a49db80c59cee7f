using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    // Scenes, and pictures of them.
    public sealed unsafe partial class Placement
    {
        /// <summary>
        /// Reads a scene's JSON file, which is in the core's axes. Its towers are then listed in the order of the file.
        /// </summary>
        public static Placement Load(string path)
        {
            qd_placement* made;
            fixed (byte* text = Utf8(path, nameof(path))) QuadrilleException.Ensure(qd_placement_load(text, &made));
            return new Placement(made);
        }

        /// <summary>As <see cref="Load"/>, from the bytes of the file.</summary>
        public static Placement Read(ReadOnlySpan<byte> bytes)
        {
            qd_placement* made;
            fixed (byte* input = bytes) QuadrilleException.Ensure(qd_placement_read(input, (nuint)bytes.Length, &made));
            return new Placement(made);
        }

        /// <summary>
        /// Draws the paths, the towers, the illegal area, and each of <paramref name="spots"/> in green or red, to a
        /// .png or .svg file.
        /// </summary>
        public void SavePicture(string path, ReadOnlySpan<DVec3> spots = default)
        {
            using var placement = Read();
            fixed (void* text = Utf8(path, nameof(path)), input = spots)
                Ensure(qd_placement_save_picture(
                    placement, (uint)Axes, (double*)input, (nuint)spots.Length, (byte*)text));
        }

        /// <summary>The bytes that <see cref="SavePicture"/> would write.</summary>
        public byte[] EncodePicture(Format format, ReadOnlySpan<DVec3> spots = default)
        {
            using var placement = Read();
            qd_bytes* bytes;
            fixed (DVec3* input = spots)
                Ensure(qd_placement_encode_picture(
                    placement, (uint)Axes, (double*)input, (nuint)spots.Length, (uint)format, &bytes));
            return Arrays.Take(bytes);
        }
    }
}
