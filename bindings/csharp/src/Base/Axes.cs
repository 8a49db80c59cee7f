using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>The axes that points and directions are in, and the winding of front faces.</summary>
    public enum Axes
    {
        /// <summary>The library's own: the ground is XY, +Z is up, and front faces are counter-clockwise.</summary>
        Core = (int)QD_AXES_CORE,
        /// <summary>glTF and OBJ: (x, z, -y), counter-clockwise.</summary>
        Gltf = (int)QD_AXES_GLTF,
        /// <summary>Godot in 3D: (x, z, -y), clockwise.</summary>
        Godot = (int)QD_AXES_GODOT,
        /// <summary>Unity in 3D: (x, z, y), clockwise.</summary>
        Unity = (int)QD_AXES_UNITY,
        /// <summary>Godot in 2D: (x, -y, z), clockwise.</summary>
        Godot2D = (int)QD_AXES_GODOT_2D,
        /// <summary>Unity in 2D: (x, y, -z), clockwise.</summary>
        Unity2D = (int)QD_AXES_UNITY_2D,
    }
}
