// Holds the C# file to a file of vectors: mono vectors.exe FILE UNDECIDED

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
        public int[] free;
        public bool winnable;
        public int step_depth;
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
            var move = game.Hint().Move.Value;
            return game.Take(move.a, move.b);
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
            while (hint.Winnable == true && index < 300 && game.Left > 0) Check(Follow(game), name + "hint");

            game = pack.Start(deal);
            Check(game.Shuffle("7") == expect.shuffled.Length > 0, name + "whether it shuffles");
            if (expect.shuffled.Length == 0) return hint.Winnable != null;
            Check(Standing(game).SequenceEqual(expect.shuffled) && Follow(game), name + "shuffle");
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
