using System;

namespace Quadrille
{
    /// <summary>A point or a direction in double precision, for worlds with no edge.</summary>
    public partial struct DVec3
    {
        /// <summary>A component.</summary>
        public double X, Y, Z;

        /// <summary>Makes one from its components.</summary>
        public DVec3(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        /// <summary>A point in a 2D engine's axes, where Z is 0.</summary>
        public static implicit operator DVec3(Vec2 v) => new(v.X, v.Y, 0);

        /// <summary>Widens a point.</summary>
        public static implicit operator DVec3(Vec3 v) => new(v.X, v.Y, v.Z);

        /// <summary>Rounds a point to single precision.</summary>
        public static explicit operator Vec3(DVec3 v) => new((float)v.X, (float)v.Y, (float)v.Z);

        /// <summary>Converts from .NET's vector.</summary>
        public static implicit operator DVec3(System.Numerics.Vector3 v) => new(v.X, v.Y, v.Z);

        /// <summary>Rounds to .NET's vector.</summary>
        public static explicit operator System.Numerics.Vector3(DVec3 v) => (Vec3)v;

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }
}
