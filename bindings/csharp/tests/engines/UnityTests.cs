using System;
using System.Linq;
using System.Reflection;
using Unity.Collections;
using UnityEngine;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class UnityTests
    {
        public static void A_mesh_keeps_its_indices_past_16_bits_and_faces_up()
        {
            using Mesh large = Mesh.Plane(1, 1, 257, 257), small = Mesh.Plane(2, 3, 2, 2);
            UnityEngine.Mesh made = large.ToUnity();
            Equal((66_049, 66_048), (made.vertices.Length, made.TestIndices.Max()));
            Equal(made, small.ToUnity(made));
            Equal((new Vec3(2, 0, 3), new Vec3(0, 1, 0)), ((Vec3)made.vertices[3], (Vec3)made.normals[0]));
            // Unity's front face is the side that the cross product of a triangle's first two edges points to.
            var (a, b, c) = (made.vertices[made.TestIndices[0]], made.vertices[made.TestIndices[1]],
                made.vertices[made.TestIndices[2]]);
            True((b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z) > 0);
            small.Axes = Axes.Godot;
            Throws<InvalidOperationException>(() => small.ToUnity(), "Godot");
        }

        public static void Each_material_is_a_submesh_and_seams_are_kept()
        {
            using var model = Mesh.Read(Support.Bytes("v 0 0 0\nv 1 0 0\nv 0 0 -1\nv 1 0 -1\nv 2 0 0\nvt 0 0\nvt 1 1\n"
                + "usemtl grass\nf 1/1 2/1 3/1\nusemtl sand\nf 2/2 4/1 3/1\nusemtl grass\nf 2/1 5/1 4/1"));
            UnityEngine.Mesh made = model.ToUnity(out MaterialRun[] submeshes);
            Same(new[] { "grass", "sand" }, submeshes.Select(run => run.Name));
            Same(new[] { 0, 1, 2, 3, 4 }, made.TestSubmeshes[0].Distinct().OrderBy(vertex => vertex));
            Same(new[] { 2, 3, 5 }, made.TestSubmeshes[1].OrderBy(vertex => vertex));
            using var plain = Mesh.Plane(1, 1, 2, 2);
            Equal(1, plain.ToUnity(made).subMeshCount);
        }

        public static void Native_arrays_are_filled_and_read_in_place()
        {
            using var mesh = Mesh.Plane(2, 3, 3, 3);
            using var positions = new NativeArray<Vector3>(mesh.VertexCount, Allocator.Temp);
            using var indices = new NativeArray<int>(3 * mesh.TriangleCount, Allocator.Temp);
            using var uvs = new NativeArray<Vector2>(mesh.VertexCount, Allocator.Temp);
            using var colors = new NativeArray<Color32>(mesh.VertexCount, Allocator.Temp);
            mesh.Fill(Vec3.View(positions), indices.View(), default, Vec2.View(uvs), Rgba.View(colors));
            Same(mesh.ToUnity().vertices, positions.ToArray());
            Same(mesh.ToUnity().TestIndices, indices.ToArray());
            using var again = new Mesh(Vec3.View(positions), indices.ReadOnlyView());
            Equal((6.0, 255), (again.Area(), (int)colors.ToArray()[8].a));
            Throws<ArgumentException>(() => Vec3.View(uvs), "8 bytes");
        }

        public static void Values_convert_both_ways()
        {
            Equal<Vec2>(new Vec2(1, 2), (Vector2)new Vec2(1, 2));
            Equal(new DVec3(1, 2, 3), (Vector3)new DVec3(1, 2, 3));
            Equal<Rgba>(new Rgba(1, 2, 3, 4), (Color32)new Rgba(1, 2, 3, 4));
        }

        public static void Native_code_calls_back_only_static_methods_that_are_marked_for_IL2CPP()
        {
            const BindingFlags Static = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;
            Delegate[] entries = typeof(Mesh).Assembly.GetTypes().SelectMany(type => type.GetFields(Static))
                .Where(field => field.FieldType.Name.EndsWith("_delegate", StringComparison.Ordinal))
                .Select(field => (Delegate)field.GetValue(null)).ToArray();
            Equal(7, entries.Length);
            True(entries.All(entry => entry.Method.IsStatic
                && entry.Method.IsDefined(typeof(AOT.MonoPInvokeCallbackAttribute))));
        }

        public static void The_sample_plays_and_cleans_up()
        {
            UnityEngine.Object.TestAlive.Clear();
            EndlessGrid sample = new GameObject("Sample").AddComponent<EndlessGrid>();
            Send(sample, "OnEnable", "Start");
            var frames = new (float, int, Vector3)[] { (0, -1, default), (9, 0, default), (0, 1, new(1, 1, 0)),
                (0, 0, new(3, 2, 0)) };
            foreach (var state in frames)
            {
                Input.TestState = state;
                Send(sample, "Update");
            }
            GameObject[] Drawn(int order) => UnityEngine.Object.TestAlive.OfType<GameObject>()
                .Where(shown => shown.GetComponent<MeshRenderer>()?.sortingOrder == order).ToArray();
            True(Drawn(0).Length > 50
                && Drawn(0).All(chunk => Support.Distance(chunk.transform.position, new DVec3(54, 0, 51)) < 20));
            Near(new DVec3(57, 0, 53), Drawn(2).Single().GetComponent<MeshFilter>().sharedMesh.vertices.Last(), 0.3);
            Send(sample, "OnDisable");
            True(!UnityEngine.Object.TestAlive.Any(left => left is UnityEngine.Mesh or Material));

            Ground example = new GameObject("Example").AddComponent<Ground>();
            example.gameObject.AddComponent<MeshFilter>();
            Send(example, "Start");
            True(example.GetComponent<MeshFilter>().sharedMesh.vertices.Length > 1000);
        }

        /// <summary>Calls methods by name, as the engine does.</summary>
        internal static void Send(MonoBehaviour script, params string[] messages)
        {
            foreach (string message in messages)
                script.GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(script, null);
        }
    }
}
