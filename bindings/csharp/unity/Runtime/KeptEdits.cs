using System;
using System.Collections.Generic;

namespace Quadrille
{
    /// <summary>The edits of a terrain's earlier worlds. Each waits for settings that give its ids again.</summary>
    internal sealed class KeptEdits
    {
        private List<byte[]> saves = new();

        /// <summary>The save of the present world as the settings made it, or null if it began with edits.</summary>
        public byte[] Untouched { get; set; }

        /// <summary>Keeps the edits of a world that is about to go.</summary>
        public void Take(GameWorld world)
        {
            byte[] save = world.Encode();
            if (!save.AsSpan().SequenceEqual(Untouched)) saves.Add(save);
        }

        /// <summary>Gives a new world the edits that have its ids, and tells whether there were any.</summary>
        public bool GiveTo(GameWorld world)
        {
            List<byte[]> others = saves.FindAll(save => !world.CarryOver(save));
            bool given = others.Count < saves.Count;
            saves = others;
            return given;
        }
    }
}
