// Mahjong solitaire for a shipping game: rules, hints, shuffles and deals. It needs C# 7 and nothing of any engine.
//
// Bake with --flat, and read a pack with the serializer that you have:
//   Unity:  var pack = JsonUtility.FromJson<Mahsmith.Pack>(text);
//   Godot:  var options = new JsonSerializerOptions { IncludeFields = true };
//           var pack = JsonSerializer.Deserialize<Mahsmith.Pack>(text, options);
// Then:     var game = pack.Start(pack.deals[0]);

using System;
using System.Collections.Generic;
using System.Linq;
using System.Security.Cryptography;
using System.Text;

namespace Mahsmith
{
    // These classes are the flat pack, field for field. They are partial, so that you can add a board's meta.

    [Serializable]
    public struct Tile
    {
        public int x, y, z;
    }

    [Serializable]
    public struct Move
    {
        public int a, b;

        public Move(int a, int b)
        {
            this.a = a;
            this.b = b;
        }
    }

    /// <summary>Faces that match each other.</summary>
    [Serializable]
    public class Kind
    {
        public string[] faces;
    }

    [Serializable]
    public partial class Board
    {
        public string id, name, shape, deck, thumbnail, category;
        public string[] tags;
        public int order;
        public Tile[] tiles;

        /// <summary>Its name in other languages.</summary>
        public Translation[] names;
    }

    [Serializable]
    public class Translation
    {
        /// <summary>A tag such as "de" or "pt-BR".</summary>
        public string language;

        public string name;
    }

    [Serializable]
    public partial class Deal
    {
        public string board, date, track, seed, difficulty;
        public int level, depth;
        public bool fair;

        /// <summary>By tile. An empty face is a tile that has left.</summary>
        public string[] faces;

        public Move[] solution;
    }

    [Serializable]
    public partial class Pack
    {
        public string format;
        public int version;
        public Kind[] match;
        public Deck[] decks;
        public Board[] boards;
        public Deal[] deals;

        public Board BoardOf(Deal deal) => boards.First(board => board.id == deal.board);

        public Deck DeckOf(Board board) =>
            decks?.FirstOrDefault(deck => deck.name == board.deck) ?? Deck.BuiltIn(board.deck);

        /// <summary>Finds a day, as YYYY-MM-DD, in a calendar's pack, or null. Without a track, any will do.</summary>
        public Deal Day(string date, string track = null) =>
            deals.FirstOrDefault(deal => deal.date == date && (track == null || (deal.track ?? "") == track));

        public Game Start(Deal deal)
        {
            if (deal == null) throw new ArgumentNullException(nameof(deal), "The pack has no such deal or day.");
            if (format != "mahsmith-flat-pack") throw new FormatException("The pack must be baked with --flat.");
            if (version > 1) throw new FormatException("The pack needs a newer Mahsmith.cs.");
            return new Game(BoardOf(deal), deal, match);
        }
    }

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

    public class Hint
    {
        /// <summary>Null if the budget of steps ran out.</summary>
        public bool? Winnable;

        public Move? Move;

        /// <summary>In a fair deal: moves that clear whole kinds in view, and so are safe. Else null.</summary>
        public Move[] Step;

        /// <summary>The kinds that the step takes, or 0 if its tiles are all free.</summary>
        public int Depth;
    }

    [Serializable]
    public class Shuffled
    {
        /// <summary>The moves made before it.</summary>
        public int at;

        public string[] faces;
    }

    /// <summary>All that a player has done to a deal.</summary>
    [Serializable]
    public class Progress
    {
        public Move[] moves;
        public Shuffled[] shuffles;
    }

    /// <summary>A deal in play. Tiles are named by their index.</summary>
    public class Game
    {
        public const long Budget = 30000000;

        public readonly Board Board;
        public readonly Deal Deal;

        readonly Blockers[] blockers;
        readonly Dictionary<string, string> leaders = new Dictionary<string, string>();
        readonly List<Move> moves = new List<Move>();
        readonly List<Shuffled> shuffles = new List<Shuffled>();
        readonly bool[] gone;
        List<Move> plan = new List<Move>();

        public Game(Board board, Deal deal, Kind[] match = null)
        {
            if (deal.faces.Length != board.tiles.Length) throw new ArgumentException("Each tile needs one face.");
            Board = board;
            Deal = deal;
            blockers = Blockers.Of(board.tiles);
            gone = deal.faces.Select(string.IsNullOrEmpty).ToArray();
            foreach (var kind in match ?? new Kind[0])
            {
                foreach (string face in kind.faces) leaders[face] = kind.faces[0];
            }
        }

        /// <summary>Deals a board as `mahsmith deal --seed` does.</summary>
        public static Game FromSeed(Board board, string seed, Deck deck = null)
        {
            deck = deck ?? Deck.BuiltIn("standard");
            var chance = new Chance(seed, board.tiles);
            var all = Enumerable.Range(0, board.tiles.Length).ToList();
            var order = Emptier.AtRandom(new Spots(Blockers.Of(board.tiles), all, new Steps(100 * Budget)), chance);
            if (order == null) throw new ArgumentException("The board can't be emptied.");
            var faces = Lay(new string[all.Count], order, deck.Pairs(order.Count, chance), chance);
            var deal = new Deal { board = board.id, seed = seed, faces = faces, solution = order.ToArray() };
            var game = new Game(board, deal, deck.match);
            if (!game.IsWonBy(order)) throw new InvalidOperationException("The deal does not replay.");
            return game;
        }

        static string[] Lay(string[] faces, List<Move> order, List<string[]> pairs, Chance chance)
        {
            chance.Shuffle(pairs, pairs.Count);
            for (int k = 0; k < order.Count; k++)
            {
                faces[order[k].a] = pairs[k][0];
                faces[order[k].b] = pairs[k][1];
            }
            return faces;
        }

        /// <summary>The face on each tile, which a shuffle changes.</summary>
        public IReadOnlyList<string> Faces => shuffles.LastOrDefault()?.faces ?? Deal.faces;

        public int Left => gone.Count(isGone => !isGone);

        public bool HasMove => KindsOf(Standing().Where(IsFree)).Any(free => free.Length > 1);

        public bool IsGone(int tile) => tile < 0 || tile >= gone.Length || gone[tile];

        public bool IsFree(int tile) =>
            !IsGone(tile) && blockers[tile].Over.All(IsGone) &&
            (blockers[tile].Left.All(IsGone) || blockers[tile].Right.All(IsGone));

        string KindOf(int tile) => leaders.ContainsKey(Faces[tile]) ? leaders[Faces[tile]] : Faces[tile];

        List<int> Standing() => Enumerable.Range(0, gone.Length).Where(tile => !gone[tile]).ToList();

        int[][] KindsOf(IEnumerable<int> tiles) => tiles.GroupBy(KindOf).Select(kind => kind.ToArray()).ToArray();

        /// <summary>Takes two tiles if the rules allow it, and says whether they did.</summary>
        public bool Take(int a, int b)
        {
            if (a == b || !IsFree(a) || !IsFree(b) || KindOf(a) != KindOf(b)) return false;
            gone[a] = true;
            gone[b] = true;
            moves.Add(new Move(a, b));
            return true;
        }

        /// <summary>Takes back the last move or shuffle.</summary>
        public void Undo()
        {
            if (shuffles.LastOrDefault()?.at == moves.Count)
            {
                shuffles.RemoveAt(shuffles.Count - 1);
            }
            else if (moves.Count > 0)
            {
                gone[moves.Last().a] = false;
                gone[moves.Last().b] = false;
                moves.RemoveAt(moves.Count - 1);
            }
        }

        bool IsWonBy(List<Move> order)
        {
            int before = moves.Count;
            bool wins = order.All(move => Take(move.a, move.b)) && Left == 0;
            while (moves.Count > before) Undo();
            return wins;
        }

        /// <summary>Says whether the game can be won, and gives a move that wins.</summary>
        public Hint Hint(long budget = Budget)
        {
            var spots = new Spots(blockers, Standing(), new Steps(budget));
            var kinds = KindsOf(spots.Tiles);
            var hint = new Hint();
            try
            {
                var known = new IEnumerable<Move>[] { plan, Deal.solution ?? new Move[0] }
                    .Select(order => order.Where(move => !IsGone(move.a) && !IsGone(move.b)).ToList())
                    .FirstOrDefault(IsWonBy);
                var found = known ?? new Search(spots, kinds).Solve();
                plan = found ?? new List<Move>();
                hint.Winnable = found != null && IsWonBy(found);
                if (hint.Winnable == false || plan.Count == 0) return hint;
                hint.Move = plan[0];
                if (Deal.fair) FindStep(hint, spots, kinds);
            }
            catch (OutOfSteps)
            {
                // The hint has what was found by then.
            }
            return hint;
        }

        /// <summary>Looks for a shallowest step: up to three kinds, all in view, that go by themselves.</summary>
        void FindStep(Hint hint, Spots spots, int[][] kinds)
        {
            var inView = kinds.Where(tiles => tiles.All(tile => blockers[tile].Over.All(IsGone))).ToList();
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
            var members = set.SelectMany(tiles => tiles);
            var beside = members.SelectMany(tile => blockers[tile].Left.Concat(blockers[tile].Right)).ToList();
            var helpers = inView.Except(set).Where(tiles => tiles.Any(beside.Contains));
            return helpers.Select(tiles => set.Concat(new[] { tiles }).ToArray());
        }

        /// <summary>
        /// Rearranges what is left so that it can be won, as `mahsmith shuffle` does. Returns true, or false if no
        /// shuffle could, or null if none was found within the budget.
        /// </summary>
        public bool? Shuffle(string seed, long budget = Budget)
        {
            var standing = Standing();
            var kinds = KindsOf(standing);
            if (kinds.Length == 0 || kinds.Any(tiles => tiles.Length % 2 == 1)) return false;
            var pairs = kinds.SelectMany(Search.InPairs).OrderBy(pair => pair.b)
                .Select(pair => new[] { Faces[pair.a], Faces[pair.b] }).ToList();
            var chance = new Chance(seed, standing.Select(tile => Board.tiles[tile]));
            try
            {
                var order = Emptier.AtRandom(new Spots(blockers, standing, new Steps(budget)), chance);
                if (order == null) return false;
                shuffles.Add(new Shuffled { at = moves.Count, faces = Lay(Faces.ToArray(), order, pairs, chance) });
                plan = order;
                return IsWonBy(order);
            }
            catch (OutOfSteps)
            {
                return null;
            }
        }

        public Progress Save() => new Progress { moves = moves.ToArray(), shuffles = shuffles.ToArray() };

        /// <summary>Starts the deal again, and plays saved progress on it.</summary>
        public void Restore(Progress saved)
        {
            while (moves.Count + shuffles.Count > 0) Undo();
            foreach (var move in saved.moves)
            {
                shuffles.AddRange(saved.shuffles.Where(shuffle => shuffle.at == moves.Count));
                if (!Take(move.a, move.b)) throw new FormatException("The saved game is damaged, or another deal's.");
            }
            shuffles.AddRange(saved.shuffles.Where(shuffle => shuffle.at == moves.Count));
        }
    }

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

    /// <summary>
    /// Once it is fixed which tile pairs with which, the order of play does not matter. So this searches pairings.
    /// </summary>
    class Search
    {
        readonly Spots spots;
        readonly int[][] kinds;
        readonly int[] kindOf, blame, unpaired, left;
        readonly bool[] cameFree;
        readonly List<int>[] waiting;
        readonly List<int> open = new List<int>(), order = new List<int>();
        List<Move> solution;
        double patience;
        long state = 1;

        /// <summary>Tiles of no kind stay on the board.</summary>
        public Search(Spots spots, int[][] kinds)
        {
            this.spots = spots;
            this.kinds = kinds;
            kindOf = spots.Blockers.Select(_ => -1).ToArray();
            cameFree = new bool[kindOf.Length];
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
            for (double allowed = 4; solution == null; allowed *= 1.2)
            {
                patience = allowed;
                if (!MayWin(mates)) break;
            }
            return solution;
        }

        T Draw<T>(List<T> list)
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
        List<int> Scan(int[] mates)
        {
            var work = spots.Reset();
            var alone = new List<int>();
            int size = Begin(mates);
            while (true)
            {
                for (int i = 0; i < work.Count; i++) Notice(work[i], mates, work);
                work.Clear();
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
            if (order.Count < size) return null;
            if (alone.Count == 0) solution = InPairs(order).ToList();
            return alone;
        }

        /// <summary>Clears the memory of the last scan, and returns the number of tiles to clear.</summary>
        int Begin(int[] mates)
        {
            int size = 0;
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
                size += kinds[kind].Length;
            }
            return size;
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
            order.Add(tile);
            spots.Lift(tile, work);
        }
    }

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

    /// <summary>Edmonds' blossoms.</summary>
    class Matching
    {
        readonly int[][] partners;
        readonly int[] mate;
        int[] parent, top;

        public Matching(int[][] partners)
        {
            this.partners = partners;
            mate = partners.Select(_ => -1).ToArray();
        }

        public bool IsPerfect() => Enumerable.Range(0, mate.Length).All(root => mate[root] >= 0 || Augments(root));

        bool Augments(int root)
        {
            parent = mate.Select(_ => -1).ToArray();
            top = Enumerable.Range(0, mate.Length).ToArray();
            var queue = new List<int> { root };
            for (int next = 0; next < queue.Count; next++)
            {
                int a = queue[next];
                foreach (int b in partners[a].Where(b => top[a] != top[b] && mate[a] != b))
                {
                    if (queue.Contains(b))
                    {
                        queue.AddRange(Shrink(a, b).Except(queue).ToList());
                    }
                    else if (parent[b] < 0)
                    {
                        parent[b] = a;
                        if (mate[b] < 0)
                        {
                            Flip(b);
                            return true;
                        }
                        queue.Add(mate[b]);
                    }
                }
            }
            return false;
        }

        void Flip(int end)
        {
            while (end >= 0)
            {
                int next = mate[parent[end]];
                mate[end] = parent[end];
                mate[parent[end]] = end;
                end = next;
            }
        }

        IEnumerable<int> TopsAbove(int from)
        {
            yield return top[from];
            while (mate[top[from]] >= 0)
            {
                from = parent[mate[top[from]]];
                yield return top[from];
            }
        }

        /// <summary>Makes one node of the odd cycle that an edge closes, and returns what is in it.</summary>
        List<int> Shrink(int a, int b)
        {
            int stem = TopsAbove(b).Intersect(TopsAbove(a)).First();
            var blossom = new HashSet<int>();
            Mark(a, b, stem, blossom);
            Mark(b, a, stem, blossom);
            var inside = Enumerable.Range(0, mate.Length).Where(i => blossom.Contains(top[i])).ToList();
            foreach (int i in inside) top[i] = stem;
            return inside;
        }

        void Mark(int at, int from, int stem, HashSet<int> blossom)
        {
            while (top[at] != stem)
            {
                blossom.Add(top[at]);
                blossom.Add(top[mate[at]]);
                parent[at] = from;
                from = mate[at];
                at = parent[from];
            }
        }
    }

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

        public static void Swap<T>(List<T> list, int i, int j)
        {
            var item = list[i];
            list[i] = list[j];
            list[j] = item;
        }
    }
}
