// Features on each kind of grid, as in benches/everything: the least time of an item, in shuffled order.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using Quadrille;

sealed class Everything : IDisposable
{
    static readonly (string Name, Func<int, Grid> Make)[] Kinds =
    {
        ("organic", _ => new OrganicGrid(11)),
        ("mesh", cells => new Grid(new OrganicGrid(11).Region(Chunk.Origin, (int)Math.Sqrt(cells / 300.0) + 1))),
        ("squares", _ => Grid.Endless(Tiling.Square)),
        ("hexes", _ => Grid.Endless(Tiling.PointyHex)),
        ("triangles", _ => Grid.Endless(Tiling.Triangle)),
        ("Cairo", _ => Grid.Endless(Pattern.Cairo)),
        ("Voronoi", _ => new VoronoiGrid(11)),
        ("wrapped", _ => new OrganicGrid(11).Wrapped(64, 64)),
        ("planet", _ => new Planet(11, 300)),
        ("hills", _ => new OrganicGrid(11).WithNoise(11, 3, new NoiseOptions { FeatureSize = 12 },
            new TerrainOptions { SeaLevel = null })),
    };

    /// <summary>The nanoseconds and the bytes of garbage of an item.</summary>
    readonly List<(string Feature, string Grid, double Time, double Bytes)> results;
    readonly string name;
    readonly Grid grid;
    readonly DVec3 center;
    readonly double width, reach;
    readonly DVec3[] points, centers;
    readonly CellId[] cells;
    /// <summary>For each of the first points, the cell up to twenty cells toward the center.</summary>
    readonly CellId[] goals;

    public static void Run()
    {
        foreach (int count in new[] { 100, 10_000, 100_000 })
        {
            var results = new List<(string Feature, string Grid, double Time, double Bytes)>();
            foreach (var (name, make) in Kinds)
            {
                using var scene = new Everything(name, make(count), count, results);
                scene.Ground();
                scene.Moving();
                scene.Building();
            }
            Console.WriteLine();
            Print($"ns, among {count} cells", Kinds.Select(it => it.Name).Append("garbage"));
            foreach (var row in results.GroupBy(it => it.Feature))
            {
                var byGrid = row.ToDictionary(it => it.Grid, it => $"{it.Time:F0}");
                var times = Kinds.Select(kind => byGrid.GetValueOrDefault(kind.Name, "-"));
                Print(row.Key, times.Append($"{row.Max(it => it.Bytes):F0} B"));
            }
        }
    }

    static void Print(string first, IEnumerable<string> columns) =>
        Console.WriteLine($"{first,-30}{string.Concat(columns.Select(it => $"{it,10}"))}");

    Everything(string name, Grid grid, int count, List<(string, string, double, double)> results)
    {
        (this.name, this.grid, this.results) = (name, grid, results);
        // At a planet's pole, up is +Y as on the others.
        center = name == "planet" ? grid.PointAtDegrees(90, 0) : default;
        using Mesh sample = grid.Region(grid.ChunkAt(center), 0, grid.ChunkAt(center));
        width = Math.Sqrt(sample.Area() / sample.CellCount);
        reach = width * Math.Sqrt(count) / 2;
        var random = new Random(1);
        double Anywhere() => (2 * random.NextDouble() - 1) * reach;
        points = Array.ConvertAll(new int[count], _ => new DVec3(Anywhere(), center.Y, Anywhere()));
        (cells, centers) = (new CellId[count], new DVec3[count]);
        grid.CellsAt(points, cells);
        grid.CellCenters(cells, centers);
        goals = Array.ConvertAll(points[..100], at =>
        {
            double share = 1 - Math.Min(reach, 20 * width) / Math.Sqrt(at.X * at.X + at.Z * at.Z);
            return grid.CellAt(new DVec3(at.X * share, at.Y, at.Z * share));
        });
    }

    public void Dispose() => grid.Dispose();

    Ray Slanted(int at) =>
        new(new DVec3(points[at].X + 20 * width, points[at].Y + 20 * width, points[at].Z), new DVec3(-1, -1, 0));

    void Ground()
    {
        var (found, offsets) = (new CellId[10 * cells.Length], new int[cells.Length + 1]);
        int few = Math.Min(cells.Length, 2000);
        using var streamer = new Streamer(grid);
        Chunk[] chunks = streamer.Update(center, reach).Entered.ToArray();
        using Mesh mesh = grid.Chunks(chunks, chunks[0]);
        Time("region, a cell", mesh.CellCount, () => grid.Chunks(chunks, chunks[0]).Dispose());
        Time("chunk meshes, a cell", mesh.CellCount, () => Array.ForEach(grid.ChunkMeshes(chunks), it => it.Dispose()));
        Time("centers by id, a cell", cells.Length, () => grid.CellCenters(cells, centers));
        Each("one center by id", cells.Length, at => grid.CellCenter(cells[at]));
        Time("neighbors by id, a cell", cells.Length, () => grid.CellNeighbors(cells, found, offsets));
        Each("one cell's neighbors", cells.Length, at => grid.CellNeighbors(cells[at], found));
        Time("picking many, a point", cells.Length, () => grid.CellsAt(points, cells));
        Each("picking one", cells.Length, at => grid.CellAt(points[at]));
        Each("a ray", few, at => grid.Raycast(Slanted(at)));
        Each("a small area", few, at => grid.CellsInCircle(points[at], 3 * width, found));

        using var world = new GameWorld(grid, 1);
        using var layer = new Layer<CellId, int>(world, "owners");
        var values = new int[cells.Length];
        Array.Fill(values, 1);
        Time("cell layer, a value", 2 * cells.Length, () => { layer.Set(cells, values); layer.Get(cells, values); });
        Each("one value set and got", few, at => layer.Set(cells[at], layer.Get(cells[at]) + 1));
        Time("saves, an edit", cells.Length, () => world.Restore(world.Encode()));
    }

    void Moving()
    {
        using var map = new InfiniteMap(grid);
        using var searcher = new Searcher();
        using var sight = new Sight();
        map.SetWallsAt(cells[100..].Where((_, at) => at % 10 == 0).Except(cells[..100]).Except(goals).ToArray(), true);
        DVec3[] ends = Array.ConvertAll(goals, goal => grid.CellCenter(goal));
        Each("one wall read", cells.Length, at => map.IsWall(cells[at]));
        Each("a short path", goals.Length, at => searcher.Find(map, cells[at], goals[at]));
        Each("a thin route", 20, at => searcher.Route(map, centers[at], ends[at]));
        Each("sight of cells, a view", goals.Length, at => sight.Cells(map, cells[at], 10 * width));
        Each("a line of sight", goals.Length, at => map.Sees(centers[at], ends[at]));

        using PathMap near = map.Around(center, 1.42 * reach + 2 * width);
        int[] goal = { Enumerable.Range(0, near.CellCount).First(cell => !near.IsWall(cell)) };
        using var field = new FlowField(near, goal);
        using var crowd = new Crowd(near, goal);
        Unit[] units = Array.ConvertAll(points, at => new Unit((Vec3)near.ToMap(at), (float)width));
        Time("flow field, a cell", near.CellCount, () => new FlowField(near, goal).Dispose());
        Each("one step of a flow field", near.CellCount, at => field.Next(at));
        Time("crowd's frame, a unit", units.Length, () => crowd.Advance(near, units, 1f / 60));
    }

    void Building()
    {
        // Tiles need quads.
        if (name is "hexes" or "triangles" or "Cairo" or "Voronoi") return;
        using var town = new Blocks(grid, (float)width);
        using var tiles = TileSet.BuiltIn();
        VertexId[] vertices = Array.ConvertAll(points, at => grid.VertexAt(at));
        IEnumerable<Block> House(VertexId vertex, int at) =>
            Enumerable.Range(0, 1 + at % 3).Select(layer => new Block(vertex, layer));
        town.Set(vertices.Where((_, at) => at % 2 == 0).SelectMany(House).ToArray(), true);
        Each("blocks hit, a ray", 100, at => town.Raycast(Slanted(at)));
        Each("blocks clicked, a click", 100, at =>
        {
            var block = new Block(vertices[at], 1);
            town.MeshCells(tiles, town.Set(block, !town.IsFilled(block)), block.Vertex.Chunk).Dispose();
        });
        using Mesh mesh = town.MeshChunk(tiles, vertices[0].Chunk, vertices[0].Chunk);
        var (positions, normals) = (new Vec3[mesh.VertexCount], new Vec3[mesh.VertexCount]);
        var (colors, indices) = (new Rgba[mesh.VertexCount], new int[3 * mesh.TriangleCount]);
        Time("engine's buffers, a vertex", positions.Length,
            () => mesh.Fill(positions: positions, normals: normals, colors: colors, indices: indices));
    }

    void Each(string feature, int count, Action<int> call) => Time(feature, count, () =>
    {
        for (int at = 0; at < count; at++) call(at);
    });

    void Time(string feature, int items, Action work)
    {
        var (least, bytes) = (long.MaxValue, 0L);
        for (int round = 0; round < 4; round++)
        {
            var (allocated, started) = (GC.GetAllocatedBytesForCurrentThread(), Stopwatch.GetTimestamp());
            work();
            least = Math.Min(least, Stopwatch.GetTimestamp() - started);
            bytes = GC.GetAllocatedBytesForCurrentThread() - allocated;
        }
        results.Add((feature, name, least * 1e9 / Stopwatch.Frequency / items, (double)bytes / items));
    }
}
