#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    // Tile sets to and from files.
    public sealed unsafe partial class TileSet
    {
        /// <summary>
        /// Reads a .glb, .gltf or .obj file with an object for each tile, or a folder with an .obj file for each. A name
        /// starts with the tile's lower and upper corners, such as <c>1100_1000</c>.
        /// </summary>
        public static TileSet Load(string path)
        {
            qd_tiles* made;
            fixed (byte* text = Utf8(path, nameof(path))) QuadrilleException.Ensure(qd_tiles_load(text, &made));
            return new TileSet(made);
        }

        /// <summary>
        /// The same, with a warning that names each file or object that is not used, each tile whose sides do not meet,
        /// and each texture that cannot show.
        /// </summary>
        public static TileSet Load(string path, out string[] warnings)
        {
            qd_tiles* made;
            qd_bytes* lines;
            fixed (byte* text = Utf8(path, nameof(path)))
                QuadrilleException.Ensure(qd_tiles_load_checked(text, &made, &lines));
            var tiles = new TileSet(made);
            warnings = Mesh.TakeLines(lines);
            return tiles;
        }

        /// <summary>The same, from the bytes of one file, such as an engine's asset. A .glb holds its textures.</summary>
        public static TileSet Read(ReadOnlySpan<byte> bytes, out string[] warnings)
        {
            qd_tiles* made;
            qd_bytes* lines;
            fixed (byte* input = bytes)
                QuadrilleException.Ensure(qd_tiles_read(input, (nuint)bytes.Length, &made, &lines));
            var tiles = new TileSet(made);
            warnings = Mesh.TakeLines(lines);
            return tiles;
        }

        /// <summary>Writes the tiles side by side in a new .glb or .obj file, or one by one in a new or empty folder.</summary>
        public void Save(string path)
        {
            using var tiles = Read();
            fixed (byte* text = Utf8(path, nameof(path))) Ensure(qd_tiles_save(tiles, text));
        }
    }
}
