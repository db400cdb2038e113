package pack

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/play"
)

// A member is one board of the batch. A pack's header lists every board before the first deal, so each is tried first,
// and in a large batch its dealer is made again when its turn comes.
type member struct {
	board   *boards.Board // may be folded
	options gen.Options
	err     error // why it can't be dealt
	tiles   int
	maker   *Maker // kept from the trial, if the boards are few

	id, shape, deck string
	design          string
	kind            *Deal // has what its deals need the header to say
	isListed        bool  // and not the same as an earlier one

	givenUp atomic.Bool
	misses  int // chunks in a row without a deal
	warned  bool
}

func (b *baking) newMembers(yield func(*member) bool) {
	var last *faces.Deck
	for _, board := range b.Boards {
		if b.Blitz {
			board = play.ForBlitz(board)
		}
		m := &member{board: board, options: b.Options}
		switch {
		case m.options.Deck != nil:
		case b.DeckOf != nil:
			m.options.Deck, m.err = b.DeckOf(board)
		default:
			m.options.Deck, m.err = load.Deck(board)
		}
		if reflect.DeepEqual(m.options.Deck, last) { // thousands of boards share one
			m.options.Deck = last
		}
		last = m.options.Deck
		if !yield(m) {
			return
		}
	}
}

func (b *baking) try(m *member) *member {
	if m.err != nil {
		return m
	}
	whole := m.board.Unfolded()
	maker, err := NewMaker(whole, m.options, b.Blitz)
	_, labelErr := labelsOf(whole)
	m.err = cmp.Or(err, labelErr)
	m.tiles = len(whole.Tiles)
	m.shape = boards.Shape(whole.Tiles)
	m.design = whole.Design()
	if err == nil {
		m.kind = &Deal{Rules: maker.dealer.Rules(), Options: maker.claims.Options}
		if whole.Marks != nil || m.options.Scatters() {
			m.kind.Marks = boards.Marks{}
		}
	}
	if len(b.Boards) <= fewBoards {
		m.maker = maker
	}
	return m
}

// admit gives a member its id and its deck's name, as Header.Add would.
func (b *baking) admit(m *member) (err error) {
	if m.err != nil {
		return m.err
	}
	m.deck, err = b.header.addDeck(cmp.Or(m.options.Deck, standardDeck))
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(b.header.Boards, func(other *Board) bool { return other.Deck == m.deck }) {
		b.header.Boards = append(b.header.Boards, &Board{Deck: m.deck})
	}
	m.id = m.board.ID
	for n := 2; b.byID[m.id] != nil && (b.byID[m.id].design != m.design || b.byID[m.id].deck != m.deck); n++ {
		m.id = fmt.Sprintf("%s-%d", m.board.ID, n)
	}
	if last := len(b.members) - 1; last >= 0 && reflect.DeepEqual(m.kind, b.members[last].kind) {
		m.kind = b.members[last].kind // thousands of boards share one
	}
	m.isListed = b.byID[m.id] == nil
	b.byID[m.id] = m
	b.members = append(b.members, m)
	return nil
}

func (b *baking) entryOf(m *member) *Board {
	whole := m.board.Unfolded()
	entry := &Board{ID: m.id, Name: whole.Name, Shape: m.shape, Deck: m.deck, Tiles: whole.Tiles, Marks: whole.Marks}
	_ = entry.addExtras(whole, b.Extras) // its labels have been tried
	if b.Names != nil {
		entry.Names = b.Names(m.board.ID, 0)
	}
	return entry
}

func (b *baking) entries(yield func(*Board) bool) {
	for _, m := range b.members {
		if m.isListed && !yield(b.entryOf(m)) {
			return
		}
	}
}

// makerOf returns a function that builds the member's Maker once. Its chunks share that function, so the Maker is freed
// with the last of them.
func (b *baking) makerOf(m *member) func() *Maker {
	return sync.OnceValue(func() *Maker {
		if m.maker != nil {
			return m.maker
		}
		maker, _ := NewMaker(m.board.Unfolded(), m.options, b.Blitz) // it has been tried
		return maker
	})
}
