namespace Quadrille
{
    /// <summary>A <see cref="Hit"/> on a mesh, which names the cell by its index.</summary>
    public readonly struct MeshHit
    {
        private readonly Hit hit;

        internal MeshHit(in Hit hit, int cell) => (this.hit, Cell) = (hit, cell);

        /// <summary>The index of the cell, or <see cref="Library.None"/> after a miss.</summary>
        public int Cell { get; }

        /// <inheritdoc cref="Hit.Found"/>
        public bool Found => hit.Found;

        /// <inheritdoc cref="Hit.Distance"/>
        public double Distance => hit.Distance;

        /// <inheritdoc cref="Hit.Point"/>
        public DVec3 Point => hit.Point;

        /// <inheritdoc cref="Hit.Normal"/>
        public DVec3 Normal => hit.Normal;
    }

    /// <summary>A <see cref="Crossing"/> on a mesh, which names the cell by its index.</summary>
    public readonly struct MeshCrossing
    {
        internal MeshCrossing(in Crossing crossing, int cell) =>
            (Cell, Enter, Exit) = (cell, crossing.Enter, crossing.Exit);

        /// <summary>The index of the cell.</summary>
        public int Cell { get; }

        /// <inheritdoc cref="Crossing.Enter"/>
        public double Enter { get; }

        /// <inheritdoc cref="Crossing.Exit"/>
        public double Exit { get; }
    }
}
