#nullable enable
using System;
using System.Collections.Generic;
using System.Text;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>
    /// A tile in one of its turns. To draw it, turn the tile, mirror it if it is mirrored, and lay its side 0 on the
    /// cell's side 0.
    /// </summary>
    public sealed class TileVariant
    {
        internal TileVariant(string name, qd_variant native) => (Name, Tile, Sides, Turns, Mirrored) =
            (name, (int)native.tile, (int)native.sides, (int)native.turns, native.mirrored != 0);

        /// <summary>The tile's name and its turn, such as <c>corner 1</c>.</summary>
        public string Name { get; }

        /// <summary>The tile's place in its book.</summary>
        public int Tile { get; }

        /// <summary>The number of its sides.</summary>
        public int Sides { get; }

        /// <summary>Steps counter-clockwise.</summary>
        public int Turns { get; }

        /// <summary>Whether it is then mirrored so that side 0 stays.</summary>
        public bool Mirrored { get; }

        /// <inheritdoc/>
        public override string ToString() => Name;
    }

    /// <summary>The variants of a book's tiles, and which may meet.</summary>
    public sealed unsafe class TileRules : NativeObject
    {
        private static readonly Action<IntPtr> Free = rules => qd_tile_rules_free((qd_tile_rules*)rules);

        /// <summary>Works out the rules of a book as it is now.</summary>
        public TileRules(RuleBook book) : base(Free)
        {
            using var source = NotNull(book, nameof(book)).Read();
            qd_tile_rules* made;
            Own(qd_tile_rules_new(source, &made), made);
            nuint count;
            Ensure(qd_tile_rules_variants(made, null, 0, &count));
            var (native, variants) = (new qd_variant[count], new TileVariant[count]);
            fixed (qd_variant* output = native) Ensure(qd_tile_rules_variants(made, output, count, &count));
            for (uint variant = 0; variant < count; variant++)
            {
                qd_bytes* name;
                variants[variant] = new TileVariant(Text(qd_tile_rules_name(made, variant, &name), name), native[variant]);
            }
            Variants = variants;
        }

        /// <summary>All variants, tile after tile. A solution holds indices into them.</summary>
        public IReadOnlyList<TileVariant> Variants { get; }

        /// <summary>The variant with a name such as <c>corner 1</c>, or the one that looks the same.</summary>
        public int Variant(string name)
        {
            using var rules = Read();
            uint found;
            fixed (byte* text = Utf8(name, nameof(name))) Ensure(qd_tile_rules_find(rules, text, &found));
            return (int)found;
        }

        /// <summary>The variants of a tile.</summary>
        public int[] VariantsOf(string tile)
        {
            var (found, number) = (new List<int>(), Variants[Variant(tile)].Tile);
            for (int variant = 0; variant < Variants.Count; variant++)
                if (Variants[variant].Tile == number) found.Add(variant);
            return found.ToArray();
        }

        /// <summary>The text that a call made, unless it failed.</summary>
        internal static string Text(int status, qd_bytes* bytes)
        {
            QuadrilleException.Ensure(status);
            return Encoding.UTF8.GetString(Arrays.Take(bytes));
        }

        internal Use<qd_tile_rules> Read() => new(Handle, write: false);
    }
}
