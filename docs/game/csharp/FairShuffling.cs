using System;
using System.Collections.Generic;
using System.Linq;

namespace Mahsmith
{
    /// <summary>Shuffles so that kind after kind leaves, each of them wholly in view when it starts to.</summary>
    class FairShuffling
    {
        readonly Position position;
        readonly HashSet<int> open;
        readonly Func<int, bool[], bool> isInView;
        readonly Chance chance;
        readonly Steps steps;
        readonly int[] urgency;
        bool[] gone;
        int pull;

        public FairShuffling(Position position, List<int> open, Func<int, bool[], bool> isInView, Chance chance,
            Steps steps)
        {
            this.position = position;
            this.open = new HashSet<int>(open);
            this.isInView = isInView;
            this.chance = chance;
            this.steps = steps;
            urgency = position.CoverCounts();
        }

        /// <summary>Tries until the budget is spent. Later tries care more for tiles that cover many others.</summary>
        public Arrangement Arrange()
        {
            for (long tries = 1; ; tries++)
            {
                var arrangement = Attempt();
                if (arrangement != null) return arrangement;
                pull = chance.Below((int)Math.Min(tries * tries, 256));
            }
        }

        Arrangement Attempt()
        {
            gone = position.Gone();
            var arrangement = new Arrangement { KindOf = position.KindOf.ToArray() };
            var waiting = position.Kinds();
            chance.Shuffle(waiting, waiting.Count);
            // A board is narrowest at its end, which suits the small kinds.
            if (pull > 128) waiting = waiting.OrderByDescending(tiles => tiles.Length).ToList();
            while (!Blockers.AllGone(position.Needed, gone))
            {
                var inView = position.Standing.FindAll(tile => !gone[tile] && isInView(tile, gone));
                List<int[]> moves = null;
                int turn = -1;
                while (moves == null && turn < waiting.Count - 1)
                {
                    turn++;
                    moves = LiftKind(waiting[turn], inView);
                }
                if (moves == null) return null;
                foreach (int tile in moves.SelectMany(move => move))
                {
                    arrangement.KindOf[tile] = position.KindOf[waiting[turn][0]];
                }
                arrangement.Moves.AddRange(moves);
                waiting.RemoveAt(turn);
            }
            var spare = waiting.SelectMany(tiles => tiles).Where(open.Contains).ToList();
            chance.Shuffle(spare, spare.Count);
            var rest = position.Standing.FindAll(tile => !gone[tile] && open.Contains(tile));
            for (int i = 0; i < rest.Count; i++) arrangement.KindOf[rest[i]] = position.KindOf[spare[i]];
            return arrangement;
        }

        /// <summary>Lifts as many tiles as a kind has, its fixed ones among them, or else nothing.</summary>
        List<int[]> LiftKind(int[] tiles, List<int> inView)
        {
            var own = Array.FindAll(tiles, tile => !open.Contains(tile));
            var reach = inView.FindAll(tile => open.Contains(tile) || own.Contains(tile));
            var moves = new List<int[]>();
            int spare = tiles.Length - own.Length;
            while (2 * moves.Count < tiles.Length)
            {
                steps.Spend(24 * reach.Count + 24);
                var free = reach.FindAll(tile => !gone[tile] && position.Blockers[tile].AreGone(gone));
                var opened = chance.ByLot(free, tile => pull * urgency[tile]).Where(open.Contains).Take(spare);
                var move = free.Where(own.Contains).Concat(opened).Take(2).ToArray();
                if (move.Length < 2)
                {
                    foreach (int tile in moves.SelectMany(each => each)) gone[tile] = false;
                    return null;
                }
                foreach (int tile in move) gone[tile] = true;
                spare -= move.Count(open.Contains);
                moves.Add(move);
            }
            return moves;
        }
    }
}
