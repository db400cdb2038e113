package games

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/editor/internal/seed"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/play"
	"github.com/mahsmith/mahsmith/gen/random"
)

// A Source is where a game comes from: a board, a day, a level, or none of those.
type Source struct {
	ID    string `json:"id,omitempty"`
	Place Place  `json:"place,omitzero"`  // of the board, if not that of its id
	Work  string `json:"work,omitempty"`  // the unsaved work to play
	Test  bool   `json:"test,omitempty"`  // a designer's, which never counts; without Work, of the latest
	Loose bool   `json:"loose,omitempty"` // only the game itself has its deal, as when it came from a pack
	Rules string `json:"rules,omitempty"` // one of boards.RuleNames, in place of the board's own

	Date     string `json:"date,omitempty"`
	Track    string `json:"track,omitempty"`
	Level    int    `json:"level,omitempty"`
	Campaign int    `json:"campaign,omitempty"`
}

// A Place is a file, a built-in board, or work that has no file yet.
type Place struct {
	File    string `json:"file,omitempty"`
	Part    int    `json:"part,omitempty"`
	BuiltIn string `json:"built_in,omitempty"`
	New     string `json:"new,omitempty"`
}

// IsShipped reports whether the source is a day or a level.
func (s Source) IsShipped() bool { return s.Date != "" || s.Level != 0 }

// An Opening asks for a game. It goes on with a kept one of the same deal, and never ends another.
type Opening struct {
	Source
	Serial int // a kept game: the one to go on with, or with Fresh or Again the one to start from
	Mode   string
	Seed   *seed.Typed
	Fair   bool
	Depth  *int
	Fresh  bool // a new deal, where there is no seed
	Again  bool // the same deal from its start, which gives up the game
	Pack   []byte
	Deal   int // of the pack, from 1
}

func (o Opening) options() gen.Options {
	return gen.Options{Fair: o.Fair || o.Depth != nil, Depth: o.Depth, Rules: o.Rules}
}

var errGone = errors.New("that game has been given up, or is no longer kept")

func (s *Store) open(x *index, o Opening, now time.Time) (*Kept, error) {
	mode, err := play.ModeNamed(o.Mode)
	if err != nil {
		return nil, err
	}
	from := s.read(o.Serial)
	switch {
	case o.Serial != 0 && from == nil:
		return nil, errGone
	case from != nil && !o.Fresh && !o.Again:
		return from, nil
	case from == nil && !o.Fresh && o.Seed == nil && o.Pack == nil && !o.IsShipped():
		if k := s.toGoOnWith(x, o, mode); k != nil {
			return k, nil
		}
	}
	k, err := s.start(o, from, mode)
	if err != nil {
		return s.orKept(x, o, mode, err)
	}
	k.Serial = x.Serial + 1
	same := s.find(x, func(e Entry) bool {
		return e.Deal == DealOf(k.Game.Setup) && e.Mode == mode.Name && e.Source.Test == k.Source.Test
	})
	switch {
	case same == nil:
		x.Serial++
		return k, s.makeRoom(x)
	case o.Again && same.Serial == o.Serial, same.Ended && (o.Fresh || o.Again || o.Pack != nil):
		s.end(x, same, now)
		k.Serial = same.Serial
		k.Turn = same.Turn + 1
		return k, nil
	}
	same.Source = k.Source
	return same, nil
}

// toGoOnWith finds the game to resume for a request without a seed: the unfinished one on the board that it names, or
// without a board the last game of its mode. It returns nil if none suits.
func (s *Store) toGoOnWith(x *index, o Opening, mode play.Mode) *Kept {
	k := s.find(x, func(e Entry) bool {
		isOnBoard := e.Source.ID == o.ID && !e.Ended && !e.Source.IsShipped()
		return e.Mode == mode.Name && e.Source.Test == o.Test && (o.ID == "" || isOnBoard)
	})
	if k == nil || o.options().Fair && !k.Game.Fair || o.Depth != nil && *o.Depth != k.Game.Depth {
		return nil
	}
	if o.ID == "" {
		return k
	}
	b, deck, err := s.Board(o.Source, mode)
	if err != nil || !isDealOf(k.Game, b, deck, o.Rules) {
		return nil
	}
	k.Source.Place, k.Source.Work = o.Place, o.Work
	return k
}

// isDealOf reports whether a board, as it is now, could still have given a game.
func isDealOf(g *play.Game, b *boards.Board, deck *faces.Deck, rulesName string) bool {
	rules, err := b.Rules.With(rulesName, 0)
	if err != nil || rules != g.TrayRules || b.Design() != boards.Design(g.Tiles, g.Marks) {
		return false
	}
	if !rules.HasTray() && !b.Marks.AffectPlay() {
		return deck.CheckDealt(g.Dealt) == nil
	}
	setFaces := b.Marks.Faces()
	isForeign := func(face string) bool {
		return deck.GroupOf(face) == faces.NoGroup &&
			!slices.Contains(setFaces, face)
	}
	return !slices.ContainsFunc(g.Dealt, isForeign)
}

// orKept is for a board that failed to open. It returns an unfinished game of the same deal, so that a game outlives
// its board's file, and otherwise err.
func (s *Store) orKept(x *index, o Opening, mode play.Mode, err error) (*Kept, error) {
	k := s.find(x, func(e Entry) bool {
		return o.Seed != nil && e.Seed == o.Seed.String() && e.Source.ID == o.ID && e.Mode == mode.Name && e.isAtStake()
	})
	if k == nil || o.Fresh {
		return nil, err
	}
	return k, nil
}

// start makes the game that an opening asks for, without keeping it.
func (s *Store) start(o Opening, from *Kept, mode play.Mode) (k *Kept, err error) {
	k = &Kept{Entry: Entry{Source: o.Source}}
	var setup play.Setup
	switch {
	case o.Pack != nil:
		setup, k.Deck, err = packSetup(o.Pack, o.Deal)
		k.Source = Source{ID: setup.ID, Loose: true}
	case o.IsShipped():
		setup, k.Deck, err = s.Shipped(o.Source)
	case from != nil && o.Again:
		setup, k.Deck, k.Source = from.Game.Setup, from.Deck, from.Source
		k.Source.Loose = !k.Source.IsShipped() && (k.Source.Loose || mode.Deck != from.Game.Rules().Deck)
	case from != nil && o.ID == "":
		setup, err = s.dealAnew(k, o, from, mode)
	default:
		k.Source.ID = cmp.Or(o.ID, mode.Board)
		setup, err = s.dealBoard(k.Source, o, mode)
	}
	if err != nil {
		return nil, err
	}
	setup.Mode, setup.Blitz = mode.Name, false
	k.Game, err = play.New(setup)
	if err != nil {
		return nil, err
	}
	g := k.Game
	if g.Fair { // a pack's claim is not trusted
		found := g.Fairness()
		g.Fair = found.Fair == boards.Yes && !mode.Refills && !mode.FaceDown
		g.Depth = found.Depth
	}
	if !mode.Refills {
		g.Refills = nil
	}
	return k, s.Look().Tileset.Check(slices.Concat(g.Dealt, g.Refills))
}

func (s *Store) dealBoard(source Source, o Opening, mode play.Mode) (play.Setup, error) {
	b, deck, err := s.Board(source, mode)
	if err != nil {
		return play.Setup{}, err
	}
	return deal(b, deck, o, mode)
}

// dealAnew deals a kept game's board again: as its source has it now, or else as the game does.
func (s *Store) dealAnew(k *Kept, o Opening, from *Kept, mode play.Mode) (play.Setup, error) {
	g := from.Game
	if !from.Source.Loose && !from.Source.IsShipped() {
		k.Source = from.Source
		k.Source.Rules = o.Rules
		if b, deck, err := s.Board(k.Source, mode); err == nil {
			return deal(b, deck, o, mode)
		}
	}
	k.Source = Source{ID: g.ID, Test: from.Source.Test, Loose: true}
	k.Deck = from.Deck
	deck := faces.BuiltIn(mode.Deck)
	if k.Deck != nil {
		deck = cmp.Or(faces.BuiltIn(k.Deck.Name), k.Deck) // a built-in deck has rules that JSON does not keep
	}
	b := &boards.Board{ID: g.ID, Name: boardfile.NameFor(g.ID), Tiles: boards.Canonical(g.Tiles), Rules: g.TrayRules}
	b.Marks = g.Marks.Moved(g.Tiles, slices.SortedFunc(slices.Values(g.Tiles), boards.Tile.Compare))
	return deal(b, deck, o, mode)
}

func deal(b *boards.Board, deck *faces.Deck, o Opening, mode play.Mode) (play.Setup, error) {
	options := o.options()
	if options.Fair && (mode.Refills || mode.FaceDown) {
		return play.Setup{}, fmt.Errorf("a %s game can't be fair, since it takes luck", mode.Title)
	}
	if options.Rules == "" && (options.Fair || mode.Check(b.Rules, nil) != nil) && len(b.Tiles)%2 == 0 {
		options.Rules = boards.Classic // the request can't be met with a tray
	}
	options.Deck = deck
	return play.DealWith(b, options, o.Seed.OrAny())
}

func packSetup(data []byte, number int) (play.Setup, *faces.Deck, error) {
	for entry, err := range pack.Entries(bytes.NewReader(data)) {
		if err != nil {
			return play.Setup{}, nil, err
		}
		if entry.Number == number && number > 0 {
			return entrySetup(entry)
		}
	}
	return play.Setup{}, nil, fmt.Errorf("the pack has no deal %d", number)
}

func entrySetup(p pack.Entry) (play.Setup, *faces.Deck, error) {
	deal, err := p.Decode()
	if err != nil {
		return play.Setup{}, nil, err
	}
	b := p.Board(deal.Board)
	if b == nil {
		return play.Setup{}, nil, fmt.Errorf("the pack has no board %.60q", deal.Board)
	}
	setup := SetupOf(b, p.Match, deal)
	position, err := p.Position(deal)
	for _, tile := range position.Held {
		setup.DealtTray = append(setup.DealtTray, play.Held{Tile: tile, Face: position.Faces[tile]})
	}
	return setup, p.Deck(b.Deck), err
}

// SetupOf names a baked deal by its board, and by its date or its level.
func SetupOf(b *pack.Board, match [][]string, deal *pack.Deal) play.Setup {
	seed, _ := random.ParseSeed(deal.Seed) // a deal without one shuffles from 0
	name := cmp.Or(b.Name, b.ID)
	if deal.Date != "" {
		name += ", " + deal.Date
	} else if deal.Level > 0 {
		name = fmt.Sprintf("Level %d: %s", deal.Level, name)
	}
	return play.Setup{
		TrayRules: deal.Rules,
		Marks:     b.MarksOf(deal),

		ID:      b.ID,
		Name:    name,
		Seed:    seed,
		Tiles:   b.Tiles,
		Match:   match,
		Dealt:   deal.Faces,
		Refills: deal.Refills,

		Fair:        deal.Fair,
		DepthChosen: deal.DepthChosen,
	}
}
