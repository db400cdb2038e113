using System;
using System.Collections.Generic;
using System.Linq;
using System.Security.Cryptography;
using System.Text;

namespace Mahsmith
{
    /// <summary>The SplitMix64 stream of a seed on a shape.</summary>
    class Chance
    {
        ulong state;

        public Chance(string seed, IEnumerable<Tile> tiles)
        {
            bool isNumber = seed.Length > 0 && seed.All(c => '0' <= c && c <= '9');
            string shape = string.Join(",", tiles.Select(t => FormattableString.Invariant($"[{t.x},{t.y},{t.z}]")));
            state = Mix(isNumber ? ulong.Parse(seed) : Hash(seed)) ^ Hash($"[{shape}]");
        }

        static ulong Hash(string text)
        {
            using (var sha = SHA256.Create())
            {
                return sha.ComputeHash(Encoding.UTF8.GetBytes(text)).Take(8).Aggregate(0UL, (sum, b) => sum << 8 | b);
            }
        }

        static ulong Mix(ulong z)
        {
            z = unchecked((z ^ z >> 30) * 0xbf58476d1ce4e5b9);
            z = unchecked((z ^ z >> 27) * 0x94d049bb133111eb);
            return z ^ z >> 31;
        }

        /// <summary>The high 64 bits of the next number times n.</summary>
        public int Below(int n)
        {
            state = unchecked(state + 0x9e3779b97f4a7c15);
            ulong next = Mix(state);
            ulong carry = (next & 0xffffffff) * (ulong)n >> 32;
            return (int)((next >> 32) * (ulong)n + carry >> 32);
        }

        public void Shuffle<T>(List<T> list, int length)
        {
            for (int i = length - 1; i > 0; i--) Swap(list, i, Below(i + 1));
        }

        /// <summary>Some tiles in a random order, in which a bonus moves a tile forward.</summary>
        public List<int> ByLot(IEnumerable<int> tiles, Func<int, int> bonusOf) =>
            tiles.Select(tile => new { tile, lot = Below(256) + bonusOf(tile) }).ToList()
                .OrderByDescending(each => each.lot).Select(each => each.tile).ToList();

        public static void Swap<T>(List<T> list, int i, int j)
        {
            var item = list[i];
            list[i] = list[j];
            list[j] = item;
        }
    }
}
