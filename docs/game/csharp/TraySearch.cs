using System;
using System.Collections.Generic;
using System.Linq;

namespace Mahsmith
{
    /// <summary>
    /// A pick that the next match does not need can wait at no cost, so this goes from match to match. It keeps only
    /// the best positions after each, and more of them in each round. A round that dropped none proves a loss.
    /// </summary>
    class TraySearch
    {
        class Node
        {
            public Node Parent;
            public int[] Picks, Held;
            public bool[] Gone;
            public double Worth, Score;
        }

        readonly Position position;
        readonly Steps steps;
        readonly List<int[]> kinds;
        readonly double[] worths;

        // These belong to the node whose children are being listed. Pending tiles wait for others to go first.
        readonly List<int> picks = new List<int>(), pending = new List<int>();
        readonly List<Node> children = new List<Node>();
        Node parent;
        bool[] gone;
        int[] inTray;
        int room, kind;

        public TraySearch(Position position, Steps steps)
        {
            this.position = position;
            this.steps = steps;
            kinds = position.Kinds();
            var needed = position.WithCovers(position.Goals ?? new int[0]);
            worths = position.CoverCounts().Select((covered, tile) =>
                32 * Math.Sqrt(covered) + (needed.Contains(tile) ? 200 : 0) +
                16 * (position.Blockers[tile].Left.Length + position.Blockers[tile].Right.Length)).ToArray();
        }

        /// <summary>Returns the picks that win, or null.</summary>
        public List<int> Solve()
        {
            var start = new Node { Gone = position.Gone(), Held = position.Held.ToArray() };
            var needed = position.Needed;
            bool hasDropped = position.IsEven;
            for (int width = 1; hasDropped; width = 2 * width + 1)
            {
                hasDropped = false;
                for (var level = new List<Node> { start }; level.Count > 0;)
                {
                    var won = level.Find(node => Blockers.AllGone(needed, node.Gone) && !node.Held.Any(needed.Contains));
                    if (won != null) return PicksTo(won).ToList();
                    children.Clear();
                    level.ForEach(AddChildren);
                    level = BestChildren().Take(width + 1).ToList();
                    hasDropped |= level.Count > width;
                    level = level.Take(width).ToList();
                }
            }
            return null;
        }

        static IEnumerable<int> PicksTo(Node node) =>
            node.Parent == null ? new int[0] : PicksTo(node.Parent).Concat(node.Picks);

        IEnumerable<Node> BestChildren()
        {
            var seen = new HashSet<string>();
            foreach (var child in children.OrderByDescending(node => node.Score))
            {
                child.Gone = (bool[])child.Parent.Gone.Clone();
                foreach (int tile in child.Picks) child.Gone[tile] = true;
                var key = Array.ConvertAll(child.Gone, isGone => isGone ? '1' : '0');
                foreach (int tile in child.Held.Intersect(position.Goals ?? new int[0])) key[tile] = '2';
                steps.Spend(key.Length / 4);
                if (seen.Add(new string(key))) yield return child;
            }
        }

        int NeedOf(int[] tiles) => position.Match - inTray[position.KindOf[tiles[0]]];

        bool IsNear(int tile)
        {
            int covers = 0;
            foreach (int over in position.Blockers[tile].Over) covers += gone[over] ? 0 : 1;
            return covers < room;
        }

        /// <summary>Adds every way to make the next match, or just one that can't be a mistake.</summary>
        void AddChildren(Node node)
        {
            parent = node;
            gone = (bool[])node.Gone.Clone();
            inTray = position.CountByKind(node.Held);
            room = position.Rules.slots - node.Held.Length;
            steps.Spend(3 * gone.Length);
            var options = kinds.Select(tiles => Array.FindAll(tiles, tile => !gone[tile]))
                .Where(tiles => tiles.Length > 0 && NeedOf(tiles) <= room).ToList();
            var safe = options.Find(tiles => tiles.All(tile => position.Blockers[tile].AreGone(gone)));
            if (safe != null) options = new List<int[]> { safe.Take(NeedOf(safe)).ToArray() };
            foreach (var tiles in options)
            {
                kind = position.KindOf[tiles[0]];
                Complete(Array.FindAll(tiles, IsNear), 0);
            }
        }

        void AddChild()
        {
            var held = parent.Held.Concat(picks).Where(tile => position.KindOf[tile] != kind).ToArray();
            double worth = parent.Worth + picks.Sum(tile => worths[tile]);
            double score = worth - 120 * held.Length - 25 * held.Select(tile => position.KindOf[tile]).Distinct().Count();
            children.Add(new Node { Parent = parent, Picks = picks.ToArray(), Held = held, Worth = worth, Score = score });
            steps.Spend(24);
        }

        /// <summary>Tries each of some tiles as the next one of the match.</summary>
        void Complete(int[] tiles, int from)
        {
            if (picks.Count + position.Match - inTray[kind] > room) return;
            for (int i = from; i < tiles.Length; i++)
            {
                int next = i + 1;
                if (!gone[tiles[i]]) Reach(tiles[i], () => Complete(tiles, next));
            }
        }

        /// <summary>Goes on after each way to lift a tile with all that must go before it.</summary>
        void Reach(int tile, Action goOn)
        {
            if (picks.Count + pending.Count >= room || pending.Contains(tile)) return;
            var blockers = position.Blockers[tile];
            Action lift = () =>
            {
                pending.Remove(tile);
                Lift(tile, goOn);
                pending.Add(tile);
            };
            steps.Spend(6);
            pending.Add(tile);
            ReachAll(blockers.Over, () =>
            {
                if (blockers.AreGone(gone))
                {
                    lift();
                    return;
                }
                ReachAll(blockers.Left, lift);
                ReachAll(blockers.Right, lift);
            });
            pending.Remove(tile);
        }

        void ReachAll(int[] tiles, Action goOn)
        {
            int first = Array.FindIndex(tiles, tile => !gone[tile]);
            if (first < 0) goOn();
            else Reach(tiles[first], () => ReachAll(tiles, goOn));
        }

        /// <summary>A match of another kind on the way is a move of its own, so it ends this one.</summary>
        void Lift(int tile, Action goOn)
        {
            int its = position.KindOf[tile];
            picks.Add(tile);
            gone[tile] = true;
            inTray[its]++;
            if (inTray[its] < position.Match) goOn();
            else if (its == kind) AddChild();
            inTray[its]--;
            gone[tile] = false;
            picks.RemoveAt(picks.Count - 1);
        }
    }
}
