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

    public enum HideFlags { None = 0, DontSave = 52 }

    public enum PrimitiveType { Capsule = 1 }

    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) => (this.x, this.y) = (x, y);
        public static implicit operator Vector3(Vector2 v) => new(v.x, v.y, 0);
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
        public static Vector3 operator +(Vector3 a, Vector3 b) => new(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a) => new(-a.x, -a.y, -a.z);
        public static Vector3 operator *(Vector3 a, float d) => new(a.x * d, a.y * d, a.z * d);
        public static Vector3 down => new(0, -1, 0);

        public static float Distance(Vector3 a, Vector3 b) =>
            new System.Numerics.Vector3(a.x - b.x, a.y - b.y, a.z - b.z).Length();

        public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta) =>
            Distance(current, target) <= maxDistanceDelta
                ? target : current + (target + -current) * (maxDistanceDelta / Distance(current, target));
    }

    public struct Color
    {
        public float r, g, b, a;
        public Color(float r, float g, float b, float a) => (this.r, this.g, this.b, this.a) = (r, g, b, a);
        public Color gamma => new(MathF.Pow(r, 1 / 2.2f), MathF.Pow(g, 1 / 2.2f), MathF.Pow(b, 1 / 2.2f), a);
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
        private static readonly int MainThread = Environment.CurrentManagedThreadId;

        public Object() => TestAlive.Add(Environment.CurrentManagedThreadId == MainThread
            ? this : throw new InvalidOperationException("only the main thread may make an object"));

        public string name { get; set; }
        public HideFlags hideFlags { get; set; }
        public static void DestroyImmediate(Object obj) => TestAlive.Remove(obj);

        public static void Destroy(Object obj) => TestAlive.Remove(
            Application.isPlaying ? obj : throw new InvalidOperationException("Destroy is not for edit mode"));
    }

    public sealed class Mesh : Object
    {
        private Rendering.IndexFormat format;
        public Vector3[] vertices { get; set; } = Array.Empty<Vector3>();
        public Vector3[] normals { get; set; }
        public Color32[] TestColors { get; private set; }
        public int[][] TestSubmeshes { get; private set; } = { Array.Empty<int>() };
        public int[] TestIndices => TestSubmeshes.SelectMany(indices => indices).ToArray();

        public int subMeshCount
        {
            get => TestSubmeshes.Length;
            set => TestSubmeshes = Enumerable.Repeat(Array.Empty<int>(), value).ToArray();
        }

        public Rendering.IndexFormat indexFormat
        {
            get => format;
            set => (format, subMeshCount) = (value, 1);
        }

        public void Clear() => (vertices, subMeshCount) = (Array.Empty<Vector3>(), 1);
        public void SetVertices(Vector3[] inVertices) => vertices = InRange(inVertices, TestIndices);
        public void SetNormals(Vector3[] inNormals) => normals = OneEach(inNormals);
        public void SetUVs(int channel, Vector2[] uvs) => OneEach(uvs);
        public void SetColors(Color32[] inColors) => TestColors = OneEach(inColors);

        public void SetTriangles(
            int[] triangles, int trianglesStart, int trianglesLength, int submesh, bool calculateBounds = true,
            int baseVertex = 0) =>
            SetIndices(triangles.AsSpan(trianglesStart, trianglesLength).ToArray(), MeshTopology.Triangles, submesh);

        public void SetIndices(int[] indices, MeshTopology topology, int submesh)
        {
            InRange(vertices, indices);
            TestSubmeshes[submesh] =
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
        public GameObject(string name) => (this.name, transform) = (name, AddComponent<Transform>());
        public Transform transform { get; }
        public int layer { get; set; }
        public bool activeInHierarchy => true;
        public T GetComponent<T>() => components.OfType<T>().FirstOrDefault();

        // Its capsule is two pyramids, as high and as wide as Unity's.
        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            var made = new GameObject(type.ToString());
            Mesh mesh = made.AddComponent<MeshFilter>().sharedMesh = new Mesh();
            mesh.SetVertices(new Vector3[]
                { new(0.5f, 0, 0), new(0, 0, -0.5f), new(-0.5f, 0, 0), new(0, 0, 0.5f), new(0, 1, 0), new(0, -1, 0) });
            mesh.SetColors(Enumerable.Repeat(new Color32(255, 255, 255, 255), 6).ToArray());
            mesh.SetIndices(Enumerable.Range(0, 4).SelectMany(at => new[] { at, (at + 1) % 4, 4, (at + 1) % 4, at, 5 })
                .ToArray(), MeshTopology.Triangles, 0);
            return made;
        }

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

    // Its turn and its scale move no children.
    public class Transform : Component
    {
        public Transform parent { get; private set; }
        public Vector3 localPosition { get; set; }
        public Vector3 eulerAngles { get; set; }
        public Vector3 localScale { get; set; } = new(1, 1, 1);

        public Vector3 position
        {
            get => (parent?.position ?? default) + localPosition;
            set => localPosition = parent?.InverseTransformPoint(value) ?? value;
        }

        public void SetParent(Transform p) => SetParent(p, worldPositionStays: true);
        public Vector3 InverseTransformPoint(Vector3 position) => position + -this.position;
        public Vector3 InverseTransformVector(Vector3 vector) => vector;

        public Vector3 TestPlace(Vector3 point) =>
            position + new Vector3(point.x * localScale.x, point.y * localScale.y, point.z * localScale.z);
        public Vector3 TransformVector(Vector3 vector) => vector;

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            Vector3 before = position;
            this.parent = parent;
            if (worldPositionStays) position = before;
        }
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
        public bool enabled { get; set; } = true;
        public Material[] sharedMaterials { get; set; }
        public Material sharedMaterial { get => sharedMaterials[0]; set => sharedMaterials = new[] { value }; }
        public int sortingOrder { get; set; }
    }

    public class MeshCollider : Component
    {
        public bool enabled { get; set; } = true;
        public Mesh sharedMesh { get; set; }
    }

    public sealed class Shader : Object
    {
        public static Shader Find(string name) => new();
    }

    public class Material : Object
    {
        public Material(Shader shader) => _ = shader ?? throw new ArgumentNullException(nameof(shader));
        public Color color { get; set; }
        public Texture mainTexture { get; set; }
    }

    public class Texture : Object { }

    public sealed class Texture2D : Texture
    {
        public Texture2D(int width, int height) { }
        public byte[] TestFile { get; set; }
    }

    public static class ImageConversion
    {
        public static bool LoadImage(this Texture2D tex, byte[] data, bool markNonReadable) =>
            (tex.TestFile = data).Length > 0;
    }

    public class TextAsset : Object
    {
        public byte[] TestBytes { get; set; }
        public byte[] bytes => TestBytes;
    }

    // The tests run in the package's folder.
    public static class Resources
    {
        public static T Load<T>(string path) where T : Object =>
            System.IO.File.Exists($"Runtime/Resources/{path}.shader") ? Activator.CreateInstance<T>() : null;
    }

    public static class Application
    {
        public static bool TestIsEditing { get; set; }
        public static bool isPlaying => !TestIsEditing;
        public static string TestDataPath { get; set; }
        public static string persistentDataPath => TestDataPath;
    }

    public static class Debug
    {
        public static List<string> TestWarnings { get; } = new();
        public static void LogWarning(object message, Object context) => TestWarnings.Add((string)message);
    }

    public static class Time
    {
        public static float TestDeltaTime { get; set; } = 1;
        public static float deltaTime => TestDeltaTime;
    }
}
