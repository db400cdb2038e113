using System;
using System.Collections.Generic;
using System.Linq;

namespace Mahsmith
{
    /// <summary>
    /// The search for kinds of at most four tiles, each of which can be paired in three ways. In a relaxed game, a
    /// tile leaves once any partner that its kind's ways allow has come free. A way that loses even so is ruled out.
    /// Sixty-three such games are played at once, one in each bit of a number.
    /// </summary>
    class Narrowing
    {
        const int AllWays = 7, KindsAtOnce = 21;
        static readonly int[] WayCounts = { 0, 1, 1, 2, 1, 2, 2, 3 };

        readonly Search search;
        readonly Spots spots;
        readonly int[][] kinds;
        readonly int[] kindOf, goals, quads, order, waiting;
        readonly long[] free, gone, allGone, lanesOfWay;
        readonly double[] blame;
        double patience;

        public Narrowing(Search search, Spots spots, int[][] kinds, int[] kindOf, int[] goals)
        {
            this.search = search;
            this.spots = spots;
            this.kinds = kinds;
            this.kindOf = kindOf;
            this.goals = goals;
            order = kinds.SelectMany(tiles => tiles).ToArray();
            waiting = order.ToArray();
            quads = kinds.SelectMany(tiles => tiles.Concat(tiles).Take(4)).ToArray();
            free = new long[kindOf.Length];
            gone = new long[kindOf.Length];
            allGone = kindOf.Select(_ => -1L).ToArray();
            foreach (int tile in spots.Tiles) allGone[tile] = 0;
            lanesOfWay = new long[3 * kinds.Length];
            blame = new double[kinds.Length];
        }

        /// <summary>Ends with a proof of loss, or with a solution in the search.</summary>
        public void Solve()
        {
            var ways = kinds.Select(tiles => tiles.Length == 2 ? 1 : AllWays).ToArray();
            for (double allowed = 25; !search.IsSolved; allowed *= 1.25)
            {
                patience = allowed;
                if (!Narrow(ways) || !MayWin(ways)) return;
                for (int kind = 0; kind < blame.Length; kind++) blame[kind] *= 0.7;
            }
        }

        /// <summary>Returns false only with a proof. What it rules out stays ruled out.</summary>
        bool MayWin(int[] ways)
        {
            while (patience >= 0)
            {
                if (search.Scan(MatesOf(ways)) == null) return false;
                if (search.IsSolved) return true;
                int kind = Enumerable.Range(0, ways.Length).Where(each => WayCounts[ways[each]] > 1)
                    .OrderByDescending(each => (blame[each] + 200) * (4 - WayCounts[ways[each]])).First();
                int before = WayCount(ways);
                var one = ways.ToArray();
                one[kind] = search.Draw(new List<int> { 1, 2, 4 }.FindAll(way => (ways[kind] & way) != 0));
                ways[kind] &= ~one[kind];
                bool oneHolds = Narrow(one);
                bool othersHold = Narrow(ways);
                blame[kind] += 20 * (2 * before - WayCount(one) - WayCount(ways));
                if (!oneHolds && !othersHold)
                {
                    patience--;
                    blame[kind] += 100;
                    return false;
                }
                if (!othersHold)
                {
                    one.CopyTo(ways, 0);
                }
                else if (oneHolds && MayWin(one))
                {
                    for (int each = 0; each < ways.Length; each++) ways[each] |= one[each];
                    return true;
                }
            }
            return true;
        }

        static int WayCount(int[] ways) => ways.Sum(each => WayCounts[each]);

        int[] MatesOf(int[] ways)
        {
            var mates = kindOf.Select(_ => -1).ToArray();
            for (int slot = 0; slot < quads.Length; slot++)
            {
                int way = ways[slot / 4];
                if (WayCounts[way] == 1) mates[quads[slot]] = quads[slot ^ Math.Min(way, 3)];
            }
            return mates;
        }

        /// <summary>Rules out each way that loses with the others relaxed, and says if each kind has one left.</summary>
        bool Narrow(int[] ways)
        {
            int next = 0;
            for (int passed = 0; passed < ways.Length;)
            {
                var due = new List<int>();
                for (; passed < ways.Length && due.Count < KindsAtOnce; passed++)
                {
                    if (WayCounts[ways[next]] > 1) due.Add(next);
                    next = (next + 1) % ways.Length;
                }
                long won = Play(ways, due);
                if (won == 0) return false;
                for (int place = 0; place < due.Count; place++)
                {
                    int kind = due[place];
                    int kept = ways[kind] & (int)(won >> 3 * place & AllWays);
                    if (kept == ways[kind]) continue;
                    blame[kind] += 50;
                    ways[kind] = kept;
                    passed = 0;
                    if (kept == 0) return false;
                }
            }
            return true;
        }

        /// <summary>Gives each way of some kinds a lane, and returns the lanes that are won.</summary>
        long Play(int[] ways, List<int> due)
        {
            long running = due.Count > 0 ? 0 : 1;
            for (int i = 0; i < lanesOfWay.Length; i++) lanesOfWay[i] = -(ways[i / 3] >> i % 3 & 1);
            for (int lane = 0; lane < 3 * due.Count; lane++)
            {
                int kind = due[lane / 3];
                running |= (long)ways[kind] << lane / 3 * 3;
                lanesOfWay[3 * kind + lane % 3] &= ~((long)AllWays << lane / 3 * 3) | 1L << lane;
            }
            Array.Clear(free, 0, free.Length);
            allGone.CopyTo(gone, 0);
            Sweep(running);
            foreach (int tile in goals) running &= gone[tile];
            return running;
        }

        /// <summary>Visits the tiles in the order in which they last came free, until nothing changes.</summary>
        void Sweep(long running)
        {
            order.CopyTo(waiting, 0);
            int count = order.Length, visits = 0;
            for (bool hasChanged = true; hasChanged;)
            {
                int kept = 0, done = order.Length - count;
                hasChanged = false;
                for (int i = 0; i < count; i++)
                {
                    int tile = waiting[i];
                    hasChanged |= Visit(tile, running);
                    if (free[tile] == running) order[done++] = tile;
                    else waiting[kept++] = tile;
                }
                visits += count;
                count = kept;
            }
            Array.Copy(waiting, 0, order, order.Length - count, count);
            spots.Steps.Spend(visits);
        }

        /// <summary>Finds the lanes in which a tile is free, and says whether there are new ones.</summary>
        bool Visit(int tile, long running)
        {
            var blockers = spots.Blockers[tile];
            long uncovered = LanesWithout(blockers.Over, running);
            long lanes = LanesWithout(blockers.Left, uncovered) | LanesWithout(blockers.Right, uncovered);
            if (lanes == free[tile]) return false;
            free[tile] = lanes;
            int kind = kindOf[tile];
            for (int slot = 4 * kind; slot < 4 * kind + 4; slot++)
            {
                long partners = 0;
                for (int way = 0; way < 3; way++) partners |= lanesOfWay[3 * kind + way] & free[quads[slot ^ way + 1]];
                gone[quads[slot]] = free[quads[slot]] & partners;
            }
            return true;
        }

        long LanesWithout(int[] tiles, long lanes)
        {
            foreach (int tile in tiles) lanes &= gone[tile];
            return lanes;
        }
    }
}
