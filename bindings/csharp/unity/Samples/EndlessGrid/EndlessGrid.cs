using System;
using System.Collections.Generic;
using System.Linq;
using Quadrille;
using Quadrille.Samples;
using UnityEngine;
using Mesh = UnityEngine.Mesh;

/// <summary>
/// Add this to an empty object at the origin. The arrow keys move the camera. A left click picks a cell and finds the
/// path from the last one, and a right click builds or removes a wall.
/// </summary>
public sealed class EndlessGrid : MonoBehaviour, IGridView
{
    public int seed = 7;
    public float range = 14, speed = 6;

    private readonly Dictionary<Chunk, GameObject[]> chunks = new();
    private GridDemo demo;
    private Material material;
    private GameObject marks;

    public void ShowChunk(Chunk chunk, Vec3 center, Quadrille.Mesh ground, Vec3[] edges) => chunks[chunk] = new[]
    {
        Show(ground.ToUnity(), center, order: 0),
        Show(Lines(edges, new Color32(30, 30, 40, 255)), center, order: 1),
    };

    public void HideChunk(Chunk chunk)
    {
        if (chunks.Remove(chunk, out GameObject[] shown)) Array.ForEach(shown, Hide);
    }

    public void ShowMarks(Vec3[] lines)
    {
        Hide(marks);
        marks = Show(Lines(lines, new Color32(255, 40, 40, 255)), default, order: 2);
    }

    private void Start()
    {
        Camera.main.transform.position = new Vector3(0, 6, -3);
        Camera.main.transform.eulerAngles = new Vector3(65, 0, 0);
    }

    private void OnEnable()
    {
        material = new Material(Shader.Find("Sprites/Default"));
        demo = new GridDemo((ulong)seed, Axes.Unity, this);
    }

    private void Update()
    {
        Camera eye = Camera.main;
        float step = speed * Time.deltaTime;
        Vector2 keys = Controls.Arrows;
        eye.transform.position += new Vector3(step * keys.x, 0, step * keys.y);
        demo.Follow(eye.transform.position, range);
        if (Controls.LeftClick) demo.Pick(eye.ScreenPointToRay(Controls.Pointer));
        if (Controls.RightClick) demo.ToggleWall(eye.ScreenPointToRay(Controls.Pointer));
    }

    // This also runs before the editor reloads scripts.
    private void OnDisable()
    {
        foreach (Chunk chunk in chunks.Keys.ToArray()) HideChunk(chunk);
        Hide(marks);
        Destroy(material);
        demo.Dispose();
    }

    private static Mesh Lines(Vec3[] points, Color32 color)
    {
        var mesh = new Mesh();
        mesh.SetVertices(Array.ConvertAll(points, point => (Vector3)point));
        mesh.SetColors(Enumerable.Repeat(color, points.Length).ToArray());
        mesh.SetIndices(Enumerable.Range(0, points.Length).ToArray(), MeshTopology.Lines, 0);
        return mesh;
    }

    private static void Hide(GameObject shown)
    {
        if (shown == null) return;
        // Unity does not collect meshes.
        Destroy(shown.GetComponent<MeshFilter>().sharedMesh);
        Destroy(shown);
    }

    private GameObject Show(Mesh mesh, Vector3 position, int order)
    {
        var shown = new GameObject("Grid");
        shown.transform.SetParent(transform);
        shown.transform.position = position;
        shown.AddComponent<MeshFilter>().sharedMesh = mesh;
        MeshRenderer drawn = shown.AddComponent<MeshRenderer>();
        (drawn.sharedMaterial, drawn.sortingOrder) = (material, order);
        return shown;
    }
}
