using System;
using System.Collections.Generic;
using System.Linq;

namespace Mahsmith
{
    class Blockers
    {
        public int[] Over, Left, Right;

        public static Blockers[] Of(Tile[] tiles) => tiles.Select(tile =>
        {
            var inRow = Enumerable.Range(0, tiles.Length).Where(i => Math.Abs(tiles[i].y - tile.y) <= 1).ToList();
            return new Blockers
            {
                Over = inRow.Where(i => tiles[i].z > tile.z && Math.Abs(tiles[i].x - tile.x) <= 1).ToArray(),
                Left = inRow.Where(i => tiles[i].z == tile.z && tiles[i].x == tile.x - 2).ToArray(),
                Right = inRow.Where(i => tiles[i].z == tile.z && tiles[i].x == tile.x + 2).ToArray(),
            };
        }).ToArray();

        /// <summary>A key blocks its locks as a tile on top would, and some trays ignore sides.</summary>
        public Blockers InPlay(IEnumerable<int> keys, bool sides) => new Blockers
        {
            Over = Over.Union(keys).ToArray(),
            Left = sides ? Left : new int[0],
            Right = sides ? Right : new int[0],
        };

        public bool AreGone(bool[] gone) => AllGone(Over, gone) && (AllGone(Left, gone) || AllGone(Right, gone));

        public static bool AllGone(int[] tiles, bool[] gone)
        {
            foreach (int tile in tiles)
            {
                if (!gone[tile]) return false;
            }
            return true;
        }
    }

    class OutOfSteps : Exception
    {
    }

    class Steps
    {
        long left;

        public Steps(long budget)
        {
            left = budget;
        }

        public void Spend(long steps)
        {
            left -= steps;
            if (left < 0) throw new OutOfSteps();
        }
    }

    /// <summary>Some tiles without faces, which can be played quickly.</summary>
    class Spots
    {
        // A tile's count packs how many tiles lie to its right, to its left and over it.
        const int OneRight = 1, OneLeft = 4, OneOver = 16;

        public readonly Blockers[] Blockers;
        public readonly List<int> Tiles, Free;
        public readonly Steps Steps;

        readonly int[] start, counts;
        readonly List<Release>[] releases;

        struct Release
        {
            public int Tile, Weight;
        }

        public Spots(Blockers[] blockers, List<int> tiles, Steps steps)
        {
            Blockers = blockers;
            Tiles = tiles;
            Steps = steps;
            start = new int[blockers.Length];
            counts = new int[blockers.Length];
            releases = new List<Release>[blockers.Length];
            foreach (int tile in tiles) releases[tile] = new List<Release>();
            foreach (int tile in tiles)
            {
                Link(tile, blockers[tile].Right, OneRight);
                Link(tile, blockers[tile].Left, OneLeft);
                Link(tile, blockers[tile].Over, OneOver);
            }
            Free = tiles.FindAll(tile => IsOpen(start[tile]));
        }

        void Link(int tile, int[] others, int weight)
        {
            foreach (int other in others)
            {
                if (releases[other] == null) continue;
                start[tile] += weight;
                releases[other].Add(new Release { Tile = tile, Weight = weight });
            }
        }

        static bool IsOpen(int count) => count < OneLeft || count < OneOver && count % OneLeft == 0;

        /// <summary>Puts every tile back, and returns the free ones.</summary>
        public List<int> Reset()
        {
            Steps.Spend(Tiles.Count);
            start.CopyTo(counts, 0);
            return new List<int>(Free);
        }

        public void Lift(int lifted, List<int> freed)
        {
            foreach (var release in releases[lifted])
            {
                int before = counts[release.Tile];
                counts[release.Tile] -= release.Weight;
                if (IsOpen(before - release.Weight) && !IsOpen(before)) freed.Add(release.Tile);
            }
        }

        public Spots Without(int a, int b)
        {
            Steps.Spend(50 * Tiles.Count);
            return new Spots(Blockers, Tiles.FindAll(tile => tile != a && tile != b), Steps);
        }
    }
}
