namespace Quadrille
{
    /// <summary>The axis that points up in a model's file.</summary>
    public enum UpAxis
    {
        /// <summary>As glTF demands, and as most programs write OBJ.</summary>
        Y = (int)Native.QD_UP_Y,

        /// <summary>As in surveys, scans and CAD.</summary>
        Z = (int)Native.QD_UP_Z,
    }
}
