using System.IO;
using System.Linq;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class TileFileTests
    {
        public static void A_set_in_one_file_names_what_is_not_used_and_keeps_its_materials() => Support.InFolder(folder =>
        {
            const string Text = "v 0.2 0.5 -0.2\nv 0.4 0.5 -0.2\nv 0.2 0.5 -0.4\n"
                + "o Cube\nf 1 2 3\no 1000_0000\nusemtl Slate\nf 1 2 3\no 0000_1000\nusemtl Moss\nf 1 2 3";
            using var tiles = TileSet.Read(Support.Bytes(Text), out string[] warnings);
            True(warnings.Single().Contains("\"Cube\" is not used"));

            string file = System.IO.Path.Combine(folder, "tiles.glb");
            tiles.Save(file);
            using var loaded = TileSet.Load(file, out warnings);
            True(File.Exists(file) && warnings.Length == 0);
            using var ground = Support.Squares(2, 2);
            using var blocks = new Blocks(ground, 1);
            blocks.Set(new Block(ground.IdOfVertex(ground.VertexAt(new Vec3(1, -1, 0))), 0), true);
            using var mesh = blocks.Mesh(loaded);
            Same(new (string?, int)[] { ("Moss", 4), ("Slate", 4) },
                mesh.MaterialRuns().Select(run => (run.Name, run.TriangleCount)).OrderBy(run => run.Name));
        });
    }
}
