using System;
using System.Collections.Generic;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class SampleTests
    {
        public static void The_demo_streams_picks_and_walks_round_a_wall()
        {
            var view = new View();
            using var demo = new Samples.GridDemo(7, Axes.Godot, view);
            demo.Follow(default, 5);
            True(view.Shown.Contains(Chunk.Origin));
            demo.Follow(new Vec3(100, 5, 0), 5);
            True(view.Shown.Count > 6 && !view.Shown.Contains(Chunk.Origin));
            long before = GC.GetAllocatedBytesForCurrentThread();
            demo.Follow(new Vec3(100, 6, 0), 5);
            Equal(before, GC.GetAllocatedBytesForCurrentThread());

            static Ray Down(double x) => new(new DVec3(x, 5, 0.1), new DVec3(0, -1, 0));
            demo.Pick(new Ray(new DVec3(0, 5, 0), new DVec3(0, 1, 0)));
            Equal(0, view.Marks.Length);
            demo.Pick(Down(100));
            Equal(8, view.Marks.Length);
            demo.Pick(Down(103));
            Vec3[] open = view.Marks;
            Near(new DVec3(100, 0, 0.1), open[8], 0.3);
            Near(new DVec3(103, 0, 0.1), open[^1], 0.3);
            demo.ToggleWall(Down(103));
            True(view.Marks[^1] != open[^1], "a partial path");
            demo.ToggleWall(Down(103));
            Same(open, view.Marks);
        }

        private sealed class View : Samples.IGridView
        {
            public HashSet<Chunk> Shown { get; } = new();

            public Vec3[] Marks { get; private set; } = Array.Empty<Vec3>();

            public void ShowChunk(Chunk chunk, Vec3 center, Mesh ground, Vec3[] edges)
            {
                True(Shown.Add(chunk));
                // Euler's formula counts the edges.
                Equal(2 * (ground.VertexCount + ground.CellCount - 1), edges.Length);
                Equal(ground.VertexCount, ground.LeaseColors().Copy().Length);
            }

            public void HideChunk(Chunk chunk) => True(Shown.Remove(chunk));

            public void ShowMarks(Vec3[] lines) => Marks = lines;
        }
    }
}
