using System.Collections.Generic;
using System.IO;
using Quadrille;
using UnityEngine;

/// <summary>A first game: a left click builds, and a right click sends the unit.</summary>
public class FirstGame : MonoBehaviour
{
    private const float Radius = 0.3f, Speed = 4;

    private readonly Queue<Vector3> ahead = new();
    private QuadrilleTerrain terrain;
    private QuadrilleTown town;
    private Searcher searcher;
    private Transform unit;
    private Vector3 goal;

    private static string SaveFile => Path.Combine(Application.persistentDataPath, "first-game.world");

    private void Start()
    {
        (terrain, town) = (GetComponent<QuadrilleTerrain>(), GetComponent<QuadrilleTown>());
        searcher = new Searcher();
        if (File.Exists(SaveFile)) terrain.Open(GameWorld.Load(SaveFile));

        goal = (Vector3)terrain.Raycast(new UnityEngine.Ray(new Vector3(0, 100, 0), Vector3.down)).Point;
        unit = GameObject.CreatePrimitive(PrimitiveType.Capsule).transform;
        (unit.position, unit.localScale) = (goal, new Vector3(2 * Radius, 1, 2 * Radius));
        Camera.main.transform.position = goal + new Vector3(0, 9, -9);
        Camera.main.transform.eulerAngles = new Vector3(45, 0, 0);
    }

    private void Update()
    {
#if ENABLE_INPUT_SYSTEM && !ENABLE_LEGACY_INPUT_MANAGER
        var mouse = UnityEngine.InputSystem.Mouse.current;
        if (mouse != null && mouse.leftButton.wasPressedThisFrame) Build(mouse.position.ReadValue());
        if (mouse != null && mouse.rightButton.wasPressedThisFrame) Send(mouse.position.ReadValue());
#else
        if (Input.GetMouseButtonDown(0)) Build(Input.mousePosition);
        if (Input.GetMouseButtonDown(1)) Send(Input.mousePosition);
#endif
        float step = Speed * Time.deltaTime;
        while (ahead.Count > 0 && step >= Vector3.Distance(unit.position, ahead.Peek()))
        {
            step -= Vector3.Distance(unit.position, ahead.Peek());
            unit.position = ahead.Dequeue();
        }
        if (ahead.Count > 0) unit.position = Vector3.MoveTowards(unit.position, ahead.Peek(), step);
    }

    private void OnDestroy() => searcher?.Dispose();

    private void Build(Vector3 pointer)
    {
        var ray = Camera.main.ScreenPointToRay(pointer);
        // The unit's place stays free, and so does the one where it starts.
        var (vertex, grid) = (town.Raycast(ray).Empty?.Vertex, terrain.World.Grid);
        if (vertex == grid.VertexAt(unit.position) || vertex == grid.VertexAt(default)) return;
        town.Build(ray);
        terrain.World.Save(SaveFile);
        Plan();
    }

    private void Send(Vector3 pointer)
    {
        BlockHit hit = town.Raycast(Camera.main.ScreenPointToRay(pointer));
        if (hit.Found) goal = (Vector3)hit.Point;
        Plan();
    }

    private void Plan()
    {
        float story = town.Blocks.LayerHeight;
        Route route = searcher.Route(town.Blocks, unit.position, goal, stepHeight: story / 2, headroom: story, Radius);
        ahead.Clear();
        foreach (DVec3 point in route.Points) ahead.Enqueue((Vector3)point);
    }
}
