using System;

namespace Quadrille
{
    /// <summary>A point in 2D, or a texture coordinate.</summary>
    public partial struct Vec2
    {
        /// <summary>A component.</summary>
        public float X, Y;

        /// <summary>Makes one from its components.</summary>
        public Vec2(float x, float y) => (X, Y) = (x, y);

        /// <summary>Converts from .NET's vector.</summary>
        public static implicit operator Vec2(System.Numerics.Vector2 v) => new(v.X, v.Y);

        /// <summary>Converts to .NET's vector.</summary>
        public static implicit operator System.Numerics.Vector2(Vec2 v) => new(v.X, v.Y);

        /// <summary>Views an engine's array, such as its <c>Vector2[]</c>, as these, without a copy.</summary>
        /// <exception cref="ArgumentException">Its items have another size.</exception>
        public static Span<Vec2> View<T>(T[] items) where T : unmanaged => Arrays.View<T, Vec2>(items);

        /// <summary>The same for a span, such as a part of an array or an engine's native buffer.</summary>
        public static Span<Vec2> View<T>(Span<T> items) where T : unmanaged => Arrays.View<T, Vec2>(items);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }
}
