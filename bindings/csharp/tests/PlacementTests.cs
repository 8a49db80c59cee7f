using System.IO;
using System.Linq;
using System.Text;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class PlacementTests
    {
        public static void A_verdict_names_what_is_in_the_way()
        {
            var bounds = (new DVec3(-50, 0, -20), new DVec3(50, 0, 30));
            using var placement = new Placement(new Rules(4) { Spacing = Spacing.Full, Bounds = bounds }, Axes.Godot);
            Rules rules = placement.Rules();
            Equal((4.0, Spacing.Full, false, bounds),
                (rules.TowerSize, rules.Spacing, rules.WholeSquare, rules.Bounds!.Value));
            Equal(0, placement.AddPath(new DVec3[] { new(-10, 0, 0), new(0, 0, 0), new(10, 0, 0) }, radius: 1));
            Tower first = placement.AddTower(new DVec3(-30, 0, 10)),
                big = placement.AddTower(new DVec3(20, 5, 10), size: 8);
            Equal((new DVec3(20, 0, 10), 8.0), placement.Tower(big));

            var verdicts = new Verdict[4];
            placement.Check(new DVec3[] { new(5, 0, 2), new(25, 0, 10), new(5, 0, 0.5), new(0, 0, -21) }, verdicts);
            Same(new[] { Reason.Legal, Reason.Tower, Reason.Path, Reason.Bounds },
                verdicts.Select(verdict => verdict.Reason));
            Equal((big, 1, Library.None), (verdicts[1].Tower, big.Index, verdicts[0].Tower.Index));
            Equal((0, 1), (verdicts[2].Path, verdicts[2].Segment));
            True(placement.Check(new DVec3(25, 0, 10), moving: big).IsLegal
                && placement.Check(new DVec3(25, 0, 10), size: 1).IsLegal);
            Near(new DVec3(5, 3, 1.25), placement.Snap(new DVec3(5, 3, 0.5), clearance: 0.25, maxDistance: 9)!.Value,
                1e-3);
            Equal(null, placement.Snap(new DVec3(5, 3, 0.5), clearance: 0.25, maxDistance: 0.1));

            Segment last = placement.Segments()[1];
            Equal((default, new DVec3(10, 0, 0), 1.0, 0, 1),
                (last.Start, last.End, last.Radius, last.Path, last.Index));
            placement.ClearPaths();
            placement.MoveTower(big, new DVec3(5, 0, 0));
            Equal(big, placement.Check(new DVec3(5, 0, 0.5)).Tower);
            placement.RemoveTower(big);
            Same(new[] { first }, placement.Towers());
            Refused(ErrorKind.Invalid, "tower", () => placement.RemoveTower(big));
        }

        public static void Cells_are_checked_at_their_centers()
        {
            using var placement = new Placement(new Rules(1) { WholeSquare = true });
            using var mesh = Support.Squares(3, 1);
            placement.AddTower(new DVec3(11.5, -0.5, 0));
            var verdicts = new Verdict[3];
            placement.CheckCells(mesh, verdicts, origin: new DVec3(10, 0, 0));
            Same(new[] { true, false, true }, verdicts.Select(verdict => verdict.IsLegal));
            True(placement.Rules() is { WholeSquare: true, Bounds: null });
        }

        public static void A_scene_is_read_and_pictured() => Support.InFolder(folder =>
        {
            const string Scene =
                "{\"tower_size\": 40.5, \"path_radius\": 20, \"path\": [[0, 0], [90, 0]], \"towers\": [[50, 70]]}";
            File.WriteAllText(folder + "scene.json", Scene, Encoding.UTF8);
            using Placement loaded = Placement.Load(folder + "scene.json"), read = Placement.Read(Support.Bytes(Scene));
            Equal((new DVec3(50, 70, 0), 40.5), loaded.Tower(loaded.Towers().Single()));
            var spots = new DVec3[] { new(5, 50, 0) };
            loaded.SavePicture(folder + "a.svg", spots);
            Same(read.EncodePicture(Format.Svg, spots), File.ReadAllBytes(folder + "a.svg"));
            True(read.EncodePicture(Format.Svg).Length < read.EncodePicture(Format.Svg, spots).Length);
        });
    }
}
