#nullable enable
using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>How triangles are joined into quads.</summary>
    public enum Pairing
    {
        /// <summary>
        /// As <see cref="Random"/>, then evened out so that most vertices end up with four quads round them.
        /// </summary>
        Balanced = (int)QD_PAIRING_BALANCED,
        /// <summary>
        /// The classic: edges are shuffled, and each is dissolved if both its triangles are still free.
        /// </summary>
        Random = (int)QD_PAIRING_RANDOM,
    }

    /// <summary>How vertices move so that cells become even.</summary>
    public enum Relaxation
    {
        /// <summary>Each quad pulls its corners toward a square of the mean size. For meshes of quads only.</summary>
        Square = (int)QD_RELAXATION_SQUARE,
        /// <summary>The classic: each vertex moves toward the mean of its neighbors. For any mesh.</summary>
        Laplacian = (int)QD_RELAXATION_LAPLACIAN,
        /// <summary>Nothing moves.</summary>
        None = (int)QD_RELAXATION_NONE,
    }

    /// <summary>How <see cref="Mesh.Relax"/> moves vertices. A new one holds the defaults.</summary>
    public sealed class RelaxOptions
    {
        private static RelaxOptions? usual;

        internal qd_relax_options Raw;

        /// <summary>The default options.</summary>
        public unsafe RelaxOptions()
        {
            fixed (qd_relax_options* raw = &Raw) QuadrilleException.Ensure(qd_relax_defaults(raw));
        }

        /// <summary>The method: square.</summary>
        public Relaxation Relaxation { get => (Relaxation)Raw.relaxation; set => Raw.relaxation = (uint)value; }

        /// <summary>
        /// The number of sweeps, at most 100,000. Null, the default, is 12 for square and 10 for the Laplacian.
        /// </summary>
        public int? Iterations { get => ToIterations(Raw.iterations); set => Raw.iterations = FromIterations(value); }

        /// <summary>Whether the vertices on the border stay where they are: true.</summary>
        public bool PinBorder { get => Raw.pin_border != 0; set => Raw.pin_border = Flag(value); }

        internal static int? ToIterations(uint raw) => raw == QD_USUAL_ITERATIONS ? null : (int)raw;

        internal static uint FromIterations(int? count) =>
            count is int given ? Natural(given, nameof(Iterations)) : QD_USUAL_ITERATIONS;

        internal static qd_relax_options RawOf(RelaxOptions? options) => (options ?? (usual ??= new())).Raw;
    }
}
