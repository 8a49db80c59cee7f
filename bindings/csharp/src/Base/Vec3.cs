using System;

namespace Quadrille
{
    /// <summary>A point or a direction.</summary>
    public partial struct Vec3
    {
        /// <summary>A component.</summary>
        public float X, Y, Z;

        /// <summary>Makes one from its components.</summary>
        public Vec3(float x, float y, float z) => (X, Y, Z) = (x, y, z);

        /// <summary>A point in a 2D engine's axes, where Z is 0.</summary>
        public static implicit operator Vec3(Vec2 v) => new(v.X, v.Y, 0);

        /// <summary>Converts from .NET's vector.</summary>
        public static implicit operator Vec3(System.Numerics.Vector3 v) => new(v.X, v.Y, v.Z);

        /// <summary>Converts to .NET's vector.</summary>
        public static implicit operator System.Numerics.Vector3(Vec3 v) => new(v.X, v.Y, v.Z);

        /// <summary>Views an engine's array, such as its <c>Vector3[]</c>, as these, without a copy.</summary>
        /// <exception cref="ArgumentException">Its items have another size.</exception>
        public static Span<Vec3> View<T>(T[] items) where T : unmanaged => Arrays.View<T, Vec3>(items);

        /// <summary>The same for a span, such as a part of an array or an engine's native buffer.</summary>
        public static Span<Vec3> View<T>(Span<T> items) where T : unmanaged => Arrays.View<T, Vec3>(items);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }
}
