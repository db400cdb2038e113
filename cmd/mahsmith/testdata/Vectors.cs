// Holds the C# file to a file of vectors: mono vectors.exe FILE UNDECIDED
// It writes shuffles.jsonl for Go to judge.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Web.Script.Serialization;

namespace Mahsmith
{
    [Serializable]
    public class Expectation
    {
        public int[] free, played, tray;
        public bool winnable, can_shuffle, won;
        public int step_depth, back;
        public string[] shuffled;
    }

    public partial class Deal
    {
        public Expectation expect;
    }

    static class Vectors
    {
        static readonly JavaScriptSerializer Json = new JavaScriptSerializer { MaxJsonLength = int.MaxValue };

        static void Check(bool holds, string what)
        {
            if (!holds) throw new Exception(what);
        }

        static IEnumerable<string> Standing(Game game) => game.Faces.Select((face, i) => game.IsGone(i) ? "" : face);

        static bool Follow(Game game)
        {
            var hint = game.Hint();
            return hint.Pick != null ? game.Pick(hint.Pick.Value) : game.Take(hint.Move.Value.a, hint.Move.Value.b);
        }

        static Game Play(Pack pack, Deal deal, int count)
        {
            var game = pack.Start(deal);
            var tiles = deal.expect.played;
            for (int i = 0; i < count; i += game.Rules == null ? 2 : 1)
            {
                Check(game.Rules == null ? game.Take(tiles[i], tiles[i + 1]) : game.Pick(tiles[i]), "a move");
            }
            return game;
        }

        static void CheckEnd(Pack pack, Deal deal, string name)
        {
            var expect = deal.expect;
            if (expect.played.Length == 0) return;
            var game = pack.Start(deal);
            game.Restore(Json.Deserialize<Progress>(Json.Serialize(Play(pack, deal, expect.played.Length).Save())));
            Check(game.Tray.SequenceEqual(expect.tray), name + "tray");
            Check(game.Won == expect.won && game.Lost != expect.won, name + "end");
            Check((game.LosingMove()?.Back ?? 0) == expect.back, name + "losing move");
        }

        static string ShuffleMidway(Pack pack, int deal)
        {
            int played = 2 * (pack.deals[deal].expect.played.Length / 4);
            bool fair = pack.deals[deal].fair;
            var game = Play(pack, pack.deals[deal], played);
            bool isShuffled = game.Shuffle(deal.ToString(), fair) == true;
            Check(isShuffled || !fair || played > 0, $"deal {deal + 1} has no fair shuffle");
            return isShuffled ? Json.Serialize(new { deal, played, fair, faces = game.Faces }) : null;
        }

        // Unity fills public fields that hold a primitive, a string, a serializable type, or an array of those.
        static void CheckForUnity(Type type)
        {
            if (type.IsPrimitive || type == typeof(string)) return;
            Check(type.IsSerializable && !type.IsArray && !type.IsGenericType, $"Unity can't fill a {type}");
            foreach (var field in type.GetFields()) CheckForUnity(field.FieldType.GetElementType() ?? field.FieldType);
        }

        static void Main(string[] args)
        {
            CheckForUnity(typeof(Pack));
            CheckForUnity(typeof(Progress));
            var pack = Json.Deserialize<Pack>(File.ReadAllText(args[0]));
            int undecided = pack.deals.Where((deal, i) => !Decides(pack, deal, i)).Count();
            var shuffles = pack.deals.Select((_, i) => ShuffleMidway(pack, i));
            File.WriteAllLines("shuffles.jsonl", shuffles.Where(line => line != null));
            Console.WriteLine($"{pack.deals.Length} deals, {undecided} undecided");
            Check(pack.deals.Length > 0 && undecided <= int.Parse(args[1]), "too many are undecided");
        }

        static bool Decides(Pack pack, Deal deal, int index)
        {
            string name = $"deal {index + 1} ({deal.board}): ";
            var expect = deal.expect;
            var game = pack.Start(deal);
            Check(Enumerable.Range(0, deal.faces.Length).Where(game.IsFree).SequenceEqual(expect.free), name + "free");
            if (deal.seed != null)
            {
                var dealt = Game.FromSeed(game.Board, deal.seed, pack.DeckOf(game.Board));
                Check(dealt.Faces.SequenceEqual(deal.faces), name + "deal");
            }

            var hint = game.Hint();
            Check(hint.Winnable != !expect.winnable, name + "verdict");
            Check((hint.Step == null ? -1 : hint.Depth) == expect.step_depth, name + "step");
            while (hint.Winnable == true && index < 300 && !game.Won) Check(Follow(game), name + "hint");
            CheckEnd(pack, deal, name);

            game = pack.Start(deal);
            Check(game.Shuffle("7") == expect.can_shuffle, name + "whether it shuffles");
            if (!expect.can_shuffle) return hint.Winnable != null;
            Check(expect.shuffled.Length == 0 || Standing(game).SequenceEqual(expect.shuffled), name + "shuffle");
            Check(Follow(game), name + "hint after a shuffle");
            var restored = pack.Start(deal);
            restored.Shuffle("another");
            Follow(restored);
            restored.Restore(Json.Deserialize<Progress>(Json.Serialize(game.Save())));
            Check(Standing(restored).SequenceEqual(Standing(game)), name + "restore");
            restored.Undo();
            restored.Undo();
            Check(Standing(restored).SequenceEqual(deal.faces), name + "undo");
            return hint.Winnable != null;
        }
    }
}
