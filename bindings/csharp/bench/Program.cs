// The calls of benches/calls.rs, from C# and in Unity's axes. Each line has a case, its least time in nanoseconds for
// each item, and a sum of its answers.
using System;
using System.Diagnostics;
using System.Linq;
using Quadrille;

const int Count = 4096, Rounds = 100;

Library.SetThreads(1);
Library.DefaultAxes = Axes.Unity;
if (args.Contains("everything"))
{
    Everything.Run();
    return;
}
static double Scatter(int item, int step) => item * step % 4093 / 128.0 - 16;
DVec3[] points = Enumerable.Range(0, Count).Select(i => new DVec3(Scatter(i, 7919), 0, Scatter(i, 104_729))).ToArray();

using var grid = new OrganicGrid(7);
var cellCount = new int[1];
Measure("region/batch", cellCount, count => count, () =>
{
    using Mesh region = grid.Region(Chunk.Origin, 2);
    cellCount[0] = region.CellCount;
});

var ids = new CellId[Count];
Measure("organic_cells/batch", ids, id => id.Index, () => grid.CellsAt(points, ids));
Measure("organic_cells/single", ids, id => id.Index, () =>
{
    for (int i = 0; i < Count; i++) ids[i] = grid.CellAt(points[i]);
});

using Mesh mesh = grid.Region(Chunk.Origin, 8);
var (rounded, numbers) = (Array.ConvertAll(points, point => (Vec3)point), new int[Count]);
Measure("mesh_cells/batch", numbers, cell => cell, () => mesh.CellsAt(rounded, numbers));
Measure("mesh_cells/single", numbers, cell => cell, () =>
{
    for (int i = 0; i < Count; i++) numbers[i] = mesh.CellAt(rounded[i]);
});

using var noise = new Noise(7);
var heights = new float[Count];
Measure("noise/batch", heights, BitConverter.SingleToInt32Bits, () => noise.Sample(points, heights));
Measure("noise/single", heights, BitConverter.SingleToInt32Bits, () =>
{
    for (int i = 0; i < Count; i++) heights[i] = noise.HeightAt(points[i]);
});

using var placement = new Placement(new Rules(1));
placement.AddTowers(points.AsSpan(0, 300), new Tower[300]);
var verdicts = new Verdict[Count];
Measure("placement/batch", verdicts, verdict => verdict.IsLegal ? 1 : 0, () => placement.Check(points, verdicts));
Measure("placement/single", verdicts, verdict => verdict.IsLegal ? 1 : 0, () =>
{
    for (int i = 0; i < Count; i++) verdicts[i] = placement.Check(points[i]);
});

using var map = PathMap.Squares(64, 64);
using var batch = new Batch();
using var searcher = new Searcher();
PathQuery[] queries = Enumerable.Range(0, Count).Select(cell => new PathQuery(cell, cell ^ 0x83)).ToArray();
Measure("paths/batch", numbers, length => length, () =>
{
    ReadOnlySpan<Path<int>> paths = batch.Find(map, queries);
    for (int i = 0; i < Count; i++) numbers[i] = paths[i].Cells.Length;
});
Measure("paths/single", numbers, length => length, () =>
{
    for (int i = 0; i < Count; i++) numbers[i] = searcher.Find(map, queries[i].Start, queries[i].Goal).Cells.Length;
});

// Times the work, which writes the answers, and then sums those.
static void Measure<T>(string name, T[] answers, Func<T, int> value, Action work)
{
    Array.Clear(answers);
    // The runtime optimizes a method only after it has run for a while.
    for (var warming = Stopwatch.StartNew(); warming.ElapsedMilliseconds < 400;) work();
    long least = long.MaxValue;
    for (int round = 0; round < Rounds; round++)
    {
        long started = Stopwatch.GetTimestamp();
        work();
        least = Math.Min(least, Stopwatch.GetTimestamp() - started);
    }
    uint sum = answers.Aggregate(0u, (total, answer) => total + (uint)value(answer));
    Console.WriteLine(FormattableString.Invariant($"{name} {least * 1e9 / Stopwatch.Frequency / answers.Length:F1} {sum}"));
}
