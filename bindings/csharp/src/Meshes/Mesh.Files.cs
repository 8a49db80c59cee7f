#nullable enable
using System;
using System.Text;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    // Meshes to and from files.
    public sealed unsafe partial class Mesh
    {
        /// <summary>
        /// Reads an OBJ, .glb or .gltf file that has Y up, with the materials and textures that lie in its folder.
        /// </summary>
        public static Mesh Load(string path)
        {
            qd_mesh* made;
            fixed (byte* text = Utf8(path, nameof(path))) QuadrilleException.Ensure(qd_mesh_load(text, &made));
            return new Mesh(made, null);
        }

        /// <summary>Reads the bytes of an OBJ, .glb or .gltf file, such as an engine's asset.</summary>
        public static Mesh Read(ReadOnlySpan<byte> bytes)
        {
            qd_mesh* made;
            fixed (byte* input = bytes) QuadrilleException.Ensure(qd_mesh_read(input, (nuint)bytes.Length, &made));
            return new Mesh(made, null);
        }

        /// <summary>Reads a file, and gives a phrase for each kind of thing in it that the mesh lacks.</summary>
        public static Mesh Load(string path, UpAxis up, out string[] leftOut)
        {
            qd_mesh* made;
            qd_bytes* lines;
            fixed (byte* text = Utf8(path, nameof(path)))
                QuadrilleException.Ensure(qd_mesh_load_model(text, (uint)up, &made, &lines));
            var mesh = new Mesh(made, null);
            leftOut = TakeLines(lines);
            return mesh;
        }

        /// <summary>Reads the bytes of a file, and gives a phrase for each kind of thing that the mesh lacks.</summary>
        public static Mesh Read(ReadOnlySpan<byte> bytes, UpAxis up, out string[] leftOut)
        {
            qd_mesh* made;
            qd_bytes* lines;
            fixed (byte* input = bytes)
                QuadrilleException.Ensure(qd_mesh_read_model(input, (nuint)bytes.Length, (uint)up, &made, &lines));
            var mesh = new Mesh(made, null);
            leftOut = TakeLines(lines);
            return mesh;
        }

        /// <summary>A phrase for each kind of thing that the mesh holds and a file of this format would not.</summary>
        public string[] LeftOut(Format format)
        {
            using var mesh = Read();
            qd_bytes* lines;
            Ensure(qd_mesh_left_out(mesh, (uint)format, &lines));
            return TakeLines(lines);
        }

        /// <summary>
        /// Writes a .png, .svg, .obj, .glb or .json file; a failure leaves the old file whole. A flat mesh is pictured
        /// from above, and any other shaded, from an angle. An OBJ with materials gets a .mtl file beside it.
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

        internal static string[] TakeLines(qd_bytes* lines) =>
            Encoding.UTF8.GetString(Arrays.Take(lines)).Split('\n', StringSplitOptions.RemoveEmptyEntries);
    }
}
