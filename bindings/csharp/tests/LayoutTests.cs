using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class LayoutTests
    {
        private const BindingFlags Fields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        private static readonly Type[] Generated = typeof(Mesh).Assembly.GetTypes()
            .Where(type => type.IsValueType && type.Name.StartsWith("qd_", StringComparison.Ordinal)
                && type.GetFields().Length > 0)
            .ToArray();

        public static void A_C_compiler_lays_each_struct_out_as_the_runtime_does() => Support.InFolder(folder =>
        {
            string header = Environment.GetEnvironmentVariable("QUADRILLE_HEADER")
                ?? throw new InvalidOperationException("set QUADRILLE_HEADER to the path of quadrille.h");
            var lines = new List<string> { File.ReadAllText(header),
                $"_Static_assert(QD_ABI_VERSION == {Library.AbiVersion}, \"\");" };
            foreach (Type type in Generated)
            {
                lines.Add($"_Static_assert(sizeof({type.Name}) == {Marshal.SizeOf(type)}, \"{type.Name}\");");
                lines.AddRange(type.GetFields().Select(field =>
                    $"_Static_assert(offsetof({type.Name}, {field.Name}) == {Marshal.OffsetOf(type, field.Name)}, \"{field.Name}\");"));
            }
            True(Generated.Length > 20);
            File.WriteAllLines(folder + "layout.c", lines);
            using var compiler = Process.Start(new ProcessStartInfo("cc",
                $"-fsyntax-only \"{folder}layout.c\"")
            { UseShellExecute = false })!;
            compiler.WaitForExit();
            Equal(0, compiler.ExitCode);
        });

        public static void Each_public_struct_has_the_fields_of_the_native_one_that_it_is_passed_as()
        {
            var pairs = new (Type, string)[]
            {
                (typeof(Chunk), "qd_chunk"), (typeof(CellId), "qd_cell"), (typeof(VertexId), "qd_vertex"),
                (typeof(Edge), "qd_edge"), (typeof(Ray), "qd_ray"), (typeof(Hit), "qd_hit"),
                (typeof(Crossing), "qd_crossing"), (typeof(Block), "qd_block"),
                (typeof(LayeredCell), "qd_layered_cell"),
                (typeof(Paint), "qd_paint"), (typeof(Tile), "qd_tile"), (typeof(Fitting), "qd_fitting"),
                (typeof(BlockHit), "qd_block_hit"), (typeof(Scenario), "qd_scenario"), (typeof(Verdict), "qd_verdict"),
                (typeof(Segment), "qd_placement_segment"), (typeof(Unit), "qd_unit"),
            };
            foreach (var (ours, name) in pairs)
            {
                Type native = Generated.Single(type => type.Name == name);
                Equal((name, Marshal.SizeOf(native)), (name, Marshal.SizeOf(ours)));
                Same(Layout(native), Layout(ours));
            }
            Same(new[] { 8, 12, 24, 8, 16, 4, 8, 8 }, new[]
            {
                typeof(Vec2), typeof(Vec3), typeof(DVec3), typeof(IVec2), typeof(LVec2), typeof(Rgba),
                typeof(PathQuery), typeof(Tower),
            }.Select(Marshal.SizeOf));
        }

        /// <summary>
        /// The offset and the name of each field, in one spelling. The native id holds its chunk's two directly.
        /// </summary>
        private static IEnumerable<string> Layout(Type type) => type.GetFields(Fields).SelectMany(field =>
        {
            string name = field.Name.Replace("k__BackingField", "", StringComparison.Ordinal);
            return field.FieldType == typeof(Chunk)
                ? Layout(typeof(Chunk))
                : new[] { $"{Marshal.OffsetOf(type, field.Name)} {string.Concat(name.Where(char.IsLetter)).ToUpperInvariant()}" };
        });
    }
}
