using System;
using System.Collections.Generic;
using UnityEngine;

namespace Quadrille
{
    /// <summary>
    /// Endless terrain that streams round a camera. Its methods take points and rays in world space.
    /// </summary>
    [ExecuteAlways, DisallowMultipleComponent, AddComponentMenu("Quadrille/Terrain")]
    public sealed class QuadrilleTerrain : MonoBehaviour
    {
        [Tooltip("Edits stay through a change. With another seed or grid, they wait for the old one to return.")]
        public TerrainSettings settings = TerrainSettings.Default;

        [Tooltip("What to stream round. Without one, the main camera.")]
        public Transform viewer;

        [Tooltip("How far from the viewer there is ground, seen from above.")]
        public float range = 60;

        [Tooltip("Without one, the ground shows its vertex colors.")]
        public Material material;

        [Tooltip("Whether each chunk has a mesh collider.")]
        public bool colliders = true;

        [Tooltip("The most chunks to hand to Unity in one frame of the game.")]
        public int chunksPerFrame = 4;

        // What the loader has told, and the scene does not show yet. A listener may throw, stream or close the world,
        // and what is left here is then still shown, or dropped with the world.
        private readonly Queue<(Chunk Chunk, bool Enters)> due = new();
        private TerrainSettings? built;
        private KeptEdits kept = new();
        // The world while this is disabled.
        private GameWorld resting;
        private Loader loader;
        private ChunkObjects objects;
        private bool isStale;
        private string complaint;

        /// <summary>A new world is here, with no chunk shown yet.</summary>
        public event Action WorldOpened;

        /// <summary>A chunk came into range or was drawn again, with this object.</summary>
        public event Action<Chunk, GameObject> ChunkShown;

        /// <summary>A chunk went out of range.</summary>
        public event Action<Chunk> ChunkHidden;

        /// <summary>The grid and all edits. It is null while this is disabled, or if a setting is refused.</summary>
        public GameWorld World { get; private set; }

        /// <summary>The chunk whose center is at this object's position. Pass it to the world's calls.</summary>
        public Chunk Origin { get; private set; }

        /// <summary>The number of chunks that are in range and not yet shown.</summary>
        public int Pending => (loader?.Pending ?? 0) + due.Count;

        /// <summary>The chunks that are shown.</summary>
        public IEnumerable<Chunk> Chunks => objects?.Chunks ?? Array.Empty<Chunk>();

        /// <summary>Whether the world began with no edits, and no town has had its turn to grow on it.</summary>
        internal bool AwaitsTown { get; set; }

        internal bool IsUntouched => World.Encode().AsSpan().SequenceEqual(kept.Untouched);

        private GameWorld Opened => World ?? throw new InvalidOperationException(
            "this terrain has no world; enable it, and mend any setting that the console names");

        private DVec3 Eye => transform.InverseTransformPoint(
            (viewer != null ? viewer : Camera.main != null ? Camera.main.transform : transform).position);

        /// <summary>Shows another world, such as one that <c>GameWorld.Read</c> gave, and disposes it later.</summary>
        public void Open(GameWorld world) =>
            Open(world ?? throw new ArgumentNullException(nameof(world)), isUntouched: false);

        /// <summary>Makes the world anew from the settings, and drops all edits, also those that wait.</summary>
        public void Rebuild()
        {
            Drop();
            kept = new KeptEdits();
            Remake();
        }

        /// <summary>Shows all chunks in range before it returns, as a game needs before it drops a player.</summary>
        public void Complete() => Stream(wait: true);

        /// <summary>Draws those of some chunks again that are shown, after an edit of <see cref="World"/>.</summary>
        public void Redraw(ReadOnlySpan<Chunk> chunks)
        {
            // A listener may edit the world, which overwrites the span.
            foreach (Chunk chunk in chunks.ToArray())
                if (objects?.Of(chunk) != null) Draw(chunk);
        }

        /// <summary>Where a ray meets the ground. The hit's point is in this object's space.</summary>
        public Hit Raycast(UnityEngine.Ray ray) => Opened.Grid.Raycast(ToLocal(ray), Origin);

        /// <summary>Changes the ground within a circle, and draws it. <c>World.Commit()</c> ends a stroke.</summary>
        public void Sculpt(Vector3 center, float radius, Brush brush, float amount = 0) =>
            Redraw(Opened.Sculpt(transform.InverseTransformPoint(center), radius, brush, amount, Origin));

        /// <summary>Takes back the last group of edits, if there is one, and draws that.</summary>
        public bool Undo() => Redrawn(Opened.Undo(out ReadOnlySpan<Chunk> changed), changed);

        /// <summary>Makes the edits that were last undone again, if there are any, and draws that.</summary>
        public bool Redo() => Redrawn(Opened.Redo(out ReadOnlySpan<Chunk> changed), changed);

        /// <summary>
        /// Makes the chunk under the viewer the <see cref="Origin"/>, so that positions stay small and exact. The ground
        /// moves by the vector that it returns; add that to the viewer and to all else that stands on it.
        /// </summary>
        public Vector3 Recenter()
        {
            Chunk old = Origin;
            Origin = Opened.Grid.ChunkAt(Eye, old);
            DVec3 moved = World.Grid.ChunkCenter(Origin, old);
            foreach (Chunk chunk in objects.Chunks) objects.Of(chunk).transform.localPosition = Place(chunk);
            return transform.TransformVector(-(Vector3)moved);
        }

        /// <summary>
        /// A ray of world space in this object's, as the calls of <see cref="World"/> take it. It ends after 900
        /// chunks, since one that passes 1,000 is refused.
        /// </summary>
        public Ray ToLocal(UnityEngine.Ray ray)
        {
            Vector3 from = transform.InverseTransformPoint(ray.origin);
            Vector3 way = transform.InverseTransformVector(ray.direction);
            double slope = Dot(way, Opened.Grid.UpAt(from, Origin)) / Math.Sqrt(Dot(way, way));
            double sideways = Math.Sqrt(Math.Max(1 - slope * slope, 0));
            return new Ray(from, way, sideways > 0 ? 900 * World.Grid.ChunkWidth / sideways : double.PositiveInfinity);

            static double Dot(DVec3 a, DVec3 b) => a.X * b.X + a.Y * b.Y + a.Z * b.Z;
        }

        /// <summary>Makes the world anew from the settings, with the edits that have its ids.</summary>
        internal void Remake()
        {
            if ((World ?? resting) is GameWorld old) kept.Take(old);
            Drop();
            built = settings;
            Report(() =>
            {
                GameWorld world = settings.NewWorld();
                Open(world, isUntouched: !kept.GiveTo(world));
            });
        }

        /// <summary>What the world has now came from settings, and is no edit to keep.</summary>
        internal void MarkUntouched() => kept.Untouched = World.Encode();

        internal GameObject ObjectOf(Chunk chunk) => objects?.Of(chunk);

        /// <summary>Logs what the library refuses as a warning, and not again on every frame.</summary>
        internal void Report(Action work)
        {
            try
            {
                work();
            }
            catch (Exception refusal) when (refusal is QuadrilleException or ArgumentException)
            {
                Complain(refusal);
            }
        }

        private void OnEnable()
        {
            if (resting != null && settings.Equals(built)) Show(resting);
            else Remake();
        }

        // Objects may not be made or destroyed here.
        private void OnValidate() => isStale = true;

        private void Update()
        {
            if (isStale)
            {
                isStale = false;
                if (!settings.Equals(built)) Remake();
                Report(() => Redraw(new List<Chunk>(Chunks).ToArray()));
            }
            try
            {
                // The editor calls this only when something changes, so there all is drawn at once.
                Stream(wait: !Application.isPlaying);
            }
            catch (QuadrilleException refusal)
            {
                Complain(refusal);
            }
        }

        // This also runs before the editor reloads scripts.
        private void OnDisable() => Rest();

        private void OnDestroy() => Drop();

        private void Complain(Exception refusal)
        {
            if (refusal.Message != complaint) Debug.LogWarning($"Quadrille: {refusal.Message}", this);
            complaint = refusal.Message;
        }

        private void Open(GameWorld world, bool isUntouched)
        {
            if (world == World) return;
            if (world != resting) Drop();
            world.Axes = Axes.Unity;
            (Origin, AwaitsTown, kept.Untouched) = (Chunk.Origin, isUntouched, isUntouched ? world.Encode() : null);
            Show(world);
            WorldOpened?.Invoke();
        }

        private void Show(GameWorld world)
        {
            (World, resting, complaint) = (world, null, null);
            loader = new Loader(world.Grid);
            objects = new ChunkObjects("Ground", transform);
        }

        private void Drop()
        {
            Rest();
            resting?.Dispose();
            resting = null;
        }

        private void Rest()
        {
            if (World == null) return;
            foreach (Chunk chunk in new List<Chunk>(Chunks)) ChunkHidden?.Invoke(chunk);
            due.Clear();
            objects.Dispose();
            loader.Dispose();
            (resting, World, loader, objects) = (World, null, null, null);
        }

        private void Stream(bool wait)
        {
            if (World == null) return;
            int most = wait ? int.MaxValue : Math.Max(chunksPerFrame, 1);
            StreamChanges changes = loader.Update(Eye, range, most, wait, Origin);
            foreach (Chunk chunk in changes.Left) due.Enqueue((chunk, false));
            foreach (Chunk chunk in changes.Entered) due.Enqueue((chunk, true));
            while (due.TryDequeue(out var change))
            {
                if (change.Enters) Draw(change.Chunk);
                else Hide(change.Chunk);
            }
        }

        private void Hide(Chunk chunk)
        {
            ChunkObjects shown = objects;
            try
            {
                ChunkHidden?.Invoke(chunk);
            }
            finally
            {
                shown.Hide(chunk);
            }
        }

        private void Draw(Chunk chunk)
        {
            using Mesh mesh = World.Grid.ChunkMeshes(stackalloc[] { chunk })[0];
            GameObject shown = objects.Show(chunk, mesh, Place(chunk), colliders, _ => material);
            ChunkShown?.Invoke(chunk, shown);
        }

        private Vector3 Place(Chunk chunk) => (Vector3)World.Grid.ChunkCenter(chunk, Origin);

        private bool Redrawn(bool done, ReadOnlySpan<Chunk> changed)
        {
            Redraw(changed);
            return done;
        }
    }
}
