using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using static Quadrille.Tests.Assert;
using static Quadrille.Tests.UnityTests;

namespace Quadrille.Tests
{
    /// <summary>Plays the game of docs/first-game-unity.md.</summary>
    internal static class UnityGameTests
    {
        public static void The_first_game_builds_walks_round_and_finds_its_town_again() => Support.InFolder(folder =>
        {
            (Application.TestDataPath, Time.TestDeltaTime) = (folder, 0.02f);
            try
            {
                byte[] built = Play(FirstRun);
                Same(built, Play((_, _) => { }));
            }
            finally
            {
                (Time.TestDeltaTime, Camera.main.transform.position) = (1, default);
            }
        });

        private static void FirstRun(FirstGame game, GameWorld world)
        {
            bool IsBuilt(Vector3 at) => world.Blocks.IsFilled(new Block(world.Grid.VertexAt(at), layer: 0));
            Transform unit = Alive().Single(it => it.name == "Capsule").transform;
            // A row of houses between the unit and its goal, a taller group, and none on the unit.
            for (float z = -2.5f; z <= 3; z += 0.5f)
                if (!IsBuilt(new Vector3(2.5f, 0, z))) Click(game, 0, 2.5f, z);
            foreach (var (x, z) in new[] { (-4, 3), (-4, 3), (-4, 3), (-3, 3), (-3, 3), (-3, 2), (0, 0) })
                Click(game, 0, x, z);
            True(IsBuilt(new Vector3(2.5f, 0, 0)) && !IsBuilt(unit.position));

            Click(game, 1, 6, 0);
            float strayed = 0;
            for (int frame = 0; frame < 250; frame++)
            {
                Send(game, "Update");
                True(!IsBuilt(unit.position), "the unit to keep out of houses");
                strayed = Math.Max(strayed, Math.Abs(unit.position.z));
                if (frame == 35) SavePicture();
            }
            True(strayed > 2, "the unit to go round");
            Near(new DVec3(6, unit.position.y, 0), unit.position, 1e-3);
        }

        /// <summary>Follows the page's steps, plays, and returns the world as it was left.</summary>
        private static byte[] Play(Action<FirstGame, GameWorld> player)
        {
            UnityEngine.Object.TestAlive.Clear();
            var holder = new GameObject("Game");
            QuadrilleTerrain terrain = holder.AddComponent<QuadrilleTerrain>();
            QuadrilleTown town = holder.AddComponent<QuadrilleTown>();
            FirstGame game = holder.AddComponent<FirstGame>();
            town.grownLayers = 0;
            Send(terrain, "OnEnable");
            Send(town, "OnEnable");
            Send(game, "Start");
            terrain.Complete();

            player(game, terrain.World);
            byte[] left = terrain.World.Encode();
            Send(town, "OnDisable");
            Send(terrain, "OnDisable");
            Send(game, "OnDestroy");
            return left;
        }

        // The stand-in's camera looks straight down, and a pixel is a unit.
        private static void Click(FirstGame game, int button, float x, float z)
        {
            Vector3 camera = Camera.main.transform.position;
            Input.TestState = (0, button, new Vector3(x - camera.x, z - camera.z, 0));
            Send(game, "Update");
            Input.TestState = (0, -1, default);
        }

        private static IEnumerable<GameObject> Alive() => UnityEngine.Object.TestAlive.OfType<GameObject>();

        /// <summary>Has the library draw the meshes near the origin that the stand-in was given, where it has them.</summary>
        private static void SavePicture()
        {
            var (points, colors, corners) = (new List<Vec3>(), new List<Rgba>(), new List<int>());
            foreach (GameObject shown in Alive().Where(it => it.GetComponent<MeshFilter>() != null))
            {
                UnityEngine.Mesh mesh = shown.GetComponent<MeshFilter>().sharedMesh;
                corners.AddRange(mesh.TestIndices.Select(index => points.Count + index));
                points.AddRange(mesh.vertices.Select(at => (Vec3)shown.transform.TestPlace(at)));
                colors.AddRange(mesh.TestColors.Select(color => (Rgba)color));
            }
            bool IsNear(int cell) => Support.Distance(points[corners[3 * cell]], default) < 20;
            using var all = new Mesh(points.ToArray(), corners.ToArray());
            all.SetColors(colors.ToArray());
            using Mesh near = all.Submesh(Enumerable.Range(0, all.CellCount).Where(IsNear).ToArray());
            string folder = Environment.GetEnvironmentVariable("QUADRILLE_PICTURES");
            near.Save($"{folder}/first-game-unity.png", new MeshStyle { Pixels = 2400, Edges = default });
        }
    }
}
