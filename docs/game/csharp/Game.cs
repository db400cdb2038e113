using System;
using System.Collections.Generic;
using System.Linq;

namespace Mahsmith
{
    [Serializable]
    public class Shuffled
    {
        /// <summary>The moves or picks made before it.</summary>
        public int at;

        public string[] faces;
    }

    /// <summary>All that a player has done to a deal.</summary>
    [Serializable]
    public partial class Progress
    {
        public Move[] moves;
        public int[] picks;
        public Shuffled[] shuffles;
    }

    /// <summary>A deal in play. Tiles are named by their index.</summary>
    public partial class Game
    {
        public const long Budget = 30000000;

        public readonly Board Board;
        public readonly Deal Deal;

        /// <summary>Those of the tray, or null in the classic game.</summary>
        public readonly Rules Rules;

        public readonly Mark[] Marks;

        readonly Blockers[] blockers, inPlay;
        readonly Dictionary<string, string> leaders = new Dictionary<string, string>();
        readonly List<int[]> moves = new List<int[]>();
        readonly List<Shuffled> shuffles = new List<Shuffled>();
        readonly List<int> heldAtStart = new List<int>();
        readonly string[] facesAtStart;
        readonly Mark[] markOf;
        readonly bool[] gone;

        public Game(Board board, Deal deal, Kind[] match = null, Rules rules = null)
        {
            if (deal.faces.Length != board.tiles.Length) throw new ArgumentException("Each tile needs one face.");
            Board = board;
            Deal = deal;
            // Unity fills in an empty object or list for one that is missing.
            Rules = new[] { deal.rules, rules }.FirstOrDefault(each => each?.slots > 0);
            Marks = deal.marks?.Length > 0 ? deal.marks : board.marks ?? new Mark[0];
            markOf = new Mark[board.tiles.Length];
            foreach (var mark in Marks) markOf[mark.tile] = mark;
            blockers = Blockers.Of(board.tiles);
            inPlay = blockers.Select((each, tile) => each.InPlay(KeysOf(tile), Rules?.sides ?? true)).ToArray();
            gone = deal.faces.Select(string.IsNullOrEmpty).ToArray();
            facesAtStart = deal.faces.ToArray();
            foreach (var kind in match ?? new Kind[0])
            {
                foreach (string face in kind.faces) leaders[face] = kind.faces[0];
            }
            if (Rules != null && gone.Contains(true)) FillTray();
        }

        /// <summary>Gives each face in a position's tray a tile that has left the board.</summary>
        void FillTray()
        {
            var lacking = KindsOf(Standing()).SelectMany(kind =>
                Enumerable.Repeat(Faces[kind[0]], (Rules.match - kind.Length % Rules.match) % Rules.match));
            foreach (string face in Deal.tray?.Length > 0 ? Deal.tray : lacking.ToArray())
            {
                var vacant = Enumerable.Range(0, gone.Length).Where(tile => string.IsNullOrEmpty(Faces[tile]))
                    .OrderBy(tile => markOf[tile]?.face != face)
                    .ThenBy(tile => HasSetFace(tile) || markOf[tile]?.goal == true).ToList();
                if (vacant.Count == 0) throw new FormatException("The tray holds more tiles than have left the board.");
                facesAtStart[vacant[0]] = face;
                heldAtStart.Add(vacant[0]);
            }
        }

        /// <summary>The face on each tile, which a shuffle changes.</summary>
        public IReadOnlyList<string> Faces => shuffles.LastOrDefault()?.faces ?? facesAtStart;

        /// <summary>The number of tiles on the board.</summary>
        public int Left => gone.Count(isGone => !isGone);

        /// <summary>The tiles in the tray, with those of a kind side by side.</summary>
        public IReadOnlyList<int> Tray
        {
            get
            {
                var tray = new List<int>();
                if (Rules == null) return tray;
                foreach (int tile in heldAtStart.Concat(moves.Select(move => move[0])))
                {
                    var alike = tray.FindAll(held => KindOf(held) == KindOf(tile));
                    if (alike.Count + 1 == Rules.match) tray.RemoveAll(alike.Contains);
                    else tray.Insert(alike.Count > 0 ? tray.IndexOf(alike.Last()) + 1 : tray.Count, tile);
                }
                return tray;
            }
        }

        /// <summary>The goal tiles that have not been matched.</summary>
        public int[] Goals =>
            Marks.Where(mark => mark.goal).Select(mark => mark.tile).Intersect(Standing().Concat(Tray)).ToArray();

        bool HasGoals => Marks.Any(mark => mark.goal);

        /// <summary>Every goal has been matched, or without goals every tile.</summary>
        public bool Won => HasGoals ? Goals.Length == 0 : Left + Tray.Count == 0;

        /// <summary>The tray is full, or no pair is left. Undo can still save the game.</summary>
        public bool Lost => !Won && !HasMove;

        public bool HasMove => Rules == null
            ? KindsOf(Standing().Where(IsFree)).Any(free => free.Length > 1)
            : Tray.Count < Rules.slots && Standing().Any(IsFree);

        /// <summary>The face-down tile that has been turned, or -1.</summary>
        public int Turned { get; private set; } = -1;

        /// <summary>Whether a tile has left the board, for the tray or for good.</summary>
        public bool IsGone(int tile) => tile < 0 || tile >= gone.Length || gone[tile];

        public bool IsFree(int tile) => !IsGone(tile) && inPlay[tile].AreGone(gone);

        /// <summary>Null for a tile without a mark.</summary>
        public Mark MarkOf(int tile) => markOf[tile];

        public bool IsLocked(int tile) => !KeysOf(tile).All(IsGone);

        /// <summary>Whether a tile lies face down, and has not been turned.</summary>
        public bool IsDown(int tile) => !IsGone(tile) && markOf[tile]?.down == true && tile != Turned;

        bool HasSetFace(int tile) => !string.IsNullOrEmpty(markOf[tile]?.face);

        IEnumerable<int> KeysOf(int tile) =>
            Marks.Where(mark => !string.IsNullOrEmpty(mark.key) && mark.key == markOf[tile]?.@lock)
                .Select(mark => mark.tile);

        string KindOf(int tile)
        {
            string face = Faces[tile] ?? "";
            return leaders.ContainsKey(face) ? leaders[face] : face;
        }

        List<int> Standing() => Enumerable.Range(0, gone.Length).Where(tile => !gone[tile]).ToList();

        int[][] KindsOf(IEnumerable<int> tiles) => tiles.GroupBy(KindOf).Select(kind => kind.ToArray()).ToArray();

        /// <summary>Shows a free tile that lies face down, and hides the one that showed.</summary>
        public bool Turn(int tile)
        {
            if (!IsDown(tile) || !IsFree(tile)) return false;
            Turned = tile;
            return true;
        }

        /// <summary>Takes two tiles if the rules allow it, and says whether they did.</summary>
        public bool Take(int a, int b)
        {
            if (Rules != null || a == b || !IsFree(a) || !IsFree(b) || KindOf(a) != KindOf(b)) return false;
            Lift(a, b);
            return true;
        }

        /// <summary>Moves a tile to the tray if the rules allow it, and says whether they did.</summary>
        public bool Pick(int tile)
        {
            if (Rules == null || !IsFree(tile) || Tray.Count >= Rules.slots) return false;
            Lift(tile);
            return true;
        }

        bool Play(int[] move) => move.Length == 1 ? Pick(move[0]) : Take(move[0], move[1]);

        void Lift(params int[] move)
        {
            foreach (int tile in move) gone[tile] = true;
            moves.Add(move);
        }

        void PutBackTo(int count)
        {
            foreach (int tile in moves.Skip(count).SelectMany(move => move)) gone[tile] = false;
            moves.RemoveRange(count, moves.Count - count);
        }

        /// <summary>Takes back the last move or shuffle.</summary>
        public void Undo()
        {
            Turned = -1;
            if (shuffles.LastOrDefault()?.at == moves.Count) shuffles.RemoveAt(shuffles.Count - 1);
            else PutBackTo(Math.Max(moves.Count - 1, 0));
        }

        Position Now()
        {
            var kinds = Enumerable.Range(0, gone.Length).Select(KindOf).ToList();
            var distinct = kinds.Distinct().ToList();
            return new Position
            {
                Blockers = inPlay,
                Rules = Rules,
                Standing = Standing(),
                Held = Tray.ToList(),
                KindOf = kinds.Select(kind => distinct.IndexOf(kind)).ToArray(),
                Goals = HasGoals ? Goals : null,
            };
        }

        static List<int[]> MovesOf(IEnumerable<Move> pairs, int[] picks = null) =>
            (pairs ?? new Move[0]).Select(move => new[] { move.a, move.b })
                .Concat((picks ?? new int[0]).Select(tile => new[] { tile })).ToList();

        public Progress Save() => new Progress
        {
            moves = moves.Where(move => move.Length == 2).Select(move => new Move(move[0], move[1])).ToArray(),
            picks = moves.Where(move => move.Length == 1).Select(move => move[0]).ToArray(),
            shuffles = shuffles.ToArray(),
        };

        /// <summary>Starts the deal again, and plays saved progress on it.</summary>
        public void Restore(Progress saved)
        {
            while (moves.Count + shuffles.Count > 0) Undo();
            foreach (var move in MovesOf(saved.moves, saved.picks))
            {
                shuffles.AddRange(saved.shuffles.Where(shuffle => shuffle.at == moves.Count));
                if (!Play(move)) throw new FormatException("The saved game is damaged, or another deal's.");
            }
            shuffles.AddRange(saved.shuffles.Where(shuffle => shuffle.at == moves.Count));
        }
    }
}
