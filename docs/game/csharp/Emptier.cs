using System;
using System.Collections.Generic;
using System.Linq;

namespace Mahsmith
{
    /// <summary>Empties spots two at a time, with faces ignored.</summary>
    class Emptier
    {
        readonly Dictionary<int, HashSet<int>> freeWithout = new Dictionary<int, HashSet<int>>();
        readonly HashSet<string> failed = new HashSet<string>();

        Emptier(Spots all)
        {
            foreach (int held in all.Tiles)
            {
                var freed = all.Reset();
                for (int i = 0; i < freed.Count; i++)
                {
                    if (freed[i] != held) all.Lift(freed[i], freed);
                }
                freeWithout[held] = new HashSet<int>(freed);
            }
        }

        /// <summary>Step 1 of dealer 1. Returns null for spots that can't be emptied.</summary>
        public static List<Move> AtRandom(Spots spots, Chance chance)
        {
            for (int tries = 0; tries < 8; tries++)
            {
                var order = LiftAll(spots, free =>
                {
                    int i = chance.Below(free.Count);
                    int j = chance.Below(free.Count - 1);
                    return new Move(i, j < i ? j : j + 1);
                });
                if (order != null) return order;
            }
            var emptier = new Emptier(spots);
            if (!emptier.CanEmpty(spots)) return null;
            var rest = spots;
            return LiftAll(spots, free =>
            {
                var places = emptier.Steer(rest, free, chance);
                rest = rest.Without(free[places.a], free[places.b]);
                return places;
            });
        }

        Move Steer(Spots rest, List<int> free, Chance chance)
        {
            for (int i = 0; ; i++)
            {
                Chance.Swap(free, i, i + chance.Below(free.Count - i));
                for (int j = i + 1; j < free.Count; j++)
                {
                    Chance.Swap(free, j, j + chance.Below(free.Count - j));
                    if (CanEmpty(rest.Without(free[i], free[j]))) return new Move(i, j);
                }
            }
        }

        /// <summary>Lifts the pairs that choose gives, as places in the list of free tiles.</summary>
        static List<Move> LiftAll(Spots spots, Func<List<int>, Move> choose)
        {
            var order = new List<Move>();
            var free = spots.Reset();
            while (free.Count >= 2)
            {
                var places = choose(free);
                var move = new Move(free[places.a], free[places.b]);
                free[Math.Max(places.a, places.b)] = free[free.Count - 1];
                free[Math.Min(places.a, places.b)] = free[free.Count - 2];
                free.RemoveRange(free.Count - 2, 2);
                spots.Lift(move.a, free);
                spots.Lift(move.b, free);
                order.Add(move);
            }
            return 2 * order.Count == spots.Tiles.Count ? order : null;
        }

        static Move HighestTwo(List<int> free)
        {
            free.Sort();
            return new Move(free.Count - 1, free.Count - 2);
        }

        /// <summary>Gives up on tiles that can't be paired so that neither of a pair waits for the other.</summary>
        bool CanEmpty(Spots spots)
        {
            var tiles = spots.Tiles;
            if (LiftAll(spots, HighestTwo) != null) return true;
            string key = string.Join(",", tiles);
            if (failed.Contains(key)) return false;
            spots.Steps.Spend((long)tiles.Count * tiles.Count);
            var partners = tiles.Select(a => Enumerable.Range(0, tiles.Count).Where(i =>
                tiles[i] != a && freeWithout[a].Contains(tiles[i]) && freeWithout[tiles[i]].Contains(a)).ToArray());
            var free = Enumerable.Reverse(spots.Free).ToList();
            if (new Matching(partners.ToArray()).IsPerfect() &&
                free.Any(a => free.Any(b => b < a && CanEmpty(spots.Without(a, b))))) return true;
            failed.Add(key);
            return false;
        }
    }
}
