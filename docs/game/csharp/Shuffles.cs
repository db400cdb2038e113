using System;
using System.Collections.Generic;
using System.Linq;

namespace Mahsmith
{
    public partial class Game
    {
        /// <summary>Deals a board as `mahsmith deal --seed` does.</summary>
        public static Game FromSeed(Board board, string seed, Deck deck = null)
        {
            if (AreInPlay(board.marks ?? new Mark[0]) || board.marks?.Any(mark => mark.down) == true)
            {
                throw new ArgumentException("A board with marks can't be dealt here. Bake its deals with mahsmith.");
            }
            deck = deck ?? Deck.BuiltIn("standard");
            var chance = new Chance(seed, board.tiles);
            var all = Enumerable.Range(0, board.tiles.Length).ToList();
            var order = Emptier.AtRandom(new Spots(Blockers.Of(board.tiles), all, new Steps(100 * Budget)), chance);
            if (order == null) throw new ArgumentException("The board can't be emptied.");
            var faces = Lay(new string[all.Count], order, deck.Pairs(order.Count, chance), chance);
            var deal = new Deal { board = board.id, seed = seed, faces = faces, solution = order.ToArray() };
            var game = new Game(board, deal, deck.match);
            if (!game.IsWonBy(MovesOf(order))) throw new InvalidOperationException("The deal does not replay.");
            return game;
        }

        static bool AreInPlay(Mark[] marks) =>
            marks.Any(mark => mark.goal || !string.IsNullOrEmpty(mark.face + mark.@lock));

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

        /// <summary>
        /// Rearranges the board so that the game can be won. The tray and set faces stay. Returns true, or false if
        /// no shuffle could, or null if none was found within the budget.
        /// </summary>
        public bool? Shuffle(string seed, long budget = Budget) => Shuffle(seed, false, budget);

        /// <summary>With fair, the game that is left needs no guess.</summary>
        public bool? Shuffle(string seed, bool fair, long budget = Budget)
        {
            if (fair && Rules != null) throw new ArgumentException("A game with a tray can't be fair.");
            var now = Now();
            if (Won || !now.IsEven) return false;
            var chance = new Chance(seed, now.Standing.Select(tile => Board.tiles[tile]));
            var steps = new Steps(budget);
            var open = now.Standing.FindAll(tile => !HasSetFace(tile));
            try
            {
                var laid = Rules == null && !AreInPlay(Marks)
                    ? LayPairs(chance, steps)
                    : LayKinds(now, open, new Shuffling(now, open, chance, steps).Arrange());
                if (laid == null) return false;
                if (fair) laid = LayKinds(now, open, ArrangeFairly(now, open, chance, budget));
                shuffles.Add(new Shuffled { at = moves.Count, faces = laid.Faces });
                Turned = -1;
                plan = laid.Moves;
                return IsWonBy(plan);
            }
            catch (OutOfSteps)
            {
                return null;
            }
        }

        class Laid
        {
            public string[] Faces;
            public List<int[]> Moves;
        }

        /// <summary>This lays the same faces as `mahsmith shuffle` does.</summary>
        Laid LayPairs(Chance chance, Steps steps)
        {
            var order = Emptier.AtRandom(new Spots(blockers, Standing(), steps), chance);
            if (order == null) return null;
            var pairs = KindsOf(Standing()).SelectMany(Search.InPairs).OrderBy(pair => pair.b)
                .Select(pair => new[] { Faces[pair.a], Faces[pair.b] }).ToList();
            return new Laid { Faces = Lay(Faces.ToArray(), order, pairs, chance), Moves = MovesOf(order) };
        }

        Laid LayKinds(Position now, List<int> open, Arrangement arrangement)
        {
            if (arrangement == null) return null;
            var sources = open.OrderBy(tile => now.KindOf[tile]).ToList();
            var targets = open.OrderBy(tile => arrangement.KindOf[tile]).ToList();
            var faces = Faces.ToArray();
            for (int i = 0; i < open.Count; i++) faces[targets[i]] = Faces[sources[i]];
            return new Laid { Faces = faces, Moves = arrangement.Moves };
        }

        /// <summary>A deal of depth 0 stays so if it can, in which each kind is wholly free in its turn.</summary>
        Arrangement ArrangeFairly(Position now, List<int> open, Chance chance, long budget)
        {
            try
            {
                Func<int, bool[], bool> isFree = (tile, lifted) => inPlay[tile].AreGone(lifted);
                if (Deal.fair && Deal.depth == 0)
                {
                    return new FairShuffling(now, open, isFree, chance, new Steps(budget / 24)).Arrange();
                }
            }
            catch (OutOfSteps)
            {
                // Any depth will do.
            }
            return new FairShuffling(now, open, IsInView, chance, new Steps(budget)).Arrange();
        }
    }
}
