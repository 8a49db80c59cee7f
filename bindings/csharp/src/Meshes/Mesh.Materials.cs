#nullable enable
using System;
using System.Collections.Generic;
using System.Text;
using static Quadrille.Native;

namespace Quadrille
{
    // Seams, materials and objects.
    public sealed unsafe partial class Mesh
    {
        /// <summary>
        /// The mesh as an engine draws it. A vertex whose corners differ in color, normal or UV gets a copy for each
        /// further side, and cells are sorted by material, so that each has one of <see cref="MaterialRuns()"/>.
        /// </summary>
        public Mesh SplitForDrawing()
        {
            using var mesh = Read();
            qd_mesh* made;
            return Made(qd_mesh_split_for_drawing(mesh, &made), made);
        }

        /// <summary>Splits for drawing, and gives the old index of each vertex and of each cell.</summary>
        public Mesh SplitForDrawing(out int[] vertexSources, out int[] cellSources) =>
            SplitForDrawing().Traced(out vertexSources, out cellSources);

        /// <summary>The runs of cells with one material, in order. Together they are all cells.</summary>
        public MaterialRun[] MaterialRuns() => MaterialRuns(withPictures: true);

        /// <summary>The same, where <see cref="MaterialRun.TextureBytes"/> may be left out, since it is a copy.</summary>
        public MaterialRun[] MaterialRuns(bool withPictures)
        {
            using var mesh = Read();
            nuint count;
            Ensure(qd_mesh_material_runs(mesh, null, 0, &count));
            var runs = new qd_material_run[(int)count];
            fixed (qd_material_run* output = runs) Ensure(qd_mesh_material_runs(mesh, output, count, &count));
            // Many runs may have one picture, which is copied once.
            var pictures = new Dictionary<IntPtr, byte[]?> { [IntPtr.Zero] = null };
            return Array.ConvertAll(runs, run =>
            {
                if (!withPictures) return new MaterialRun(run, null);
                if (!pictures.TryGetValue((IntPtr)run.texture_bytes, out byte[]? picture))
                {
                    picture = new ReadOnlySpan<byte>(run.texture_bytes, checked((int)run.texture_byte_count)).ToArray();
                    pictures.Add((IntPtr)run.texture_bytes, picture);
                }
                return new MaterialRun(run, picture);
            });
        }

        /// <summary>The runs of cells that belong to one object, in order. Together they are all cells.</summary>
        public ObjectRun[] ObjectRuns()
        {
            using var mesh = Read();
            nuint count;
            Ensure(qd_mesh_object_runs(mesh, null, 0, &count));
            var runs = new qd_object_run[(int)count];
            fixed (qd_object_run* output = runs) Ensure(qd_mesh_object_runs(mesh, output, count, &count));
            return Array.ConvertAll(runs, run => new ObjectRun(run));
        }

        internal static string? Text(byte* text, nuint length) =>
            text == null ? null : Encoding.UTF8.GetString(text, checked((int)length));
    }
}
