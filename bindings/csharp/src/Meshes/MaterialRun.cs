#nullable enable

namespace Quadrille
{
    /// <summary>Cells in a row that have one material: a submesh in Unity, and a surface in Godot.</summary>
    public sealed class MaterialRun
    {
        internal unsafe MaterialRun(qd_material_run run, byte[]? textureBytes)
        {
            (Index, FirstCell, CellCount) = ((int)run.index, (int)run.first_cell, (int)run.cell_count);
            (FirstTriangle, TriangleCount) = ((int)run.first_triangle, (int)run.triangle_count);
            LinearColor = (run.color[0], run.color[1], run.color[2], run.color[3]);
            Name = Mesh.Text(run.name, run.name_length);
            TexturePath = Mesh.Text(run.texture_path, run.texture_path_length);
            TextureBytes = textureBytes;
        }

        /// <summary>The number of the material, which steps keep, or <see cref="Library.None"/>.</summary>
        public int Index { get; }

        /// <summary>The first cell.</summary>
        public int FirstCell { get; }

        /// <summary>The number of cells.</summary>
        public int CellCount { get; }

        /// <summary>The first of their triangles.</summary>
        public int FirstTriangle { get; }

        /// <summary>The number of their triangles.</summary>
        public int TriangleCount { get; }

        /// <summary>The material's name, or null for cells without one.</summary>
        public string? Name { get; }

        /// <summary>Linear light and the opacity, from 0 to 1. It tints the texture.</summary>
        public (float R, float G, float B, float A) LinearColor { get; }

        /// <summary>
        /// The path of the texture as the model's file gives it, or the name of an embedded one. It is somebody else's
        /// text, so check it before you open it.
        /// </summary>
        public string? TexturePath { get; }

        /// <summary>The texture's PNG or JPEG file, if it was embedded or lay in the model's folder.</summary>
        [System.Diagnostics.CodeAnalysis.SuppressMessage("Performance", "CA1819", Justification = "Engines take an array.")]
        public byte[]? TextureBytes { get; }
    }
}
