using System;
using System.Linq;
using System.Reflection;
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
            void Send(string message) =>
                typeof(EndlessGrid).GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(sample,
                    null);
            Send("OnEnable");
            Send("Start");
            var frames = new (float, int, Vector3)[] { (0, -1, default), (9, 0, default), (0, 1, new(1, 1, 0)),
                (0, 0, new(3, 2, 0)) };
            foreach (var state in frames)
            {
                Input.TestState = state;
                Send("Update");
            }
            GameObject[] Drawn(int order) => UnityEngine.Object.TestAlive.OfType<GameObject>()
                .Where(shown => shown.GetComponent<MeshRenderer>()?.sortingOrder == order).ToArray();
            True(Drawn(0).Length > 50
                && Drawn(0).All(chunk => Support.Distance(chunk.transform.position, new DVec3(54, 0, 51)) < 20));
            Near(new DVec3(57, 0, 53), Drawn(2).Single().GetComponent<MeshFilter>().sharedMesh.vertices.Last(), 0.3);
            Send("OnDisable");
            True(!UnityEngine.Object.TestAlive.Any(left => left is UnityEngine.Mesh or Material));
        }
    }
}
