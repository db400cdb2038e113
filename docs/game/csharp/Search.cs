using System;
using System.Collections.Generic;
using System.Linq;

namespace Mahsmith
{
    /// <summary>
    /// Once it is fixed which tile pairs with which, the order of play does not matter. So this searches pairings.
    /// </summary>
    class Search
    {
        readonly Spots spots;
        readonly int[][] kinds;
        readonly int[] kindOf, blame, unpaired, left;
        readonly int[] goals;
        readonly bool[] cameFree, isGoal;
        readonly List<int>[] waiting;
        readonly List<int> open = new List<int>(), order = new List<int>();
        List<Move> solution;
        int goalsLeft;
        double patience;
        long state = 1;

        /// <summary>Tiles of no kind stay on the board. Goals are the only tiles that have to go.</summary>
        public Search(Spots spots, int[][] kinds, int[] goals = null)
        {
            this.spots = spots;
            this.kinds = kinds;
            kindOf = spots.Blockers.Select(_ => -1).ToArray();
            cameFree = new bool[kindOf.Length];
            this.goals = goals ?? kinds.SelectMany(tiles => tiles).ToArray();
            isGoal = new bool[kindOf.Length];
            foreach (int tile in this.goals) isGoal[tile] = true;
            blame = kinds.Select(_ => 1).ToArray();
            unpaired = new int[kinds.Length];
            left = new int[kinds.Length];
            waiting = kinds.Select(_ => new List<int>()).ToArray();
            for (int kind = 0; kind < kinds.Length; kind++)
            {
                foreach (int tile in kinds[kind]) kindOf[tile] = kind;
            }
        }

        public static IEnumerable<Move> InPairs(IList<int> tiles) =>
            Enumerable.Range(0, tiles.Count / 2).Select(k => new Move(tiles[2 * k], tiles[2 * k + 1]));

        public List<Move> Solve()
        {
            if (kinds.Any(tiles => tiles.Length % 2 == 1)) return null;
            var mates = kindOf.Select(_ => -1).ToArray();
            const int quickGames = 8;
            for (int game = 0; game < quickGames; game++)
            {
                if (Scan(mates) == null || solution != null) return solution;
            }
            if (kinds.All(tiles => tiles.Length <= 4))
            {
                new Narrowing(this, spots, kinds, kindOf, goals).Solve();
                return solution;
            }
            for (double allowed = 4; solution == null; allowed *= 1.2)
            {
                patience = allowed;
                if (!MayWin(mates)) break;
            }
            return solution;
        }

        public bool IsSolved => solution != null;

        public T Draw<T>(List<T> list)
        {
            state = state * 48271 % 2147483647;
            int place = (int)(state % list.Count);
            var drawn = list[place];
            list[place] = list[list.Count - 1];
            list.RemoveAt(list.Count - 1);
            return drawn;
        }

        /// <summary>Returns false only with a proof. It ends early on a solution, or when patience runs out.</summary>
        bool MayWin(int[] mates)
        {
            var alone = Scan(mates);
            if (alone == null || solution != null || patience < 0) return alone != null;
            List<int[]> best = null;
            double bestScore = 0;
            foreach (int tile in alone)
            {
                int kind = kindOf[tile];
                var options = kinds[kind].Where(other => other != tile && mates[other] < 0)
                    .Select(other => Paired(mates, tile, other))
                    .Where(option => solution != null || Scan(option) != null).ToList();
                if (options.Count < 2) blame[kind]++;
                if (options.Count == 0) patience--;
                if (options.Count == 0 || solution != null) return options.Count > 0;
                if (options.Count == 1)
                {
                    options[0].CopyTo(mates, 0);
                    return MayWin(mates);
                }
                double score = (double)blame[kind] / (options.Count * options.Count);
                if (score <= bestScore) continue;
                best = options;
                bestScore = score;
            }
            while (best.Count > 0)
            {
                if (MayWin(Draw(best))) return true;
            }
            return false;
        }

        static int[] Paired(int[] mates, int a, int b)
        {
            var paired = (int[])mates.Clone();
            paired[a] = b;
            paired[b] = a;
            return paired;
        }

        /// <summary>
        /// Plays at random, safe moves first. When stuck, it lifts a tile alone if its kind has begun to leave.
        /// Whatever that can't clear, no pairing can. Returns the tiles lifted alone, or null if it is stuck even so.
        /// </summary>
        public List<int> Scan(int[] mates)
        {
            var work = spots.Reset();
            var alone = new List<int>();
            Begin(mates);
            while (true)
            {
                for (int i = 0; i < work.Count; i++) Notice(work[i], mates, work);
                work.Clear();
                if (goalsLeft == 0) break;
                if (open.Count > 0)
                {
                    int chosen = Draw(open);
                    if (waiting[chosen].Count >= 2) Take(chosen, 2, work);
                    continue;
                }
                int begun = 0;
                while (begun < kinds.Length && (waiting[begun].Count == 0 || left[begun] == unpaired[begun])) begun++;
                if (begun == kinds.Length) break;
                alone.Add(waiting[begun][0]);
                Take(begun, 1, work);
            }
            if (goalsLeft > 0) return null;
            if (alone.Count == 0) solution = InPairs(order).ToList();
            return alone;
        }

        /// <summary>Clears the memory of the last scan.</summary>
        void Begin(int[] mates)
        {
            goalsLeft = goals.Length;
            open.Clear();
            order.Clear();
            for (int kind = 0; kind < kinds.Length; kind++)
            {
                unpaired[kind] = 0;
                foreach (int tile in kinds[kind])
                {
                    cameFree[tile] = false;
                    if (mates[tile] < 0) unpaired[kind]++;
                }
                left[kind] = unpaired[kind];
                waiting[kind].Clear();
            }
        }

        void Notice(int tile, int[] mates, List<int> work)
        {
            int kind = kindOf[tile];
            if (kind < 0) return;
            cameFree[tile] = true;
            if (mates[tile] < 0)
            {
                waiting[kind].Add(tile);
                if (waiting[kind].Count == left[kind]) Take(kind, left[kind], work);
                else if (waiting[kind].Count % 2 == 0) open.Add(kind);
            }
            else if (cameFree[mates[tile]])
            {
                Lift(tile, work);
                Lift(mates[tile], work);
            }
        }

        void Take(int kind, int count, List<int> work)
        {
            left[kind] -= count;
            for (int i = 0; i < count; i++) Lift(Draw(waiting[kind]), work);
        }

        void Lift(int tile, List<int> work)
        {
            if (isGoal[tile]) goalsLeft--;
            order.Add(tile);
            spots.Lift(tile, work);
        }
    }
}
