using System;
using System.Collections.Generic;
using System.Linq;

namespace Mahsmith
{
    [Serializable]
    public class Deck
    {
        public string name;
        public string[] faces;
        public Kind[] match;
        public int copies = 4;

        public static Deck BuiltIn(string name)
        {
            var suits = Suit('m', 1, 9).Concat(Suit('p', 1, 9)).Concat(Suit('s', 1, 9)).ToArray();
            var honours = Suit('z', 1, 7);
            var deck = new Deck { name = name, faces = suits.Concat(honours).ToArray(), match = new Kind[0] };
            if (name == "standard")
            {
                deck.match = new[] { new Kind { faces = Suit('f', 1, 4) }, new Kind { faces = Suit('f', 5, 4) } };
            }
            else if (name == "blitz")
            {
                deck.faces = honours.Concat(suits).ToArray();
                deck.copies = 2;
            }
            else if (name != "no-bonus")
            {
                throw new ArgumentException($"There is no deck \"{name}\".");
            }
            return deck;
        }

        static string[] Suit(char letter, int first, int count) =>
            Enumerable.Range(first, count).Select(rank => $"{rank}{letter}").ToArray();

        /// <summary>Steps 2 and 3 of dealer 1, before the last shuffle.</summary>
        internal List<string[]> Pairs(int count, Chance chance)
        {
            var lists = (match ?? new Kind[0]).Select(kind => kind.faces);
            var groups = faces.Select(face => new[] { face }).Concat(lists).ToList();
            var sizes = new int[groups.Count];
            var turns = Enumerable.Range(0, groups.Count).ToList();
            int full = copies / 2;
            bool goesRound = name == "blitz" || count >= groups.Count * full;
            bool hasBonus = name == "standard" && 2 * count >= groups.Count * full;
            for (int group = 0; group < sizes.Length; group++)
            {
                if (goesRound) sizes[group] = count / groups.Count;
                else if (hasBonus && group >= faces.Length) sizes[group] = full;
            }
            if (!goesRound) chance.Shuffle(turns, name == "standard" ? faces.Length : turns.Count);
            else if (name != "blitz" && sizes.Sum() < count) chance.Shuffle(turns, faces.Length);
            foreach (int group in turns) sizes[group] += Math.Min(goesRound ? 1 : full, count - sizes.Sum());

            var pairs = new List<string[]>();
            for (int group = 0; group < sizes.Length; group++)
            {
                var list = groups[group];
                int first = sizes[group] > 0 && list.Length > 2 * sizes[group] ? chance.Below(list.Length) : 0;
                for (int i = first; i < first + 2 * sizes[group]; i += 2)
                {
                    pairs.Add(new[] { list[i % list.Length], list[(i + 1) % list.Length] });
                }
            }
            return pairs;
        }
    }
}
