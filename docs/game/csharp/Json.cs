using System;

#if NET8_0_OR_GREATER
namespace Mahsmith
{
    using System.Linq;
    using System.Text.Json;
    using System.Text.Json.Nodes;
    using System.Text.Json.Serialization;

    // The compiler writes the serializer, so it needs no reflection, and survives trimming and AOT builds.
    [JsonSourceGenerationOptions(IncludeFields = true)]
    [JsonSerializable(typeof(Pack))]
    [JsonSerializable(typeof(Progress))]
    partial class Serializer : JsonSerializerContext
    {
    }

    public partial class Pack
    {
        /// <summary>Reads a pack, flat or not.</summary>
        public static Pack Parse(string text)
        {
            try
            {
                var pack = JsonNode.Parse(text.TrimStart('\uFEFF'));
                if (pack?["boards"] == null || pack["deals"] == null)
                {
                    throw new FormatException("This is not a pack: it needs \"boards\" and \"deals\".");
                }
                if ((int?)pack["version"] > NewestVersion) throw new FormatException(TooNew);
                Flatten(pack);
                return pack.Deserialize(Serializer.Default.Pack);
            }
            catch (Exception error) when (error is JsonException || error is InvalidOperationException)
            {
                throw new FormatException("The pack can't be read: " + error.Message, error);
            }
        }

        static void Flatten(JsonNode pack)
        {
            pack["format"] = FlatFormat;
            foreach (var owner in (pack["decks"]?.AsArray() ?? new JsonArray()).Append(pack))
            {
                Wrap(owner["match"], list => new JsonObject { ["faces"] = list.DeepClone() });
            }
            foreach (var board in pack["boards"].AsArray())
            {
                Wrap(board["tiles"], list => Named(list, "x", "y", "z"));
                if (!(board["names"] is JsonObject names)) continue;
                board["names"] = new JsonArray(names.Select(entry =>
                    Named(new JsonArray(entry.Key, entry.Value.DeepClone()), "language", "name")).ToArray());
            }
            foreach (var deal in pack["deals"].AsArray()) Wrap(deal["solution"], list => Named(list, "a", "b"));
        }

        static void Wrap(JsonNode lists, Func<JsonArray, JsonNode> wrapped)
        {
            for (int i = 0; lists != null && i < lists.AsArray().Count; i++)
            {
                if (lists[i] is JsonArray list) lists[i] = wrapped(list);
            }
        }

        static JsonNode Named(JsonArray values, params string[] names)
        {
            var named = new JsonObject();
            for (int i = 0; i < names.Length; i++) named[names[i]] = values.ElementAtOrDefault(i)?.DeepClone();
            return named;
        }
    }

    public partial class Progress
    {
        public static Progress Parse(string text) => JsonSerializer.Deserialize(text, Serializer.Default.Progress);

        public string ToJson() => JsonSerializer.Serialize(this, Serializer.Default.Progress);
    }
}
#endif
