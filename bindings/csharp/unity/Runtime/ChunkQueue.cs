using System;
using System.Collections.Generic;
using System.Threading.Tasks;

namespace Quadrille
{
    /// <summary>
    /// The chunks that wait to be drawn, nearest first. A worker makes them into the grid's cache, and only their names
    /// come back, so an edit meanwhile cannot leave a stale mesh.
    /// </summary>
    internal sealed class ChunkQueue : IDisposable
    {
        // Enough for neighbors to share their work, and few enough to stay in the cache until they are drawn.
        private const int Batch = 32;

        private readonly Grid grid;
        private readonly HashSet<Chunk> wanted = new();
        private readonly Queue<Chunk> waiting = new(), ready = new();
        private Task<Chunk[]> worker;

        public ChunkQueue(Grid grid) => this.grid = grid;

        public int Count => wanted.Count;

        public void Add(Chunk chunk)
        {
            if (wanted.Add(chunk)) waiting.Enqueue(chunk);
        }

        public void Remove(Chunk chunk) => wanted.Remove(chunk);

        /// <summary>Takes a chunk that has been made. With <paramref name="wait"/>, it fails only if none is left.</summary>
        public bool TryTake(bool wait, out Chunk chunk)
        {
            do
            {
                if (worker != null && (worker.IsCompleted || (wait && ready.Count == 0)))
                {
                    Task<Chunk[]> done = worker;
                    worker = null;
                    foreach (Chunk made in done.Result) ready.Enqueue(made);
                }
                if (worker == null && waiting.Count > 0 && ready.Count < Batch) Start();
                while (ready.TryDequeue(out chunk))
                    if (wanted.Remove(chunk)) return true;
            }
            while (wait && wanted.Count > 0);
            return false;
        }

        /// <summary>Waits for the worker, which must not outlive the scripts that the editor unloads.</summary>
        public void Dispose() => worker?.Wait();

        private void Start()
        {
            var batch = new List<Chunk>(Batch);
            while (batch.Count < Batch && waiting.TryDequeue(out Chunk chunk))
                if (wanted.Contains(chunk)) batch.Add(chunk);
            Chunk[] chunks = batch.ToArray();
#if UNITY_WEBGL && !UNITY_EDITOR
            worker = Task.FromResult(Make(chunks));
#else
            worker = Task.Run(() => Make(chunks));
#endif
        }

        private Chunk[] Make(Chunk[] chunks)
        {
            try
            {
                foreach (Mesh mesh in grid.ChunkMeshes(chunks)) mesh.Dispose();
            }
            catch (Exception failure) when (failure is QuadrilleException or ObjectDisposedException)
            {
                // Drawing the chunk meets the same fault, on the thread that can report it.
            }
            return chunks;
        }
    }
}
