// Stands in for the parts of Godot that the sample uses. Each public member can be called as Godot's is, except those
// named Test..., which let a test play the engine and the player.
using System;
using System.Collections.Generic;

namespace Godot.Collections
{
    public sealed class Array
    {
        private Variant[] items = System.Array.Empty<Variant>();
        public int Count => items.Length;
        public Variant this[int index] { get => items[index]; set => items[index] = value; }
        public void Resize(int newSize) => System.Array.Resize(ref items, newSize);
    }
}

namespace Godot
{
    public enum MouseButton : long { None, Left, Right }

    public struct Vector2
    {
        public float X, Y;
        public Vector2(float x, float y) => (X, Y) = (x, y);
    }

    public struct Vector3
    {
        public float X, Y, Z;
        public Vector3(float x, float y, float z) => (X, Y, Z) = (x, y, z);
        public static Vector3 operator +(Vector3 a, Vector3 b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
    }

    public struct Color
    {
        public float R, G, B, A;
        public Color(float r, float g, float b, float a = 1) => (R, G, B, A) = (r, g, b, a);
    }

    public struct Variant
    {
        public object Obj { get; private set; }
        public static implicit operator Variant(int[] from) => new() { Obj = from };
        public static implicit operator Variant(Vector2[] from) => new() { Obj = from };
        public static implicit operator Variant(Vector3[] from) => new() { Obj = from };
        public static implicit operator Variant(Color[] from) => new() { Obj = from };
    }

    public class Mesh
    {
        public enum ArrayType : long { Vertex = 0, Normal = 1, Color = 3, TexUV = 4, Index = 12, Max = 13 }

        public enum PrimitiveType : long { Lines = 1, Triangles = 3 }
    }

    // It is here because the library has the same name.
    public class Noise { }

    public class ArrayMesh : Mesh
    {
        public List<(Collections.Array Arrays, string Name)> TestSurfaces { get; } = new();
        public Collections.Array TestArrays => TestSurfaces.Count == 0 ? null : TestSurfaces[0].Arrays;

        public void AddSurfaceFromArrays(PrimitiveType primitive, Collections.Array arrays) =>
            TestSurfaces.Add(arrays.Count == (int)ArrayType.Max && arrays[0].Obj is Vector3[] { Length: > 0 }
                ? (arrays, "")
                : throw new ArgumentException("a surface needs every slot, and vertices"));

        public void SurfaceSetName(int surfIdx, string name) =>
            TestSurfaces[surfIdx] = (TestSurfaces[surfIdx].Arrays, name);
    }

    public class Material { }

    public class BaseMaterial3D : Material
    {
        public enum ShadingModeEnum : long { Unshaded }

        public Color AlbedoColor { get; set; }
        public ShadingModeEnum ShadingMode { get; set; }
        public bool VertexColorUseAsAlbedo { get; set; }
        public bool VertexColorIsSrgb { get; set; }
    }

    public class StandardMaterial3D : BaseMaterial3D { }

    public class InputEvent { }

    public class InputEventMouseButton : InputEvent
    {
        public MouseButton ButtonIndex { get; set; }
        public bool Pressed { get; set; }
        public Vector2 Position { get; set; }
    }

    public static class Input
    {
        public static Vector2 TestKeys { get; set; }
        public static Vector2 GetVector(string negativeX, string positiveX, string negativeY, string positiveY) =>
            TestKeys;
    }

    public class Node
    {
        private Node parent;
        public List<Node> TestChildren { get; } = new();
        public void AddChild(Node node) => (node.parent = this).TestChildren.Add(node);
        public void QueueFree() => parent.TestChildren.Remove(this);
        public virtual void _Ready() { }
        public virtual void _Process(double delta) { }
        public virtual void _UnhandledInput(InputEvent @event) { }
        public virtual void _ExitTree() { }
    }

    public class Node3D : Node
    {
        public Vector3 Position { get; set; }
        public Vector3 RotationDegrees { get; set; }
    }

    public class MeshInstance3D : Node3D
    {
        public Mesh Mesh { get; set; }
        public Material MaterialOverride { get; set; }
    }

    // It looks straight down, and a pixel is a unit.
    public class Camera3D : Node3D
    {
        public Vector3 ProjectRayOrigin(Vector2 screenPoint) => Position + new Vector3(screenPoint.X, 0, screenPoint.Y);
        public Vector3 ProjectRayNormal(Vector2 screenPoint) => new(0, -1, 0);
    }
}
