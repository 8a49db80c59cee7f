using System.Runtime.InteropServices;

namespace Quadrille
{
    /// <summary>A half line in space.</summary>
    public readonly partial struct Ray
    {
        /// <summary>A ray. Its direction may have any length but 0.</summary>
        public Ray(DVec3 origin, DVec3 direction, double maxDistance = double.PositiveInfinity) =>
            (Origin, Direction, MaxDistance) = (origin, direction, maxDistance);

        /// <summary>Where it starts.</summary>
        public DVec3 Origin { get; }

        /// <summary>Where it points.</summary>
        public DVec3 Direction { get; }

        /// <summary>How far it reaches.</summary>
        public double MaxDistance { get; }
    }

    /// <summary>Where a ray meets a cell.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Hit
    {
        private readonly uint found;

        /// <summary>Whether it met one. After a miss, all else is 0.</summary>
        public bool Found => found != 0;

        /// <summary>The cell.</summary>
        public CellId Cell { get; }

        /// <summary>How far from the ray's origin.</summary>
        public double Distance { get; }

        /// <summary>The point.</summary>
        public DVec3 Point { get; }

        /// <summary>The unit normal of the cell's front.</summary>
        public DVec3 Normal { get; }
    }

    /// <summary>A cell that a segment touches. Places on the segment run from 0 at its start to 1 at its end.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Crossing
    {
        /// <summary>The cell.</summary>
        public CellId Cell { get; }

        private readonly uint padding;

        /// <summary>Where the segment first touches the cell.</summary>
        public double Enter { get; }

        /// <summary>Where it last does.</summary>
        public double Exit { get; }
    }
}
