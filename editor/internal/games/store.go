// Package games keeps a player's games of solitaire apart from each other, and answers the play page.
package games

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/editor/internal/folder"
	"github.com/mahsmith/mahsmith/gen/play"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/render"
)

// A Store is one player's games and statistics. The caller must serialise its requests.
type Store struct {
	Notes  *folder.Notebook
	Prefix string // of the names of its notes
	Finder
	Opened time.Time // when the server started; no clock ran while it was down
	// Watch, if set, is called on each change to a game that is not a test. MayBeLost says whether to look for a losing
	// move.
	Watch func(k *Kept, now time.Time, mayBeLost bool)
}

// A Finder knows the boards that can be played.
type Finder interface {
	// Board returns the board of a source, and the deck that a mode deals it from.
	Board(Source, play.Mode) (*boards.Board, *faces.Deck, error)
	Shipped(Source) (play.Setup, *faces.Deck, error)
	Following(id string) string
	Look() render.Options
}

// An Entry is what the store knows of a game without opening it.
type Entry struct {
	Serial int    `json:"serial"`
	Source Source `json:"source"`
	Deal   string `json:"deal"` // the same for the same faces on the same tiles
	Mode   string `json:"mode"`
	Name   string `json:"name"`
	Seed   string `json:"seed"`
	Left   int    `json:"left"`
	Begun  bool   `json:"begun"`
	Ended  bool   `json:"ended"` // and counted, if it counts

	Played time.Time `json:"played,omitzero"`
}

// A Kept is a game with its entry.
type Kept struct {
	Entry
	Game  *play.Game  `json:"game"`
	Deck  *faces.Deck `json:"deck,omitempty"` // for another deal of a pack's board
	Hints int         `json:"hints,omitempty"`
	Undos int         `json:"undos,omitempty"`
	Turn  int         `json:"turn"` // rises with each change, so that a page that is behind plays nothing
}

// An index lists the games, the one last played first.
type index struct {
	Version int
	Record  play.Record
	Serial  int
	Entries []Entry
	Cleared []int `json:",omitempty"` // the levels of the first campaign that have been won

	// The first release kept one game of Solitaire and one of Blitz in this note itself.
	Games json.RawMessage `json:",omitempty"`
}

const indexVersion = 2

// NewestVersion returns the newest format version of one of the editor's or the host's notes, given its name.
func NewestVersion(note string) int {
	if strings.HasSuffix(note, "games") {
		return indexVersion
	}
	return 1
}

// DealOf returns a key that is the same for the same faces on the same tiles.
func DealOf(s play.Setup) string {
	text := fmt.Sprintf("%v %q", boards.Design(s.Tiles, s.Marks), s.Dealt)
	if s.TrayRules.HasTray() {
		text += s.TrayRules.String()
	}
	return fmt.Sprintf("%x", random.Hash(text))
}

func (s *Store) noteOf(serial int) string { return fmt.Sprint(s.Prefix, "game-", serial) }

func (s *Store) readIndex() (*index, error) {
	x := &index{}
	s.Notes.Recall(s.Prefix+"games", x) // a damaged one keeps what could be read
	if err := boards.CheckVersion("version", x.Version, indexVersion); err != nil {
		return nil, fmt.Errorf("the list of games: %w", err)
	}
	for _, e := range x.Entries {
		if e.Ended && e.Left == 0 {
			x.noteCleared(e.Source)
		}
	}
	var released []json.RawMessage
	_ = json.Unmarshal(x.Games, &released) // most notes have none
	x.Games = nil
	for _, data := range released {
		var old struct {
			Game    *play.Game
			Serial  int
			Counted bool
		}
		if json.Unmarshal(data, &old) == nil && old.Game != nil {
			source := Source{ID: old.Game.ID, Loose: true}
			s.keep(x, &Kept{Entry: Entry{Serial: old.Serial, Source: source, Ended: old.Counted}, Game: old.Game})
		}
	}
	return x, nil
}

func (x *index) noteCleared(source Source) {
	if source.Level != 0 && source.Campaign == 0 && !slices.Contains(x.Cleared, source.Level) {
		x.Cleared = append(x.Cleared, source.Level)
	}
}

// read returns nil for a game that is gone or damaged.
func (s *Store) read(serial int) *Kept {
	k := &Kept{}
	if !s.Notes.Recall(s.noteOf(serial), k) || k.Game == nil {
		return nil
	}
	return k
}

// find returns the game last played of those that suit, or nil.
func (s *Store) find(x *index, suits func(Entry) bool) *Kept {
	for _, e := range x.Entries {
		if !suits(e) {
			continue
		}
		if k := s.read(e.Serial); k != nil {
			return k
		}
	}
	return nil
}

// keep writes a game, and puts it first. The caller writes the index.
func (s *Store) keep(x *index, k *Kept) {
	g := k.Game
	k.Deal = DealOf(g.Setup)
	k.Mode = g.Rules().Name
	k.Name = g.Name
	k.Seed = g.Seed.String()
	k.Left = g.Left()
	k.Begun = g.Clock.Started
	s.Notes.Note(s.noteOf(k.Serial), k)
	x.Entries = slices.DeleteFunc(x.Entries, func(e Entry) bool { return e.Serial == k.Serial })
	x.Entries = slices.Insert(x.Entries, 0, k.Entry)
}

func (s *Store) writeIndex(x *index) {
	x.Version = indexVersion
	s.Notes.Note(s.Prefix+"games", x)
}

// isAtStake reports whether dropping a game would lose a player's work.
func (e Entry) isAtStake() bool { return e.Begun && !e.Ended && !e.Source.Test }

const mostAtStake, mostOthers = 50, 20

// makeRoom drops the oldest games that have nothing at stake.
func (s *Store) makeRoom(x *index) error {
	others := 0
	for _, e := range slices.Clone(x.Entries) {
		if e.isAtStake() {
			continue
		}
		others++
		if others >= mostOthers {
			s.drop(x, e.Serial)
		}
	}
	if len(x.atStake()) >= mostAtStake {
		return fmt.Errorf("%d games are in progress; finish one, or give one up under Games", mostAtStake)
	}
	return nil
}

func (s *Store) drop(x *index, serial int) {
	s.Notes.Note(s.noteOf(serial), nil)
	x.Entries = slices.DeleteFunc(x.Entries, func(e Entry) bool { return e.Serial == serial })
}

func (x *index) atStake() []Entry {
	return slices.DeleteFunc(append([]Entry{}, x.Entries...), func(e Entry) bool { return !e.isAtStake() })
}

// end counts a game once, unless it is a designer's test.
func (s *Store) end(x *index, k *Kept, now time.Time) {
	if k.Ended {
		return
	}
	k.Ended = true
	k.Game.Clock.Pause(now)
	if !k.Source.Test {
		x.Record.Finish(k.Game, now)
	}
	if k.Game.Won() {
		x.noteCleared(k.Source)
	}
	s.tell(k, now, true)
}

func (s *Store) tell(k *Kept, now time.Time, mayBeLost bool) {
	if s.Watch != nil && !k.Source.Test && k.Game.Clock.Started {
		k.Deal = DealOf(k.Game.Setup)
		s.Watch(k, now, mayBeLost)
	}
}

// An Overview is a player's statistics and games in progress.
type Overview struct {
	Record  play.Record `json:"record"`
	Games   []Entry     `json:"games"`
	Cleared []int       `json:"cleared"`
}

// Overview first gives up the game with a serial, unless that is 0.
func (s *Store) Overview(giveUp int, now time.Time) (Overview, error) {
	x, err := s.readIndex()
	if err != nil {
		return Overview{}, err
	}
	if giveUp != 0 {
		if k := s.read(giveUp); k != nil {
			k.Game.Clock.Forget()
			s.end(x, k, now)
		}
		s.drop(x, giveUp)
	}
	s.writeIndex(x)
	return Overview{x.Record, x.atStake(), append([]int{}, x.Cleared...)}, nil
}
