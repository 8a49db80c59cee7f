using static Quadrille.Native;

namespace Quadrille
{
    /// <summary>What a unit did in its last step.</summary>
    public enum UnitState
    {
        /// <summary>It is on its way.</summary>
        Walking = (int)QD_UNIT_WALKING,
        /// <summary>It stands at the center of a goal.</summary>
        Arrived = (int)QD_UNIT_ARRIVED,
        /// <summary>No way leads from where it is to a goal, or it is off the map. It did not move.</summary>
        Stuck = (int)QD_UNIT_STUCK,
        /// <summary>It is on its way, and took a link: draw it at its new place, and not between the two.</summary>
        Jumped = (int)QD_UNIT_JUMPED,
    }

    /// <summary>A point that a <see cref="Crowd"/> moves.</summary>
    public struct Unit
    {
        /// <summary>Where it stands, in the map's axes. A game may change it at any time.</summary>
        public Vec3 Position;

        /// <summary>How far it walks in a second, along the ground.</summary>
        public float Speed;

        /// <summary>The cell that it is in, or <see cref="Library.None"/> off the map. Each move writes it.</summary>
        public int Cell;

        /// <summary>What it did in its last step.</summary>
        public UnitState State;

        /// <summary>A unit that has not moved yet.</summary>
        public Unit(Vec3 position, float speed) =>
            (Position, Speed, Cell, State) = (position, speed, Library.None, UnitState.Walking);
    }
}
