using System.Collections.Generic;
using System.Linq;

namespace Mahsmith
{
    public class Hint
    {
        /// <summary>Null if the budget of steps ran out.</summary>
        public bool? Winnable;

        public Move? Move;

        /// <summary>In place of a move with a tray.</summary>
        public int? Pick;

        /// <summary>In a fair deal: moves that clear whole kinds in view, and so are safe. Else null.</summary>
        public Move[] Step;

        /// <summary>The kinds that the step takes, or 0 if its tiles are all free.</summary>
        public int Depth;
    }

    public class LosingMove
    {
        public int[] Tiles;

        /// <summary>The undos that lead to just before it.</summary>
        public int Back;
    }

    public partial class Game
    {
        List<int[]> plan = new List<int[]>();

        /// <summary>Says whether the game can be won, and gives a move or a pick that wins.</summary>
        public Hint Hint(long budget = Budget)
        {
            var steps = new Steps(budget);
            var hint = new Hint();
            try
            {
                hint.Winnable = CanWin(steps);
                if (hint.Winnable == false || Won) return hint;
                if (Rules != null) hint.Pick = plan[0][0];
                else hint.Move = new Move(plan[0][0], plan[0][1]);
                if (Rules == null && Deal.fair) FindStep(hint, new Spots(inPlay, Standing(), steps));
            }
            catch (OutOfSteps)
            {
                // The hint has what was found by then.
            }
            return hint;
        }

        bool CanWin(Steps steps)
        {
            var known = new[] { plan, MovesOf(Deal.solution, Deal.picks) }
                .Select(order => order.FindAll(move => !move.Any(IsGone))).FirstOrDefault(IsWonBy);
            var found = known ?? Solve(steps);
            plan = found ?? plan;
            return found != null && IsWonBy(found);
        }

        List<int[]> Solve(Steps steps)
        {
            var now = Now();
            if (Rules != null) return new TraySearch(now, steps).Solve()?.Select(tile => new[] { tile }).ToList();
            var pairs = new Search(new Spots(inPlay, now.Standing, steps), KindsOf(now.Standing), now.Goals).Solve();
            return pairs == null ? null : MovesOf(pairs);
        }

        bool IsWonBy(List<int[]> order)
        {
            int before = moves.Count;
            foreach (var move in order)
            {
                if (!Play(move)) break;
            }
            bool wins = Won;
            PutBackTo(before);
            return wins;
        }

        bool IsInView(int tile, bool[] lifted) => markOf[tile]?.down == true
            ? inPlay[tile].AreGone(lifted)
            : blockers[tile].Over.All(over => lifted[over]);

        /// <summary>Looks for a shallowest step: up to three kinds, all in view, that go by themselves.</summary>
        void FindStep(Hint hint, Spots spots)
        {
            var inView = KindsOf(spots.Tiles).Where(tiles => tiles.All(tile => IsInView(tile, gone))).ToList();
            var sets = inView.Select(tiles => new[] { tiles }).ToList();
            for (int depth = 0; depth <= 3; depth++)
            {
                if (depth > 1) sets = sets.SelectMany(set => Widened(set, inView)).ToList();
                foreach (var set in sets.Where(set => depth > 0 || set[0].All(IsFree)))
                {
                    hint.Step = new Search(spots, set).Solve()?.ToArray();
                    if (hint.Step == null) continue;
                    hint.Depth = depth;
                    hint.Move = hint.Step[0];
                    return;
                }
            }
        }

        IEnumerable<int[][]> Widened(int[][] set, List<int[]> inView)
        {
            var inTheWay = set.SelectMany(tiles => tiles).Select(tile => inPlay[tile])
                .SelectMany(each => each.Over.Concat(each.Left).Concat(each.Right)).ToList();
            var helpers = inView.Except(set).Where(tiles => tiles.Any(inTheWay.Contains));
            return helpers.Select(tiles => set.Concat(new[] { tiles }).ToArray());
        }

        /// <summary>
        /// Finds the move after which the game could no longer be won. Returns null if it can still be won, if it
        /// never could, or if the budget runs out.
        /// </summary>
        public LosingMove LosingMove(long budget = 2 * Budget)
        {
            var steps = new Steps(budget);
            var all = moves.ToList();
            int winnable = shuffles.LastOrDefault()?.at ?? 0;
            int lost = all.Count;
            try
            {
                if (CanWin(steps) || !CanWinAfter(all, winnable, steps)) return null;
                while (lost - winnable > 1)
                {
                    int middle = (winnable + lost) / 2;
                    if (CanWinAfter(all, middle, steps)) winnable = middle;
                    else lost = middle;
                }
                return new LosingMove { Tiles = all[winnable], Back = all.Count - winnable };
            }
            catch (OutOfSteps)
            {
                return null;
            }
        }

        bool CanWinAfter(List<int[]> all, int count, Steps steps)
        {
            PutBackTo(count);
            try
            {
                return CanWin(steps);
            }
            finally
            {
                foreach (var move in all.Skip(count)) Lift(move);
            }
        }
    }
}
