using System;
using System.Collections.Generic;
using UnityEngine;

namespace Quadrille
{
    /// <summary>The objects that draw a mesh for each of some chunks, and the materials that were made for them.</summary>
    internal sealed class ChunkObjects : IDisposable
    {
        private readonly string name;
        private readonly Transform parent;
        private readonly Dictionary<Chunk, (GameObject Shown, UnityEngine.Mesh Mesh)> chunks = new();
        private readonly Dictionary<string, Material> materials = new();
        private readonly List<UnityEngine.Object> assets = new();
        private Material plain;

        public ChunkObjects(string name, Transform parent) => (this.name, this.parent) = (name, parent);

        public IEnumerable<Chunk> Chunks => chunks.Keys;

        public GameObject Of(Chunk chunk) => chunks.TryGetValue(chunk, out var entry) ? entry.Shown : null;

        /// <summary>
        /// Draws a mesh in place of the chunk's last. <paramref name="choose"/> may give the material for a name, which
        /// is null for faces without one.
        /// </summary>
        public GameObject Show(Chunk chunk, Mesh mesh, Vector3 place, bool collides, Func<string, Material> choose)
        {
            if (!chunks.TryGetValue(chunk, out var entry))
            {
                // They are made again from the settings, so they stay out of the scene's file.
                entry.Shown = new GameObject($"{name} {chunk}") { hideFlags = HideFlags.DontSave };
                entry.Mesh = new UnityEngine.Mesh { hideFlags = HideFlags.DontSave };
                entry.Shown.layer = parent.gameObject.layer;
                entry.Shown.transform.SetParent(parent, worldPositionStays: false);
                entry.Shown.AddComponent<MeshFilter>().sharedMesh = entry.Mesh;
                entry.Shown.AddComponent<MeshRenderer>();
                entry.Shown.AddComponent<MeshCollider>();
                chunks.Add(chunk, entry);
            }
            MeshCollider collider = entry.Shown.GetComponent<MeshCollider>();
            // A collider reads its mesh only when it is given one.
            (collider.sharedMesh, collider.enabled) = (null, collides);

            using Mesh drawn = mesh.SplitForDrawing();
            MaterialRun[] runs = drawn.MaterialRuns(withPictures: false);
            drawn.Upload(runs, entry.Mesh);
            var used = new Material[runs.Length];
            for (int run = 0; run < runs.Length; run++)
            {
                Material chosen = choose(runs[run].Name);
                used[run] = chosen != null ? chosen : Made(drawn, run, runs[run].Name);
            }
            entry.Shown.GetComponent<MeshRenderer>().sharedMaterials = used;
            entry.Shown.transform.localPosition = place;
            if (collides && runs.Length > 0) collider.sharedMesh = entry.Mesh;
            return entry.Shown;
        }

        public void Hide(Chunk chunk)
        {
            if (!chunks.Remove(chunk, out var entry)) return;
            Destroy(entry.Shown);
            // Unity does not collect meshes.
            Destroy(entry.Mesh);
        }

        public void Dispose()
        {
            foreach (Chunk chunk in new List<Chunk>(chunks.Keys)) Hide(chunk);
            assets.ForEach(Destroy);
        }

        private static void Destroy(UnityEngine.Object thing)
        {
            if (thing == null) return;
            if (Application.isPlaying)
            {
                UnityEngine.Object.Destroy(thing);
                return;
            }
#if UNITY_EDITOR
            // The editor refuses to destroy an object while it is turning that object's parent off.
            if (thing is GameObject shown && !shown.activeInHierarchy)
            {
                shown.GetComponent<MeshRenderer>().enabled = false;
                UnityEditor.EditorApplication.delayCall += () => UnityEngine.Object.DestroyImmediate(thing);
                return;
            }
#endif
            UnityEngine.Object.DestroyImmediate(thing);
        }

        /// <summary>The material with the color and the texture that the mesh gives one of its runs.</summary>
        private Material Made(Mesh drawn, int run, string key)
        {
            if (key == null) return plain != null ? plain : plain = NewMaterial(name);
            if (materials.TryGetValue(key, out Material known)) return known;

            MaterialRun look = drawn.MaterialRuns()[run];
            Material material = materials[key] = NewMaterial(key);
            var (red, green, blue, alpha) = look.LinearColor;
            material.color = new Color(red, green, blue, alpha).gamma;
            if (look.TextureBytes != null)
            {
                var texture = new Texture2D(1, 1) { hideFlags = HideFlags.DontSave };
                assets.Add(texture);
                if (texture.LoadImage(look.TextureBytes, markNonReadable: true)) material.mainTexture = texture;
            }
            return material;
        }

        private Material NewMaterial(string title)
        {
            var material = new Material(Resources.Load<Shader>("QuadrilleSurface"));
            (material.name, material.hideFlags) = (title, HideFlags.DontSave);
            assets.Add(material);
            return material;
        }
    }
}
