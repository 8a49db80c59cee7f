#nullable enable
using System;
using System.Collections.Generic;

namespace Quadrille.Samples
{
    /// <summary>What an engine does for a <see cref="GridDemo"/>. Lines are pairs of points.</summary>
    public interface IGridView
    {
        /// <summary>Draws a chunk at <paramref name="center"/>. The mesh is disposed afterward.</summary>
        void ShowChunk(Chunk chunk, Vec3 center, Mesh ground, Vec3[] edges);

        /// <summary>Stops drawing a chunk.</summary>
        void HideChunk(Chunk chunk);

        /// <summary>Draws the picked cell, the path and the walls, in place of the last ones.</summary>
        void ShowMarks(Vec3[] lines);
    }

    /// <summary>
    /// All of the sample that needs no engine: it streams the grid round a camera, picks cells and finds paths. Y is
    /// up.
    /// </summary>
    public sealed class GridDemo : IDisposable
    {
        // Lines lie a little above the ground, so that they show.
        private const float EdgeHeight = 0.005f, MarkHeight = 0.02f;

        private readonly IGridView view;
        private readonly Grid grid;
        private readonly Streamer streamer;
        private readonly InfiniteMap map;
        private readonly Noise noise;
        private readonly Searcher searcher = new();
        private readonly Search search = new() { Partial = true, Budget = 20_000 };
        private CellId? start, goal;

        /// <summary>Starts with no chunk shown.</summary>
        public GridDemo(ulong seed, Axes axes, IGridView view)
        {
            this.view = view;
            grid = new OrganicGrid(seed) { Axes = axes };
            streamer = new Streamer(grid);
            map = new InfiniteMap(grid);
            noise = new Noise(seed, new NoiseOptions { FeatureSize = 10 }) { Axes = axes };
        }

        /// <summary>
        /// Shows the chunks that have come within <paramref name="range"/> of the camera, and hides those that have
        /// left. Call it every frame.
        /// </summary>
        public void Follow(Vec3 camera, float range)
        {
            StreamChanges changes = streamer.Update(camera, range);
            foreach (Chunk chunk in changes.Left) view.HideChunk(chunk);

            Mesh[] meshes = grid.ChunkMeshes(changes.Entered);
            for (int i = 0; i < meshes.Length; i++)
            {
                using Mesh mesh = meshes[i];
                DVec3 center = grid.ChunkCenter(changes.Entered[i]);
                Paint(mesh, center);
                view.ShowChunk(changes.Entered[i], (Vec3)center, mesh, Edges(mesh));
            }
        }

        /// <summary>Picks the cell under a ray, and shows the path to it from the one picked before.</summary>
        public void Pick(Ray ray)
        {
            Hit hit = grid.Raycast(ray);
            if (!hit.Found) return;
            (start, goal) = (goal, hit.Cell);
            ShowMarks();
        }

        /// <summary>Makes the cell under a ray a wall, or opens it, and finds the path anew.</summary>
        public void ToggleWall(Ray ray)
        {
            Hit hit = grid.Raycast(ray);
            if (!hit.Found) return;
            map.SetWall(hit.Cell, !map.IsWall(hit.Cell));
            ShowMarks();
        }

        /// <inheritdoc/>
        public void Dispose()
        {
            searcher.Dispose();
            noise.Dispose();
            map.Dispose();
            streamer.Dispose();
            grid.Dispose();
        }

        private static Vec3 Lift(DVec3 point, float height) => new((float)point.X, height, (float)point.Z);

        private static Vec3[] Edges(Mesh mesh)
        {
            var positions = new Vec3[mesh.VertexCount];
            mesh.Fill(positions);
            var lines = new List<Vec3>();
            using CsrLease cells = mesh.LeaseCells();
            using Lease<int> across = mesh.LeaseAcross();
            for (int corner = 0; corner < cells.Items.Length; corner++)
            {
                // Of the two cells that share an edge, one draws it. Every cell has four corners.
                if (across.Span[corner] > corner) continue;
                lines.Add(Lift(positions[cells.Items[corner]], EdgeHeight));
                lines.Add(Lift(positions[cells[corner / 4][(corner + 1) % 4]], EdgeHeight));
            }
            return lines.ToArray();
        }

        private void Paint(Mesh mesh, DVec3 center)
        {
            var (tiles, colors) = (new byte[mesh.VertexCount], new Rgba[mesh.VertexCount]);
            noise.SampleVertices(mesh, heights: default, tiles, center);
            Palette.Paint(Palette.Landscape(), tiles, colors);
            mesh.SetColors(colors);
        }

        private void ShowMarks()
        {
            var (lines, corners) = (new List<Vec3>(), new DVec3[4]);
            void Line(DVec3 from, DVec3 to) => lines.AddRange(new[] { Lift(from, MarkHeight), Lift(to, MarkHeight) });

            foreach (CellId wall in map.Walls())
            {
                grid.CellCorners(wall, corners);
                for (int i = 0; i < 2; i++) Line(corners[i], corners[i + 2]);
            }
            if (goal is CellId picked)
            {
                grid.CellCorners(picked, corners);
                for (int i = 0; i < 4; i++) Line(corners[i], corners[(i + 1) % 4]);
            }
            if (start is CellId first && goal is CellId last)
            {
                Path<CellId> path = searcher.Find(map, first, last, search);
                var points = new DVec3[2 * path.Cells.Length];
                int count = map.Smooth(path.Cells, points);
                for (int i = 1; i < count; i++) Line(points[i - 1], points[i]);
            }
            view.ShowMarks(lines.ToArray());
        }
    }
}
