using System;
using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>What to write with a mesh, and how its picture looks. A new one holds the defaults.</summary>
    public sealed unsafe class MeshStyle
    {
        internal qd_mesh_style Raw;

        /// <summary>The default style.</summary>
        public MeshStyle()
        {
            fixed (qd_mesh_style* raw = &Raw)
            {
                QuadrilleException.Ensure(qd_mesh_style_defaults(raw));
                (Background, Edges) = (*(Rgba*)raw->background, *(Rgba*)raw->edges);
            }
        }

        /// <summary>A color for each cell, in place of the vertices' colors, or none. For pictures and glTF.</summary>
        public ReadOnlyMemory<Rgba> CellColors { get; set; }

        /// <summary>
        /// Whether each cell is a wall, or nothing. Walls are dark in pictures and glTF, and listed in JSON.
        /// </summary>
        public ReadOnlyMemory<bool> Walls { get; set; }

        /// <summary>Cells to draw a path through, and to list in JSON.</summary>
        public ReadOnlyMemory<int> Path { get; set; }

        /// <summary>Whether to draw a line for each link and a dot on each open cell: false.</summary>
        public bool Links { get => Raw.links != 0; set => Raw.links = Flag(value); }

        /// <summary>The length of a picture's longer side: 1600.</summary>
        public int Pixels { get => (int)Raw.pixels; set => Raw.pixels = Natural(value, nameof(Pixels)); }

        /// <summary>The color behind the mesh: off-white.</summary>
        public Rgba Background { get; set; }

        /// <summary>The color of the cells' outlines; a transparent one leaves them out: dark blue-gray.</summary>
        public Rgba Edges { get; set; }

        internal delegate void Writer(qd_mesh_style* style);

        /// <summary>Runs <paramref name="write"/> with the arrays pinned.</summary>
        internal void Lend(Writer write)
        {
            var (raw, cellColors, walls, path) = (Raw, CellColors, Walls, Path);
            (*(Rgba*)raw.background, *(Rgba*)raw.edges) = (Background, Edges);
            fixed (void* c = cellColors.Span, w = walls.Span, p = path.Span)
            {
                raw.cell_colors = (byte*)c;
                raw.cell_color_count = (nuint)cellColors.Length;
                raw.walls = (byte*)w;
                raw.wall_count = (nuint)walls.Length;
                raw.path = (uint*)p;
                raw.path_count = (nuint)path.Length;
                write(&raw);
            }
        }
    }
}
