using System;

namespace Quadrille
{
    /// <summary>An sRGB color and its alpha.</summary>
    public partial struct Rgba
    {
        /// <summary>A channel.</summary>
        public byte R, G, B, A;

        /// <summary>Makes one from its channels.</summary>
        public Rgba(byte r, byte g, byte b, byte a = 255) => (R, G, B, A) = (r, g, b, a);

        /// <summary>Views an engine's array, such as its <c>Color32[]</c>, as these, without a copy.</summary>
        /// <exception cref="ArgumentException">Its items have another size.</exception>
        public static Span<Rgba> View<T>(T[] items) where T : unmanaged => Arrays.View<T, Rgba>(items);

        /// <summary>The same for a span, such as a part of an array or an engine's native buffer.</summary>
        public static Span<Rgba> View<T>(Span<T> items) where T : unmanaged => Arrays.View<T, Rgba>(items);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"#{R:x2}{G:x2}{B:x2}{A:x2}");
    }
}
