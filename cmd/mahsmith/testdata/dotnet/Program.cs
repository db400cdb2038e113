// Wins every deal of some packs by hints, saving and restoring after each move.

using System;
using System.IO;
using System.Text.Json;
using Mahsmith;

if (JsonSerializer.IsReflectionEnabledByDefault) throw new Exception("Reflection is on.");
foreach (string path in args)
{
    var pack = Pack.Parse(File.ReadAllText(path));
    if (pack.deals.Length != 3) throw new Exception("A deal is missing.");
    foreach (var deal in pack.deals)
    {
        var game = pack.Start(deal);
        while (!game.Won)
        {
            var hint = game.Hint();
            bool moved = hint.Move is Move move ? game.Take(move.a, move.b) : game.Pick(hint.Pick ?? -1);
            if (!moved) throw new Exception("A hint is no move.");
            string saved = game.Save().ToJson();
            game = pack.Start(deal);
            game.Restore(Progress.Parse(saved));
        }
    }
}
try
{
    Pack.Parse("{ \"format\": \"mahsmith-daily\" }");
    throw new Exception("An index was taken for a pack.");
}
catch (FormatException error) when (error.Message.Contains("not a pack"))
{
}
