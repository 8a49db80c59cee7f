#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    // Meshes to and from files.
    public sealed unsafe partial class Mesh
    {
        /// <summary>Reads a Wavefront OBJ file. An error names its line.</summary>
        public static Mesh Load(string path)
        {
            qd_mesh* made;
            fixed (byte* text = Utf8(path, nameof(path))) QuadrilleException.Ensure(qd_mesh_load(text, &made));
            return new Mesh(made, null);
        }

        /// <summary>Reads the bytes of a Wavefront OBJ file, such as an engine's asset.</summary>
        public static Mesh Read(ReadOnlySpan<byte> bytes)
        {
            qd_mesh* made;
            fixed (byte* input = bytes) QuadrilleException.Ensure(qd_mesh_read(input, (nuint)bytes.Length, &made));
            return new Mesh(made, null);
        }

        /// <summary>
        /// Writes a .png, .svg, .obj, .glb or .json file; a failure leaves the old file whole. A flat mesh is pictured
        /// from above, and any other shaded, from an angle.
        /// </summary>
        public void Save(string path, MeshStyle? style = null) => (style ?? new MeshStyle()).Lend(raw =>
        {
            using var mesh = Read();
            fixed (byte* text = Utf8(path, nameof(path))) Ensure(qd_mesh_save(mesh, raw, text));
        });

        /// <summary>The bytes that <see cref="Save"/> would write.</summary>
        public byte[] Encode(Format format, MeshStyle? style = null)
        {
            byte[] file = Array.Empty<byte>();
            (style ?? new MeshStyle()).Lend(raw =>
            {
                using var mesh = Read();
                qd_bytes* bytes;
                Ensure(qd_mesh_encode(mesh, raw, (uint)format, &bytes));
                file = Arrays.Take(bytes);
            });
            return file;
        }
    }
}
