using System.Collections.Generic;
using System.Linq;

namespace Mahsmith
{
    /// <summary>A game at one moment, as the searches take it.</summary>
    class Position
    {
        public Blockers[] Blockers;
        public Rules Rules;
        public List<int> Standing, Held;
        public int[] KindOf;

        /// <summary>Those that have not been matched, or null if the deal has none.</summary>
        public int[] Goals;

        public int Match => Rules?.match ?? 2;

        /// <summary>The tiles that must be matched.</summary>
        public int[] Needed => Goals ?? Standing.Concat(Held).ToArray();

        public bool IsEven => CountByKind(Standing.Concat(Held)).All(count => count % Match == 0);

        public List<int[]> Kinds() => Standing.GroupBy(tile => KindOf[tile]).Select(kind => kind.ToArray()).ToList();

        public bool[] Gone()
        {
            var gone = KindOf.Select(_ => true).ToArray();
            foreach (int tile in Standing) gone[tile] = false;
            return gone;
        }

        public int[] CountByKind(IEnumerable<int> tiles)
        {
            var counts = new int[KindOf.Length];
            foreach (int tile in tiles) counts[KindOf[tile]]++;
            return counts;
        }

        /// <summary>Some tiles, and all that must go before them whatever their sides.</summary>
        public HashSet<int> WithCovers(IEnumerable<int> tiles)
        {
            var all = new HashSet<int>();
            var waiting = new Stack<int>(tiles);
            while (waiting.Count > 0)
            {
                int tile = waiting.Pop();
                if (!all.Add(tile)) continue;
                foreach (int over in Blockers[tile].Over) waiting.Push(over);
            }
            return all;
        }

        /// <summary>For each tile, the number of standing ones that wait for it.</summary>
        public int[] CoverCounts()
        {
            var counts = new int[KindOf.Length];
            foreach (int over in Standing.SelectMany(tile => WithCovers(new[] { tile }))) counts[over]++;
            return counts;
        }
    }
}
