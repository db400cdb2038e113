using System;
using System.Collections.Generic;
using System.Linq;

namespace Mahsmith
{
    /// <summary>Each tile's new kind, and moves that win.</summary>
    class Arrangement
    {
        public const int Open = -1;

        public int[] KindOf;
        public List<int[]> Moves = new List<int[]>();
    }

    /// <summary>
    /// Shuffles a position that has a tray or marks. It plays the position, and gives each open tile a kind as it is
    /// lifted. All kinds that have no fixed tile count as one, the pool, and are shared out at the end.
    /// </summary>
    class Shuffling
    {
        const int Open = Arrangement.Open;

        struct Choice
        {
            public int[] Tiles;
            public int Kind;
        }

        readonly Position position;
        readonly List<int> open, kinds;
        readonly Chance chance;
        readonly Steps steps;
        readonly bool[] gone;
        readonly int[] urgency, given, supply;
        readonly int pool;
        readonly List<int[]> played = new List<int[]>();
        readonly HashSet<string> failed = new HashSet<string>();
        double patience;
        int pull;

        public Shuffling(Position position, List<int> open, Chance chance, Steps steps)
        {
            this.position = position;
            this.open = open;
            this.chance = chance;
            this.steps = steps;
            gone = position.Gone();
            urgency = position.CoverCounts();
            given = position.KindOf.ToArray();
            foreach (int tile in open) given[tile] = Open;
            pool = position.KindOf.Max() + 1;
            kinds = new[] { pool }.Union(position.Standing.Concat(position.Held).Select(tile => given[tile])).ToList();
            kinds.Remove(Open);
            supply = new int[pool + 1];
            foreach (int tile in open) supply[Pooled(position.KindOf[tile])]++;
        }

        int Pooled(int kind) => kinds.Contains(kind) ? kind : pool;

        /// <summary>Returns null if no shuffle could win.</summary>
        public Arrangement Arrange()
        {
            for (int round = 0; ; round++)
            {
                patience = 8 * Math.Pow(1.2, round);
                pull = round % 4 * 40;
                bool? verdict = GoOn(position.Held.ConvertAll(tile => given[tile]), position.Needed);
                if (verdict != null) return verdict == true ? ShareOut() : null;
            }
        }

        /// <summary>Takes the kinds in the tray, and the goals that are left. Null means that patience ran out.</summary>
        bool? GoOn(List<int> tray, int[] goals)
        {
            if (goals.Length == 0) return true;
            steps.Spend(12 * gone.Length);
            var owed = goals.Where(tile => gone[tile]).SelectMany(tile => new[] { tile, given[tile] });
            string key = new string(Array.ConvertAll(gone, isGone => isGone ? '1' : '0')) +
                string.Join(",", supply.Concat(tray.OrderBy(kind => kind))) + " " + string.Join(",", owed);
            if (failed.Contains(key)) return false;
            foreach (var choice in position.Rules == null ? Pairs() : Picks(tray))
            {
                bool? verdict = Try(choice, tray, goals);
                if (verdict != false) return verdict;
                patience--;
                if (patience < 0) return null;
            }
            failed.Add(key);
            return false;
        }

        /// <summary>A choice that wins stays made.</summary>
        bool? Try(Choice choice, List<int> tray, int[] goals)
        {
            int kind = choice.Kind;
            var opened = Array.FindAll(choice.Tiles, tile => given[tile] == Open);
            bool isMatch = tray.Count(held => held == kind) + choice.Tiles.Length == position.Match;
            played.Add(choice.Tiles);
            supply[kind] -= opened.Length;
            foreach (int tile in opened) given[tile] = kind;
            foreach (int tile in choice.Tiles) gone[tile] = true;
            bool? verdict = GoOn(
                isMatch ? tray.FindAll(held => held != kind) : new List<int>(tray) { kind },
                Array.FindAll(goals, tile => !(isMatch && gone[tile] && given[tile] == kind)));
            if (verdict == true) return true;
            foreach (int tile in choice.Tiles) gone[tile] = false;
            foreach (int tile in opened) given[tile] = Open;
            supply[kind] += opened.Length;
            played.RemoveAt(played.Count - 1);
            return verdict;
        }

        List<int> FreeByLot() => chance.ByLot(
            position.Standing.Where(tile => !gone[tile] && position.Blockers[tile].AreGone(gone)),
            tile => pull * urgency[tile]);

        bool Suits(int kind, params int[] tiles)
        {
            var opened = Array.FindAll(tiles, tile => given[tile] != kind);
            return opened.Length <= supply[kind] && opened.All(tile => given[tile] == Open);
        }

        IEnumerable<Choice> Pairs()
        {
            var free = FreeByLot().OrderBy(tile => given[tile] == Open).ToList();
            return from i in Enumerable.Range(0, free.Count)
                from other in free.Skip(i + 1)
                from kind in kinds
                where Suits(kind, free[i], other)
                select new Choice { Tiles = new[] { free[i], other }, Kind = kind };
        }

        /// <summary>Kinds that can be completed at once come first, and among them those that are begun.</summary>
        IEnumerable<Choice> Picks(List<int> tray)
        {
            var free = FreeByLot().OrderBy(tile => given[tile] == Open).ToList();
            int room = position.Rules.slots - tray.Count;
            Func<int, int> needOf = kind => position.Match - tray.Count(held => held == kind);
            Func<int, double> rankOf = kind =>
            {
                int ready = free.Count(tile => given[tile] == kind);
                return ready + supply[kind] >= needOf(kind) ? needOf(kind) - Math.Sign(ready) / 2.0 : position.Match + 1;
            };
            return from kind in kinds.OrderBy(rankOf).ToList()
                where needOf(kind) <= room || tray.Any(other => needOf(other) < room)
                from tile in free
                where Suits(kind, tile)
                select new Choice { Tiles = new[] { tile }, Kind = kind };
        }

        Arrangement ShareOut()
        {
            var matches = open.Select(tile => position.KindOf[tile]).Where(kind => Pooled(kind) == pool)
                .OrderBy(kind => kind).Where((_, i) => i % position.Match == 0).ToList();
            chance.Shuffle(matches, matches.Count);
            var spare = kinds.SelectMany(kind => Enumerable.Repeat(kind, supply[kind])).ToList();
            var unplayed = open.FindAll(tile => given[tile] == Open);
            chance.Shuffle(unplayed, unplayed.Count);
            for (int i = 0; i < unplayed.Count; i++) given[unplayed[i]] = spare[i];
            var inPool = played.SelectMany(move => move).Concat(unplayed).Where(tile => given[tile] == pool).ToList();
            for (int i = 0; i < inPool.Count; i++) given[inPool[i]] = matches[i / position.Match];
            return new Arrangement { KindOf = given, Moves = played };
        }
    }
}
