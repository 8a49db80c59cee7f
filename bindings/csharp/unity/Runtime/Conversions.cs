using UnityEngine;

namespace Quadrille
{
    public partial struct Vec2
    {
        /// <summary>Converts from Unity's vector.</summary>
        public static implicit operator Vec2(Vector2 v) => new(v.x, v.y);

        /// <summary>Converts to Unity's vector.</summary>
        public static implicit operator Vector2(Vec2 v) => new(v.X, v.Y);
    }

    public partial struct Vec3
    {
        /// <summary>Converts from Unity's vector.</summary>
        public static implicit operator Vec3(Vector3 v) => new(v.x, v.y, v.z);

        /// <summary>Converts to Unity's vector.</summary>
        public static implicit operator Vector3(Vec3 v) => new(v.X, v.Y, v.Z);
    }

    public partial struct DVec3
    {
        /// <summary>Converts from Unity's vector.</summary>
        public static implicit operator DVec3(Vector3 v) => new(v.x, v.y, v.z);

        /// <summary>Rounds to Unity's vector.</summary>
        public static explicit operator Vector3(DVec3 v) => new((float)v.X, (float)v.Y, (float)v.Z);
    }

    public partial struct Rgba
    {
        /// <summary>Converts from Unity's color.</summary>
        public static implicit operator Rgba(Color32 color) => new(color.r, color.g, color.b, color.a);

        /// <summary>Converts to Unity's color.</summary>
        public static implicit operator Color32(Rgba color) => new(color.R, color.G, color.B, color.A);
    }

    public readonly partial struct Ray
    {
        /// <summary>Converts from Unity's ray.</summary>
        public static implicit operator Ray(UnityEngine.Ray ray) => new(ray.origin, ray.direction);
    }
}
