#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>Tiles, and the pairs that may meet beyond what their labels allow.</summary>
    public sealed unsafe class RuleBook : NativeObject
    {
        private static readonly Action<IntPtr> Free = book => qd_rule_book_free((qd_rule_book*)book);

        /// <summary>A book with no tiles.</summary>
        public RuleBook() : base(Free)
        {
            qd_rule_book* made;
            Own(qd_rule_book_new(&made), made);
        }

        /// <summary>Reads the bytes of an XML file. A <paramref name="subset"/> drops the other tiles.</summary>
        public RuleBook(ReadOnlySpan<byte> xml, string? subset = null) : base(Free)
        {
            qd_rule_book* made;
            fixed (byte* input = xml, name = Optional(subset, nameof(subset)))
                Own(qd_rule_book_read(input, (nuint)xml.Length, name, &made), made);
        }

        /// <summary>Adds a copy of a tile.</summary>
        public void Add(TileRule tile)
        {
            if (NotNull(tile, nameof(tile)).Mesh is null)
            {
                Add(tile, null);
                return;
            }
            using var mesh = tile.Mesh!.Read();
            Add(tile, mesh);
        }

        /// <summary>
        /// Lets a side of one variant, named as in <c>corner 1</c>, meet a side of another, in every turn and mirror of
        /// the two.
        /// </summary>
        public void Pair(string first, int firstSide, string second, int secondSide) =>
            List(first, firstSide, second, secondSide, joined: false);

        /// <summary>Makes two tiles parts of one piece: these sides meet nothing else, not even the border.</summary>
        public void Join(string first, int firstSide, string second, int secondSide) =>
            List(first, firstSide, second, secondSide, joined: true);

        internal static byte[]? Optional(string? text, string name) => text is null ? null : Utf8(text, name);

        internal Use<qd_rule_book> Read() => new(Handle, write: false);

        private void Add(TileRule tile, qd_mesh* mesh)
        {
            using var book = new Use<qd_rule_book>(Handle, write: true);
            (qd_rule_options options, uint[] ways) = (tile.Options(), tile.WayBits());
            fixed (byte* name = Utf8(tile.Name, nameof(tile)), labels = Optional(tile.Labels, nameof(tile)))
            fixed (byte* bottom = Optional(tile.Bottom, nameof(tile)), top = Optional(tile.Top, nameof(tile)))
            fixed (uint* bits = ways)
                Ensure(qd_rule_book_add(book, name, labels, mesh, bottom, top, bits, (nuint)ways.Length, &options));
        }

        private void List(string first, int firstSide, string second, int secondSide, bool joined)
        {
            using var book = new Use<qd_rule_book>(Handle, write: true);
            fixed (byte* one = Utf8(first, nameof(first)), other = Utf8(second, nameof(second)))
                Ensure(qd_rule_book_pair(
                    book, one, Natural(firstSide, nameof(firstSide)), other, Natural(secondSide, nameof(secondSide)),
                    Flag(joined)));
        }
    }
}
