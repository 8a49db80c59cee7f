#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>The tiles that draw <see cref="Blocks"/>.</summary>
    public sealed unsafe partial class TileSet : NativeObject
    {
        private static readonly Action<IntPtr> Free = tiles => qd_tiles_free((qd_tiles*)tiles);

        /// <summary>A set with no tiles.</summary>
        public TileSet() : base(Free)
        {
            qd_tiles* made;
            Own(qd_tiles_new(&made), made);
        }

        private TileSet(qd_tiles* made) : base(Free) => Own(made);

        /// <summary>Houses, walls, roads, fields and gardens, for layers about as high as a cell is wide.</summary>
        public static TileSet BuiltIn()
        {
            qd_tiles* made;
            QuadrilleException.Ensure(qd_tiles_built_in(&made));
            return new TileSet(made);
        }

        /// <summary>
        /// Adds a copy of a tile that is modeled in the unit cube with the states <paramref name="corners"/>. It is
        /// rotated and mirrored as needed, and serves only <paramref name="level"/>, if one is given. Several tiles for
        /// the same states are variants.
        /// </summary>
        public void Add(byte corners, Mesh mesh, int? level = null)
        {
            using var tiles = new Use<qd_tiles>(Handle, write: true);
            using var tile = NotNull(mesh, nameof(mesh)).Read();
            Ensure(qd_tiles_add(tiles, corners, level is int only ? Natural(only, nameof(level)) : QD_NONE, tile));
        }

        /// <summary>
        /// Adds a copy of any tile, as its name describes it: <c>1100_1000_level2_balcony</c>. A name that is taken
        /// gets a number.
        /// </summary>
        public void Add(string name, Mesh mesh)
        {
            using var tiles = new Use<qd_tiles>(Handle, write: true);
            using var tile = NotNull(mesh, nameof(mesh)).Read();
            fixed (byte* text = Utf8(name, nameof(name)))
                Ensure(qd_tiles_add_named(tiles, text, tile));
        }

        /// <summary>How many tiles it has. They count from 0 as they were added.</summary>
        public int Count
        {
            get
            {
                using var tiles = Read();
                return (int)qd_tiles_count(tiles);
            }
        }

        /// <summary>The name of a tile.</summary>
        public string NameOf(int tile)
        {
            using var tiles = Read();
            qd_bytes* made;
            return TileRules.Text(qd_tiles_name(tiles, Natural(tile, nameof(tile)), &made), made);
        }

        /// <summary>A copy of a tile's mesh, in the unit cube.</summary>
        public Mesh MeshOf(int tile)
        {
            using var tiles = Read();
            qd_mesh* made;
            Ensure(qd_tiles_mesh(tiles, Natural(tile, nameof(tile)), &made));
            return new Mesh(made, null);
        }

        internal Use<qd_tiles> Read() => new(Handle, write: false);
    }
}
