using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class CrowdTests
    {
        public static void A_crowd_walks_straight_and_slides_along_walls()
        {
            using var map = PathMap.Squares(9, 9);
            map.Axes = Axes.Godot;
            using var crowd = new Crowd(map, new[] { 80 });
            crowd.SetGoals(map, new[] { 0 });
            var units = new[] { new Unit(new Vec3(4.5f, 0, 3.5f), 2), new Unit(new Vec3(-5, 0, 0), 2) };
            Near(-0.8, crowd.Direction(map, units[0].Position).X);
            crowd.Advance(map, units, 1);
            Near(2.3, units[0].Position.Z, 1e-2);
            Equal((UnitState.Walking, 20, UnitState.Stuck), (units[0].State, units[0].Cell, units[1].State));
            crowd.Push(map, units, new[] { new Vec3(-10, 0, 1), default });
            Equal(27, units[0].Cell);
            crowd.Advance(map, units, 100);
            Equal((UnitState.Arrived, 0), (units[0].State, units[0].Cell));
        }
    }
}
