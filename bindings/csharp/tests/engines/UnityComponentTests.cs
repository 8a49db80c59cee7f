using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using UnityEngine;
using static Quadrille.Tests.Assert;
using static Quadrille.Tests.UnityTests;

namespace Quadrille.Tests
{
    internal static class UnityComponentTests
    {
        public static void Terrain_streams_a_few_chunks_a_frame_and_cleans_up()
        {
            QuadrilleTerrain terrain = NewTerrain();
            var shown = new HashSet<Chunk>();
            terrain.ChunkShown += (chunk, _) => True(shown.Add(chunk));
            terrain.ChunkHidden += chunk => True(shown.Remove(chunk));
            Send(terrain, "OnEnable");
            // The second place is left before its chunks are made.
            foreach (var (x, frames) in new[] { (0, int.MaxValue), (300, 1), (600, int.MaxValue) })
            {
                terrain.viewer.position = terrain.transform.position + new Vector3(x, 9, 0);
                for (int frame = 0; frame < frames && (frame == 0 || terrain.Pending > 0); frame++)
                {
                    Chunk[] before = shown.ToArray();
                    Send(terrain, "Update");
                    True(shown.Except(before).Count() <= terrain.chunksPerFrame);
                    Thread.Sleep(1);
                }
            }
            using var streamer = new Streamer(terrain.World.Grid);
            True(shown.Count > 6 && shown.SetEquals(streamer.Update(new DVec3(600, 9, 0), 20).Entered.ToArray()));
            Equal(shown.Count, Drawn("Ground").Count(it => it.GetComponent<MeshCollider>().sharedMesh != null));
            ExpectOnTheGround(terrain);

            // Near the new origin the ground is where it was, once it is moved back.
            GameObject some = Drawn("Ground")[0];
            Vector3 old = some.transform.position, shift = terrain.Recenter();
            Near(old + shift, some.transform.position, 1e-3);
            True(Math.Abs(some.transform.localPosition.x) < 50);
            ExpectOnTheGround(terrain);
            Send(terrain, "OnDisable");
            Equal(0, shown.Count);
            ExpectNothingLeft();
        }

        public static void A_listener_that_throws_or_streams_leaves_no_hole_in_the_ground()
        {
            QuadrilleTerrain terrain = NewTerrain();
            Action once = null;
            void Listen()
            {
                Action now = once;
                once = null;
                now?.Invoke();
            }
            void ExpectAllAround(int x)
            {
                using var streamer = new Streamer(terrain.World.Grid);
                True(terrain.Chunks.ToHashSet().SetEquals(streamer.Update(new DVec3(x, 0, 0), 20).Entered.ToArray()));
            }
            terrain.ChunkShown += (_, _) => Listen();
            terrain.ChunkHidden += _ => Listen();
            Send(terrain, "OnEnable");
            // First a chunk enters, and then one leaves.
            foreach (int x in new[] { 0, 300 })
            {
                terrain.viewer.position = terrain.transform.position + new Vector3(x, 0, 0);
                once = () => throw new FormatException("a bug in the game");
                Throws<FormatException>(terrain.Complete);
                terrain.Complete();
                ExpectAllAround(x);
            }
            terrain.viewer.position = terrain.transform.position + new Vector3(600, 0, 0);
            once = () =>
            {
                terrain.viewer.position = terrain.transform.position + new Vector3(900, 0, 0);
                terrain.Complete();
            };
            terrain.Complete();
            ExpectAllAround(900);
            terrain.Rebuild();
            once = () => Send(terrain, "OnDisable");
            terrain.Complete();
            ExpectNothingLeft();
        }

        public static void In_the_editor_each_change_shows_at_once_and_a_bad_one_is_one_warning()
        {
            QuadrilleTerrain terrain = NewTerrain();
            Application.TestIsEditing = true;
            try
            {
                terrain.viewer.position = new Vector3(3, 9, 1);
                Send(terrain, "OnEnable");
                var shapes = new HashSet<float>();
                foreach (GridKind kind in Enum.GetValues(typeof(GridKind)))
                {
                    terrain.settings.grid = kind;
                    Send(terrain, "OnValidate", "Update");
                    True(terrain.Pending == 0 && Drawn("Ground").Length > 0, $"ground on {kind}");
                    True(Drawn("Ground").All(it => it.hideFlags == HideFlags.DontSave));
                    shapes.Add(Drawn("Ground").SelectMany(it => MeshOf(it).vertices).Sum(at => Math.Abs(at.x)));
                }
                Equal((10, 0), (shapes.Count, Debug.TestWarnings.Count));
                terrain.settings.cellSize = -1;
                Send(terrain, "OnValidate", "Update", "Update");
                True(terrain.World == null && Debug.TestWarnings.Single().Contains("-1"));
                Throws<InvalidOperationException>(() => terrain.Undo(), "no world");
                ExpectNothingLeft();
            }
            finally
            {
                Application.TestIsEditing = false;
            }
        }

        public static void A_town_is_built_by_clicks_undone_and_loaded()
        {
            QuadrilleTerrain terrain = NewTerrain();
            QuadrilleTown town = terrain.gameObject.AddComponent<QuadrilleTown>();
            town.grownRadius = 0;
            Send(town, "OnEnable");
            Send(terrain, "OnEnable");
            terrain.Complete();
            int Triangles() => Drawn("Town").Sum(it => MeshOf(it).TestIndices.Length) / 3;
            int grown = Triangles();
            using (var tiles = TileSet.BuiltIn())
            using (Mesh whole = town.Blocks.Mesh(tiles))
                True(grown > 0 && grown == whole.TriangleCount && !terrain.Undo());

            UnityEngine.Ray click = Down(terrain.transform.position + new Vector3(12, 0, 0));
            True(!town.Remove(click) && town.Build(click) && town.Raycast(click).Block != null);
            int built = Triangles();
            byte[] save = terrain.World.Encode();
            True(built > grown && terrain.Undo() && Triangles() == grown);
            terrain.Sculpt(click.origin, 3, Brush.Raise, 2);
            ExpectOnTheGround(terrain);

            terrain.Open(GameWorld.Read(save));
            terrain.Complete();
            Equal(built, Triangles());
            True(town.Remove(click) && Triangles() == grown && Debug.TestWarnings.Count == 0);
            True(town.Build(click, BlockKind.Wall) && town.Blocks.KindOf(town.Raycast(click).Block.Value) == BlockKind.Wall);
            Send(terrain, "OnDisable");
            Send(town, "OnDisable");
            ExpectNothingLeft();
        }

        public static void No_change_of_settings_loses_an_edit_and_neither_does_disabling()
        {
            QuadrilleTerrain terrain = NewTerrain();
            QuadrilleTown town = terrain.gameObject.AddComponent<QuadrilleTown>();
            town.grownRadius = 0;
            Send(town, "OnEnable");
            Send(terrain, "OnEnable");
            var slot = new Block(terrain.World.Grid.VertexAt(new DVec3(12, 0, 0)), 30);
            town.Blocks.Set(slot, true);
            bool HasItAfterChange()
            {
                Send(terrain, "OnValidate", "Update");
                return terrain.World != null && town.Blocks.KindOf(slot) == BlockKind.House;
            }
            (terrain.settings.water, terrain.settings.layerHeight, terrain.settings.cellSize) = (0.1f, 0.5f, 2);
            True(HasItAfterChange() && town.Blocks.LayerHeight == 0.5f);
            terrain.settings.seed++;
            True(!HasItAfterChange());
            terrain.settings.cellSize = -1;
            True(!HasItAfterChange());
            (terrain.settings.seed, terrain.settings.cellSize) = (terrain.settings.seed - 1, 1);
            True(HasItAfterChange());
            Send(terrain, "OnDisable", "OnEnable");
            True(HasItAfterChange());
            terrain.Rebuild();
            True(!HasItAfterChange());
            GameWorld last = terrain.World;
            Send(town, "OnDisable");
            Send(terrain, "OnDisable", "OnDestroy");
            True(last.IsDisposed);
        }

        public static void A_level_ray_between_hills_is_a_miss()
        {
            QuadrilleTerrain terrain = NewTerrain();
            (terrain.settings.grid, terrain.settings.height) = (GridKind.Square, 0);
            Send(terrain, "OnEnable");
            terrain.Sculpt(new Vector3(0, 0, -30), 3, Brush.Level, 20);
            True(!terrain.Raycast(new UnityEngine.Ray(new Vector3(0, 9, 0), new Vector3(0, 0, 1))).Found);
            True(terrain.Raycast(new UnityEngine.Ray(new Vector3(0, 9, 0), new Vector3(0, -0.01f, 1))).Found);
            Send(terrain, "OnDisable", "OnDestroy");
        }

        public static void A_town_draws_the_materials_of_its_tiles_and_logs_what_is_not_used()
        {
            // Every tile is one triangle, with a material on each side.
            string obj = "v 0.2 0.6 -0.2\nv 0.8 0.6 -0.2\nv 0.2 0.6 -0.8\nvt 0 0\nvt 1 1\n"
                + "mtllib set.mtl\no Lamp\nf 1 2 3\n";
            for (int corners = 1; corners < 255; corners++)
            {
                string digits = Convert.ToString(corners, 2).PadLeft(8, '0').Insert(4, "_");
                obj += $"o {digits}\nusemtl Slate\nf 1/1 2/2 3/1\nusemtl Moss\nf 1/1 3/1 2/1\n";
            }
            using Mesh plane = Mesh.Plane(1, 1, 2, 2);
            byte[] png = plane.Encode(Format.Png, new MeshStyle { Pixels = 16 });
            QuadrilleTerrain terrain = NewTerrain();
            QuadrilleTown town = terrain.gameObject.AddComponent<QuadrilleTown>();
            Support.InFolder(folder =>
            {
                string In(string name) => System.IO.Path.Combine(folder, name);
                File.WriteAllText(In("set.obj"), obj);
                File.WriteAllText(In("set.mtl"), "newmtl Slate\nKd 1 0 0\nmap_Kd slate.png\nnewmtl Moss\n");
                File.WriteAllBytes(In("slate.png"), png);
                using Mesh model = Mesh.Load(In("set.obj"));
                town.tiles = new TextAsset { TestBytes = model.Encode(Format.Glb) };
            });
            var moss = new Material(Shader.Find("Standard")) { name = "Moss" };
            (town.materials, town.grownRadius) = (new[] { moss }, 0);
            Send(terrain, "OnEnable");
            terrain.Complete();
            Send(town, "OnEnable");

            True(Debug.TestWarnings.Single().Contains("Lamp") && Drawn("Town").Length > 0);
            foreach (GameObject chunk in Drawn("Town"))
            {
                Material[] used = chunk.GetComponent<MeshRenderer>().sharedMaterials;
                Equal((2, "Slate", 0f, moss), (MeshOf(chunk).subMeshCount, used[0].name, used[0].color.g, used[1]));
                Same(png, ((Texture2D)used[0].mainTexture).TestFile);
            }
            Send(town, "OnDisable");
            Send(terrain, "OnDisable");
            True(UnityEngine.Object.TestAlive.Remove(moss), "the user's material to stay");
            ExpectNothingLeft();
        }

        private static QuadrilleTerrain NewTerrain()
        {
            UnityEngine.Object.TestAlive.Clear();
            Debug.TestWarnings.Clear();
            QuadrilleTerrain terrain = new GameObject("World").AddComponent<QuadrilleTerrain>();
            (terrain.viewer, terrain.range, terrain.settings.water) = (new GameObject("Viewer").transform, 20, 0);
            terrain.viewer.position = terrain.transform.position = new Vector3(5, 2, -7);
            return terrain;
        }

        private static GameObject[] Drawn(string kind) => UnityEngine.Object.TestAlive.OfType<GameObject>()
            .Where(it => it.name.StartsWith(kind, StringComparison.Ordinal)).ToArray();

        private static UnityEngine.Mesh MeshOf(GameObject shown) => shown.GetComponent<MeshFilter>().sharedMesh;

        private static UnityEngine.Ray Down(Vector3 at) => new(at + new Vector3(0, 50, 0), new Vector3(0, -1, 0));

        /// <summary>Rays meet the ground at the vertices that Unity was given.</summary>
        private static void ExpectOnTheGround(QuadrilleTerrain terrain)
        {
            foreach (GameObject chunk in Drawn("Ground"))
                foreach (Vector3 vertex in MeshOf(chunk).vertices.Where((_, index) => index % 9 == 0))
                    Near(50, terrain.Raycast(Down(chunk.transform.position + vertex)).Distance, 1e-2);
        }

        private static void ExpectNothingLeft() => True(Drawn("Ground").Length + Drawn("Town").Length == 0
            && !UnityEngine.Object.TestAlive.Any(left => left is UnityEngine.Mesh or Material or Texture));
    }
}
