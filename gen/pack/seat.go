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

// A seat is one board being dealt. A pack's header lists every board before the first deal, so each is tried first,
// and in a large batch its dealer is made again when its turn comes.
type seat struct {
	board   *boards.Board // may be folded
	options gen.Options
	err     error // why it can't be dealt
	tiles   int
	maker   *Maker // kept from the trial, if the boards are few

	id, shape, deck string
	isListed        bool // and not the same as an earlier one

	givenUp atomic.Bool
	misses  int // chunks in a row without a deal
	warned  bool
}

func (b *baking) newSeats(yield func(*seat) bool) {
	var last *faces.Deck
	for _, board := range b.Boards {
		if b.Blitz {
			board = play.ForBlitz(board)
		}
		s := &seat{board: board, options: b.Options}
		switch {
		case s.options.Deck != nil:
		case b.DeckOf != nil:
			s.options.Deck, s.err = b.DeckOf(board)
		default:
			s.options.Deck, s.err = load.Deck(board)
		}
		if reflect.DeepEqual(s.options.Deck, last) { // thousands of boards share one
			s.options.Deck = last
		}
		last = s.options.Deck
		if !yield(s) {
			return
		}
	}
}

func (b *baking) try(s *seat) *seat {
	if s.err != nil {
		return s
	}
	whole := s.board.Unfolded()
	maker, err := NewMaker(whole, s.options, b.Blitz)
	_, labelErr := labelsOf(whole)
	s.err = cmp.Or(err, labelErr)
	s.tiles = len(whole.Tiles)
	s.shape = boards.Shape(whole.Tiles)
	if len(b.Boards) <= fewBoards {
		s.maker = maker
	}
	return s
}

// admit gives a seat its id and its deck's name, as Header.Add would.
func (b *baking) admit(s *seat) (err error) {
	if s.err != nil {
		return s.err
	}
	s.deck, err = b.header.addDeck(cmp.Or(s.options.Deck, standardDeck))
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(b.header.Boards, func(other *Board) bool { return other.Deck == s.deck }) {
		b.header.Boards = append(b.header.Boards, &Board{Deck: s.deck})
	}
	s.id = s.board.ID
	for n := 2; b.byID[s.id] != nil && (b.byID[s.id].shape != s.shape || b.byID[s.id].deck != s.deck); n++ {
		s.id = fmt.Sprintf("%s-%d", s.board.ID, n)
	}
	s.isListed = b.byID[s.id] == nil
	b.byID[s.id] = s
	b.seats = append(b.seats, s)
	return nil
}

func (b *baking) entryOf(s *seat) *Board {
	whole := s.board.Unfolded()
	entry := &Board{ID: s.id, Name: whole.Name, Shape: s.shape, Deck: s.deck, Tiles: whole.Tiles}
	_ = entry.addExtras(whole, b.Extras) // its labels have been tried
	return entry
}

func (b *baking) entries(yield func(*Board) bool) {
	for _, s := range b.seats {
		if s.isListed && !yield(b.entryOf(s)) {
			return
		}
	}
}

// makerOf returns a function that the seat's chunks share, and that goes with the last of them.
func (b *baking) makerOf(s *seat) func() *Maker {
	return sync.OnceValue(func() *Maker {
		if s.maker != nil {
			return s.maker
		}
		maker, _ := NewMaker(s.board.Unfolded(), s.options, b.Blitz) // it has been tried
		return maker
	})
}
