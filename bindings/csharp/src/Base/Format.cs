using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>The kind of a file that is made in memory.</summary>
    public enum Format
    {
        /// <summary>A picture in pixels.</summary>
        Png = (int)QD_FORMAT_PNG,
        /// <summary>A picture in shapes.</summary>
        Svg = (int)QD_FORMAT_SVG,
        /// <summary>Wavefront OBJ.</summary>
        Obj = (int)QD_FORMAT_OBJ,
        /// <summary>Binary glTF.</summary>
        Glb = (int)QD_FORMAT_GLB,
        /// <summary>JSON.</summary>
        Json = (int)QD_FORMAT_JSON,
    }
}
