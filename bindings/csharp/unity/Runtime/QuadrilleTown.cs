using System;
using System.Collections.Generic;
using UnityEngine;

namespace Quadrille
{
    /// <summary>Draws the blocks of the terrain on the same object, in the chunks that it shows.</summary>
    [ExecuteAlways, DisallowMultipleComponent, AddComponentMenu("Quadrille/Town")]
    [RequireComponent(typeof(QuadrilleTerrain))]
    public sealed class QuadrilleTown : MonoBehaviour
    {
        [Tooltip("A set of tiles as one .glb file, renamed to end in .bytes. Without one, the built-in tiles.")]
        public TextAsset tiles;

        [Tooltip("For faces without a material. Without one, they show their vertex colors.")]
        public Material material;

        [Tooltip("Each replaces the tiles' material of its name. The others show their color and texture.")]
        public Material[] materials = Array.Empty<Material>();

        [Tooltip("Whether each chunk has a mesh collider. Clicks need none.")]
        public bool colliders;

        [Tooltip("A new world starts with a town of at most so many layers. With 0 it starts empty.")]
        public int grownLayers = 6;

        [Tooltip("The rings of chunks that this town covers, round the middle one.")]
        public int grownRadius = 1;

        private QuadrilleTerrain terrain;
        private TileSet set;
        private ChunkObjects objects;
        private (int Layers, int Radius) grown;
        private bool isStale;

        /// <summary>The blocks. After changing them yourself, pass the cells that they return to Redraw.</summary>
        public Blocks Blocks => (terrain != null ? terrain.World?.Blocks : null)
            ?? throw new InvalidOperationException("this town has no world; enable it and its terrain");

        /// <summary>The block or the ground that a ray of world space meets.</summary>
        public BlockHit Raycast(UnityEngine.Ray ray) => Blocks.Raycast(terrain.ToLocal(ray), terrain.Origin);

        /// <summary>Fills the slot against what a ray meets, if there is one, as one step to undo.</summary>
        public bool Build(UnityEngine.Ray ray, BlockKind kind = BlockKind.House) => Click(Raycast(ray).Empty, kind);

        /// <summary>Clears the block that a ray meets, if there is one, as one step to undo.</summary>
        public bool Remove(UnityEngine.Ray ray) => Click(Raycast(ray).Block, BlockKind.Empty);

        /// <summary>Draws the chunks of some cells again, if they are shown.</summary>
        public void Redraw(ReadOnlySpan<LayeredCell> cells)
        {
            // The cells of a chunk are together.
            for (int i = 0; i < cells.Length; i++)
            {
                Chunk chunk = cells[i].Cell.Chunk;
                if (i == 0 || chunk != cells[i - 1].Cell.Chunk) Draw(chunk, terrain.ObjectOf(chunk));
            }
        }

        private void OnEnable()
        {
            terrain = GetComponent<QuadrilleTerrain>();
            terrain.WorldOpened += Grow;
            terrain.ChunkShown += Draw;
            terrain.ChunkHidden += Hide;
            // Unity enables the two components in either order.
            if (terrain.World != null) Grow();
            Load();
        }

        private void OnValidate() => isStale = true;

        private void Update()
        {
            if (!isStale) return;
            isStale = false;
            Unload();
            if (!Application.isPlaying && terrain.World != null && grown != (grownLayers, grownRadius)) terrain.Remake();
            Load();
        }

        private void OnDisable()
        {
            terrain.WorldOpened -= Grow;
            terrain.ChunkShown -= Draw;
            terrain.ChunkHidden -= Hide;
            Unload();
        }

        private void Load()
        {
            objects = new ChunkObjects("Town", transform);
            terrain.Report(() =>
            {
                string[] warnings = Array.Empty<string>();
                set = tiles != null ? TileSet.Read(tiles.bytes, out warnings) : TileSet.BuiltIn();
                foreach (string warning in warnings) Debug.LogWarning($"Quadrille: {tiles.name}: {warning}", this);
            });
            foreach (Chunk chunk in new List<Chunk>(terrain.Chunks)) Draw(chunk, terrain.ObjectOf(chunk));
        }

        private void Unload()
        {
            objects?.Dispose();
            set?.Dispose();
            (objects, set) = (null, null);
        }

        private void Grow()
        {
            grown = (grownLayers, grownRadius);
            if (!terrain.AwaitsTown) return;
            terrain.AwaitsTown = false;
            if (grownLayers <= 0) return;
            bool isUntouched = terrain.IsUntouched;
            terrain.Report(() =>
            {
                Blocks.GrowTown((ulong)terrain.settings.seed, grownLayers, radius: grownRadius);
                // A set of one's own may have only houses.
                if (tiles == null) Blocks.FurnishTown((ulong)terrain.settings.seed, radius: grownRadius);
            });
            // The player did not build it, and so cannot undo it.
            terrain.World.Commit();
            terrain.World.SetUndoLimit(0);
            terrain.World.SetUndoLimit(1000);
            if (isUntouched) terrain.MarkUntouched();
        }

        private bool Click(Block? slot, BlockKind kind)
        {
            if (slot == null) return false;
            ReadOnlySpan<LayeredCell> cells = Blocks.Build(slot.Value, kind);
            terrain.World.Commit();
            Redraw(cells);
            return true;
        }

        private void Draw(Chunk chunk, GameObject ground)
        {
            if (set == null || ground == null) return;
            terrain.Report(() =>
            {
                using Mesh mesh = Blocks.MeshChunk(set, chunk, origin: chunk);
                if (mesh.CellCount == 0)
                {
                    objects.Hide(chunk);
                    return;
                }
                // As a child of the ground, it moves with it when the origin does.
                objects.Show(chunk, mesh, default, colliders, Choose).transform
                    .SetParent(ground.transform, worldPositionStays: false);
            });
        }

        private void Hide(Chunk chunk) => objects?.Hide(chunk);

        private Material Choose(string name) =>
            name == null ? material : Array.Find(materials, own => own != null && own.name == name);
    }
}
