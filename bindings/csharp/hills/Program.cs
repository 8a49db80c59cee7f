// A city builder on endless hills. The first run plays and saves. The second finds the same town.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Quadrille;

Library.DefaultAxes = Axes.Unity;
string file = args.Length > 0 ? args[0] : "town.world";
bool saved = File.Exists(file);
using var world = saved ? GameWorld.Load(file) : NewWorld();
using var tiles = TileSet.BuiltIn();
// Stands for the engine: the triangles of the ground and of the town in each chunk.
var scene = new Dictionary<Chunk, int>();

// The camera flies in from the west.
using var streamer = new Streamer(world.Grid);
for (int x = -60; x <= 0; x++)
{
    StreamChanges changes = streamer.Update(new DVec3(x, 0, 0), range: 15);
    foreach (Chunk chunk in changes.Left) scene.Remove(chunk);
    Draw(changes.Entered);
}
if (!saved)
{
    Play();
    world.Save(file);
}
Console.WriteLine($"{world.Blocks.Filled().Length} blocks, {scene.Values.Sum()} triangles");

static GameWorld NewWorld()
{
    using var flat = new OrganicGrid(seed: 7);
    using var hills = flat.WithNoise(seed: 7, height: 3, new NoiseOptions { FeatureSize = 8, Water = 0.2f });
    return new GameWorld(hills, layerHeight: 0.22f);
}

void Draw(ReadOnlySpan<Chunk> chunks)
{
    Mesh[] meshes = world.Grid.ChunkMeshes(chunks);
    for (int i = 0; i < chunks.Length; i++)
    {
        // Both meshes count from the chunk's center, and have normals and colors.
        using Mesh ground = meshes[i], town = world.Blocks.MeshChunk(tiles, chunks[i], origin: chunks[i]);
        scene[chunks[i]] = ground.TriangleCount + town.TriangleCount;
    }
}

void Play()
{
    // Clicks from a camera. Each builds on the ground, or against the block that it meets.
    for (int click = 0; click < 60; click++)
    {
        var ray = new Ray(new DVec3(0, 8, -6), new DVec3(click % 5 * 0.2, -8, 6 + click % 4 * 0.2));
        if (world.Blocks.Raycast(ray).Empty is not Block slot) continue;
        Draw(world.Blocks.Set(slot, filled: true).ToArray().Select(at => at.Cell.Chunk).Distinct().ToArray());
        world.Commit();
    }

    // A field with a lake in it, and the way round.
    foreach (var (radius, height) in new[] { (4, 0.3f), (2, -0.5f) })
    {
        Draw(world.Sculpt(new DVec3(8, 0, 0), radius, Brush.Level, height));
        world.Commit();
    }
    using var searcher = new Searcher();
    CellId from = world.Grid.CellAt(new DVec3(5, 0, 0)), to = world.Grid.CellAt(new DVec3(11, 0, 0));
    double round = searcher.Find(world.Map, from, to).Cost;

    // Without the lake, the way is straight.
    if (world.Undo(out ReadOnlySpan<Chunk> changed)) Draw(changed);
    double straight = searcher.Find(world.Map, from, to).Cost;
    Console.WriteLine(FormattableString.Invariant($"round the lake: {round:F1}; once that is undone: {straight:F1}"));
}
