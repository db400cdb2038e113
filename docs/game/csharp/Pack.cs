using System;
using System.Collections.Generic;
using System.Linq;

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

    /// <summary>The rules of a tray. The classic game has none, or ones without slots.</summary>
    [Serializable]
    public class Rules
    {
        public int match, slots;
        public bool sides;
    }

    [Serializable]
    public partial class Mark
    {
        public int tile;
        public string face, @lock, key;
        public bool down, goal;
    }

    [Serializable]
    public partial class Board
    {
        public string id, name, shape, deck, thumbnail, category;
        public string[] tags;
        public int order;
        public Tile[] tiles;
        public Mark[] marks;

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
        public int[] picks;
        public string[] tray;
        public Rules rules;
        public Mark[] marks;
    }

    [Serializable]
    public partial class Pack
    {
        const string FlatFormat = "mahsmith-flat-pack", TooNew = "The pack needs a newer Mahsmith.cs.";
        const int NewestVersion = 2;

        public string format;
        public int version;
        public Rules rules;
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
            if (format != FlatFormat)
            {
                throw new FormatException("The pack must be baked with --flat, or in a project with flat = true.");
            }
            if (version > NewestVersion) throw new FormatException(TooNew);
            return new Game(BoardOf(deal), deal, match, rules);
        }
    }
}
