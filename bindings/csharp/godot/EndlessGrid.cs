using System;
using System.Collections.Generic;
using Godot;
using Quadrille;
using Quadrille.Samples;
using Mesh = Godot.Mesh;

/// <summary>
/// The arrow keys move the camera. A left click picks a cell and finds the path from the last one, and a right click
/// builds or removes a wall.
/// </summary>
public partial class EndlessGrid : Node3D, IGridView
{
    private const float Reach = 16, Speed = 6;

    private readonly Dictionary<Chunk, Node3D> chunks = new();
    private readonly StandardMaterial3D groundMaterial = Unshaded(1, 1, 1), edgeMaterial = Unshaded(0.1f, 0.1f, 0.15f);
    private readonly Camera3D camera =
        new() { Position = new Vector3(0, 6, 3), RotationDegrees = new Vector3(-65, 0, 0) };
    private readonly MeshInstance3D marks = new() { MaterialOverride = Unshaded(1, 0.15f, 0.15f) };
    private GridDemo demo;

    public override void _Ready()
    {
        AddChild(camera);
        AddChild(marks);
        demo = new GridDemo(seed: 7, Axes.Godot, this);
    }

    public override void _Process(double delta)
    {
        Vector2 keys = Input.GetVector("ui_left", "ui_right", "ui_up", "ui_down");
        float step = Speed * (float)delta;
        camera.Position += new Vector3(step * keys.X, 0, step * keys.Y);
        demo.Follow(camera.Position.ToQuadrille(), Reach);
    }

    public override void _UnhandledInput(InputEvent @event)
    {
        if (@event is not InputEventMouseButton { Pressed: true } click) return;
        if (click.ButtonIndex == MouseButton.Left) demo.Pick(camera.RayThrough(click.Position));
        if (click.ButtonIndex == MouseButton.Right) demo.ToggleWall(camera.RayThrough(click.Position));
    }

    public override void _ExitTree() => demo.Dispose();

    void IGridView.ShowChunk(Chunk chunk, Vec3 center, Quadrille.Mesh ground, Vec3[] edges)
    {
        var shown = new MeshInstance3D
        {
            Mesh = ground.ToGodot(),
            MaterialOverride = groundMaterial,
            Position = center.ToGodot()
        };
        shown.AddChild(new MeshInstance3D { Mesh = Lines(edges), MaterialOverride = edgeMaterial });
        AddChild(chunks[chunk] = shown);
    }

    void IGridView.HideChunk(Chunk chunk)
    {
        if (chunks.Remove(chunk, out Node3D shown)) shown.QueueFree();
    }

    void IGridView.ShowMarks(Vec3[] lines) => marks.Mesh = lines.Length == 0 ? null : Lines(lines);

    private static StandardMaterial3D Unshaded(float red, float green, float blue) => new()
    {
        AlbedoColor = new Color(red, green, blue),
        ShadingMode = BaseMaterial3D.ShadingModeEnum.Unshaded,
        VertexColorUseAsAlbedo = true,
        VertexColorIsSrgb = true,
    };

    private static ArrayMesh Lines(Vec3[] points)
    {
        var (mesh, arrays) = (new ArrayMesh(), new Godot.Collections.Array());
        arrays.Resize((int)Mesh.ArrayType.Max);
        arrays[(int)Mesh.ArrayType.Vertex] = Array.ConvertAll(points, point => point.ToGodot());
        mesh.AddSurfaceFromArrays(Mesh.PrimitiveType.Lines, arrays);
        return mesh;
    }
}
