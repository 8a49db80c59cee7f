#nullable enable

namespace Quadrille
{
    /// <summary>Cells in a row that belong to one object of a model.</summary>
    public sealed class ObjectRun
    {
        internal unsafe ObjectRun(qd_object_run run)
        {
            (Index, FirstCell, CellCount) = ((int)run.index, (int)run.first_cell, (int)run.cell_count);
            Name = Mesh.Text(run.name, run.name_length);
        }

        /// <summary>The number of the object, which steps keep, or <see cref="Library.None"/>.</summary>
        public int Index { get; }

        /// <summary>The first cell.</summary>
        public int FirstCell { get; }

        /// <summary>The number of cells.</summary>
        public int CellCount { get; }

        /// <summary>The object's name, or null for cells outside all objects.</summary>
        public string? Name { get; }
    }
}
