// Package pack writes, reads and verifies packs: boards and their deals, as
// JSON or as JSON Lines.
package pack

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/recipe"
	"github.com/mahsmith/mahsmith/validate/replay"
)

// The name and the version of the format.
const (
	Format  = "mahsmith-pack"
	Version = 1

	// NewestVersion is that of a pack with a tray, marks, or a set number of kinds.
	NewestVersion = 2
)

// A Header is a pack without its deals.
type Header struct {
	Format  string        `json:"format"`
	Version int           `json:"version"`
	Dealer  int           `json:"dealer"`
	Rules   boards.Rules  `json:"rules,omitzero"` // of every deal that states none
	Match   [][]string    `json:"match"`
	Decks   []*faces.Deck `json:"decks,omitempty"` // those that are not built in
	Boards  []*Board      `json:"boards"`

	// Flat says that the pack is written, or was read, in the form without lists in lists.
	Flat bool `json:"-"`
}

// A Board is a board as a pack holds it.
type Board struct {
	ID          string            `json:"id"`
	Name        string            `json:"name"`
	Shape       string            `json:"shape"`
	Deck        string            `json:"deck,omitempty"`
	Thumbnail   string            `json:"thumbnail,omitempty"` // a path from the pack's folder
	Tiles       []boards.Tile     `json:"tiles"`
	Marks       boards.Marks      `json:"marks,omitempty"`
	Blockers    []replay.Blockers `json:"blockers,omitempty"`
	SourceOrder []int             `json:"source_order,omitempty"` // each tile's place in the list that it was read from
	Labels
	Names Names `json:"names,omitempty"`

	hasBadMarks bool // which matters only in a pack of ours
}

// Names are a board's name in each language, by tags such as "de" or "pt-BR".
type Names map[string]string

// A Translator returns the names of a board, or nil. Level is 0 outside a campaign.
type Translator func(id string, level int) Names

// Labels are what a board's file says of it for a game's menus.
type Labels struct {
	Category string          `json:"category,omitempty"`
	Tags     []string        `json:"tags,omitempty"`
	Order    int             `json:"order,omitempty"`
	Meta     json.RawMessage `json:"meta,omitempty"`
}

func labelsOf(b *boards.Board) (l Labels, err error) {
	l = Labels{Category: b.Category, Tags: b.Tags, Order: b.Order}
	if b.Meta != nil {
		l.Meta, err = json.Marshal(b.Meta)
	}
	return l, err
}

// UnmarshalJSON passes over labels of another kind, since in another game's pack those keys may hold anything.
func (b *Board) UnmarshalJSON(data []byte) error {
	type fields Board
	var in struct {
		*fields
		Category, Tags, Order, Names, Marks json.RawMessage
	}
	in.fields = (*fields)(b)
	err := json.Unmarshal(data, &in)
	b.Tiles = slices.Clone(b.Tiles) // without the room that decoding left to spare
	_ = json.Unmarshal(in.Category, &b.Category)
	_ = json.Unmarshal(in.Tags, &b.Tags)
	_ = json.Unmarshal(in.Order, &b.Order)
	_ = json.Unmarshal(in.Names, &b.Names)
	b.hasBadMarks = in.Marks != nil && json.Unmarshal(in.Marks, &b.Marks) != nil
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		mismatch.Field = strings.TrimPrefix(mismatch.Field, "fields.")
	}
	return err
}

// A Deal is one deal of a pack. Only Board and Faces are needed.
type Deal struct {
	Board      string
	Date       string
	Track      string
	Level      int // in a campaign, from 1
	Seed       string
	Difficulty string // easy, medium, hard or a band of win rates
	Apart      bool
	Wins       int // of Games that a simulated player played
	Games      int
	Faces      []string // faces.Gone, or null in JSON, for a tile that has left
	Solution   []boards.Move
	Refills    []string

	Player      string // who played those games: careful or crowd, or empty for random
	Fair        bool
	Depth       int            // of a fair deal
	DepthChosen bool           // the depth was asked for, which gives a seed another deal
	Steps       []int          // the moves in each step of a fair deal's solution
	Counts      map[string]int // in a fair deal, the tiles of each kind that has not four

	// Options are those that chose the deal and have no field above, by their names in recipe.Deal.
	Options recipe.Given

	Rules boards.Rules // its own, or else its pack's
	Picks []int        // in place of Solution under tray rules
	Tray  []string     // in a position, the faces of the tiles that lie there
	Marks boards.Marks // if it has any, they take the place of its board's

	hasOtherRules bool  // than it was made for
	malformed     error // a claim that could not be read, which matters only in a pack of ours
}

// A Pack is a whole pack in memory.
type Pack struct {
	*Header
	Deals []*Deal `json:"deals"`
}

// NewHeader returns the header of an empty pack.
func NewHeader() *Header {
	return &Header{Format: Format, Version: Version, Dealer: gen.DealerVersion, Match: [][]string{}, Boards: []*Board{}}
}

// Board returns the board with an id, or nil.
func (h *Header) Board(id string) *Board {
	if i := slices.IndexFunc(h.Boards, func(b *Board) bool { return b.ID == id }); i >= 0 {
		return h.Boards[i]
	}
	return nil
}

// Deck returns the deck with a name, or nil.
func (h *Header) Deck(name string) *faces.Deck {
	if i := slices.IndexFunc(h.Decks, func(d *faces.Deck) bool { return d.Name == name }); i >= 0 {
		return h.Decks[i]
	}
	if name == "" {
		return nil
	}
	return faces.BuiltIn(name)
}

// Add enters a board that is dealt from deck, or with nil the standard one, and returns its entry. If the pack
// has that id with other tiles or another deck, the entry gets an id of its own.
func (h *Header) Add(b *boards.Board, deck *faces.Deck) (*Board, error) {
	deckName, err := h.addDeck(cmp.Or(deck, faces.Standard()))
	if err != nil {
		return nil, err
	}
	entry := &Board{ID: b.ID, Name: b.Name, Shape: boards.Shape(b.Tiles), Deck: deckName, Tiles: b.Tiles}
	entry.Marks = b.Marks
	for n := 2; h.Board(entry.ID) != nil; n++ {
		known := h.Board(entry.ID)
		if known.Shape == entry.Shape && known.Deck == entry.Deck && known.Marks.Equal(entry.Marks) {
			return known, nil
		}
		entry.ID = fmt.Sprintf("%s-%d", b.ID, n)
	}
	h.Boards = append(h.Boards, entry)
	return entry, nil
}

// addDeck refuses a deck that disagrees with the pack's on what matches, since a pack has one rule for that.
func (h *Header) addDeck(deck *faces.Deck) (name string, err error) {
	same := func(other *faces.Deck) bool {
		return other.Copies == deck.Copies && slices.Equal(other.Faces, deck.Faces) &&
			slices.EqualFunc(other.Match, deck.Match, slices.Equal)
	}
	name = deck.Name
	for n := 2; h.Deck(name) != nil && !same(h.Deck(name)); n++ {
		name = fmt.Sprintf("%s-%d", deck.Name, n)
	}
	used := map[string]bool{}
	for _, b := range h.Boards {
		used[b.Deck] = true
		if b.Deck == name {
			return name, nil
		}
	}
	for other := range used {
		if face := disagreement(deck, h.Deck(other)); face != "" {
			return "", fmt.Errorf("decks %q and %q disagree on what matches %q, so they can't share a pack",
				deck.Name, other, face)
		}
	}
	for _, list := range deck.Match {
		if !slices.ContainsFunc(h.Match, func(known []string) bool { return slices.Contains(known, list[0]) }) {
			h.Match = append(h.Match, list)
		}
	}
	if h.Deck(name) == nil {
		own := *deck
		own.Name = name
		h.Decks = append(h.Decks, &own)
	}
	return name, nil
}

func disagreement(a, b *faces.Deck) string {
	if b == nil {
		return ""
	}
	groupOf := map[string][]string{}
	for _, group := range b.Groups() {
		for _, face := range group {
			groupOf[face] = slices.Sorted(slices.Values(group))
		}
	}
	for _, group := range a.Groups() {
		sorted := slices.Sorted(slices.Values(group))
		for _, face := range group {
			if other, shared := groupOf[face]; shared && !slices.Equal(sorted, other) {
				return face
			}
		}
	}
	return ""
}

// Tidy sorts the header, and drops the decks that no board uses.
func (h *Header) Tidy() {
	h.Decks = slices.DeleteFunc(h.Decks, func(d *faces.Deck) bool {
		return !slices.ContainsFunc(h.Boards, func(b *Board) bool { return b.Deck == d.Name })
	})
	slices.SortFunc(h.Boards, func(a, b *Board) int { return strings.Compare(a.ID, b.ID) })
	slices.SortFunc(h.Decks, func(a, b *faces.Deck) int { return strings.Compare(a.Name, b.Name) })
	h.Match = slices.DeleteFunc(h.Match, func(list []string) bool {
		return !slices.ContainsFunc(h.Boards, func(b *Board) bool {
			deck := h.Deck(b.Deck)
			return deck == nil || slices.ContainsFunc(deck.Match, func(own []string) bool {
				return slices.Contains(list, own[0])
			})
		})
	})
	slices.SortFunc(h.Match, slices.Compare)
}

// ThumbnailPath is where the board's picture goes. It is named for the shape, so it never has to change.
func (b *Board) ThumbnailPath() string { return "thumbnails/" + boards.Shape(b.Tiles) + ".png" }

// AddBlockers lists what blocks each tile, so that a game needs no geometry.
func (b *Board) AddBlockers() { b.Blockers = replay.New(b.Tiles).Blockers() }

// From returns a baked deal as a pack holds it. The two share their memory.
func From(board string, deal *gen.Deal, o gen.Options) Deal {
	return claimsOf(o).with(board, deal, o.Deck)
}

// with fills in a deal that has only its claims.
func (d Deal) with(board string, deal *gen.Deal, deck *faces.Deck) Deal {
	d.Board = board
	d.Seed = deal.Seed.String()
	d.Wins = deal.Measured.Wins
	d.Games = deal.Measured.Games
	d.Faces = deal.Faces
	d.Solution = deal.Solution
	d.Rules, d.Picks, d.Marks = deal.Rules, deal.Picks, deal.Marks
	if d.Fair {
		d.Depth = deal.Depth
		d.Steps = deal.Steps
		d.Counts = unusualCounts(deal.Faces, cmp.Or(deck, standardDeck).Match)
	}
	return d
}

var standardDeck = faces.Standard()

func unusualCounts(dealt []string, match [][]string) map[string]int {
	counts := faces.Counts(dealt, match)
	maps.DeleteFunc(counts, func(_ string, count int) bool { return count == 4 })
	if len(counts) == 0 {
		return nil
	}
	return counts
}
