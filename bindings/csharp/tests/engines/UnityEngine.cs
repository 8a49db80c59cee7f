// Stands in for the parts of Unity that the package and its sample use. Each public member has the signature of
// Unity's, except those named Test..., which let a test play the engine and the player.
using System;
using System.Collections.Generic;
using System.Linq;

namespace AOT
{
    public class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }
}

namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt16, UInt32 }
}

namespace UnityEngine
{
    public enum MeshTopology { Triangles = 0, Lines = 3 }

    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) => (this.x, this.y) = (x, y);
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
        public static Vector3 operator +(Vector3 a, Vector3 b) => new(a.x + b.x, a.y + b.y, a.z + b.z);
    }

    public struct Color32
    {
        public byte r, g, b, a;
        public Color32(byte r, byte g, byte b, byte a) => (this.r, this.g, this.b, this.a) = (r, g, b, a);
    }

    public struct Ray
    {
        public Ray(Vector3 origin, Vector3 direction) => (this.origin, this.direction) = (origin, direction);
        public Vector3 origin { get; set; }
        public Vector3 direction { get; set; }
    }

    public class Object
    {
        public static readonly HashSet<Object> TestAlive = new();
        public Object() => TestAlive.Add(this);
        public static void Destroy(Object obj) => TestAlive.Remove(obj);
    }

    public sealed class Mesh : Object
    {
        private Rendering.IndexFormat format;
        public Vector3[] vertices { get; set; } = Array.Empty<Vector3>();
        public Vector3[] normals { get; set; }
        public int[] TestIndices { get; private set; } = Array.Empty<int>();

        public Rendering.IndexFormat indexFormat
        {
            get => format;
            set => (format, TestIndices) = (value, Array.Empty<int>());
        }

        public void Clear() => (vertices, TestIndices) = (Array.Empty<Vector3>(), Array.Empty<int>());
        public void SetVertices(Vector3[] inVertices) => vertices = InRange(inVertices, TestIndices);
        public void SetNormals(Vector3[] inNormals) => normals = OneEach(inNormals);
        public void SetUVs(int channel, Vector2[] uvs) => OneEach(uvs);
        public void SetColors(Color32[] inColors) => OneEach(inColors);
        public void SetTriangles(int[] triangles, int submesh) =>
            SetIndices(triangles, MeshTopology.Triangles, submesh);

        public void SetIndices(int[] indices, MeshTopology topology, int submesh)
        {
            InRange(vertices, indices);
            TestIndices =
                indices.Select(index => format == Rendering.IndexFormat.UInt16 ? (ushort)index : index).ToArray();
        }

        private static Vector3[] InRange(Vector3[] points, int[] indices) =>
            indices.All(index => index < points.Length)
                ? points : throw new ArgumentException("an index is out of range");

        private T[] OneEach<T>(T[] items) =>
            items.Length == vertices.Length ? items : throw new ArgumentException("not one for each vertex");
    }

    public sealed class GameObject : Object
    {
        private readonly List<Component> components = new();
        public GameObject(string name) { }
        public Transform transform { get; } = new();
        public T GetComponent<T>() => components.OfType<T>().FirstOrDefault();

        public T AddComponent<T>() where T : Component
        {
            T component = Activator.CreateInstance<T>();
            component.gameObject = this;
            components.Add(component);
            return component;
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
        public T GetComponent<T>() => gameObject.GetComponent<T>();
    }

    public class Transform : Component
    {
        public Vector3 position { get; set; }
        public Vector3 eulerAngles { get; set; }
        public void SetParent(Transform p) { }
    }

    public sealed class Camera : Component
    {
        public static Camera main { get; } = new GameObject("Camera").AddComponent<Camera>();

        // It looks straight down, and a pixel is a unit.
        public Ray ScreenPointToRay(Vector3 pos) =>
            new(transform.position + new Vector3(pos.x, 0, pos.y), new Vector3(0, -1, 0));
    }

    public class MonoBehaviour : Component { }

    public sealed class MeshFilter : Component
    {
        public Mesh sharedMesh { get; set; }
    }

    public class MeshRenderer : Component
    {
        public Material sharedMaterial { get; set; }
        public int sortingOrder { get; set; }
    }

    public sealed class Shader : Object
    {
        public static Shader Find(string name) => new();
    }

    public class Material : Object
    {
        public Material(Shader shader) { }
    }

    public static class Debug
    {
        public static void Log(object message) => Console.WriteLine(message);
    }

    public static class Time
    {
        public static float deltaTime => 1;
    }

    public static class Input
    {
        public static (float Axis, int Button, Vector3 Mouse) TestState { get; set; } = (0, -1, default);
        public static Vector3 mousePosition => TestState.Mouse;
        public static float GetAxis(string axisName) => TestState.Axis;
        public static bool GetMouseButtonDown(int button) => button == TestState.Button;
    }
}
