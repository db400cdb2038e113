package editor

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/gen"

	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/play"
	"github.com/mahsmith/mahsmith/gen/random"
)

// An opening asks for a game. What it leaves out is as in the kept one.
type opening struct {
	ID                  string
	Place               place  // of the board, if not that of its id
	Work                string // the draft to play; with Draft alone, the latest
	Seed                *typedSeed
	Blitz, Draft, Fresh bool
	fairness
	Again   bool // the kept deal from its start
	Shipped *shippedDeal
	Pack    []byte
	Deal    int // of the pack, from 1
}

// fairness is a page's choice of fair deals.
type fairness struct {
	Fair  bool
	Depth *int
}

func (f fairness) options() gen.Options {
	return gen.Options{Fair: f.Fair || f.Depth != nil, Depth: f.Depth}
}

func fairnessOf(s play.Setup) fairness {
	if s.DepthChosen {
		return fairness{true, &s.Depth}
	}
	return fairness{Fair: s.Fair}
}

// openGame goes on with the kept game if that is the one asked for, and else starts another.
func (s *Server) openGame(all *session, slot *kept, o opening, now time.Time) error {
	old := slot.Game
	if old != nil {
		old.Clock.Forget()
	}
	var setup play.Setup
	var err error
	switch {
	case o.Pack != nil:
		setup, err = packSetup(o.Pack, o.Deal)
	case o.Shipped != nil:
		setup, err = s.studio.Load().shippedSetup(*o.Shipped)
	case old != nil && o.Again:
		setup = old.Setup
	case old != nil && o.ID == "" && o.Seed == nil && !o.Fresh && (!o.options().Fair || old.Fair):
		return nil
	default:
		goesOn := old != nil && old.ID == o.ID && !o.Fresh && !old.Over(now)
		if o.Seed == nil && goesOn {
			o.Seed = &typedSeed{old.Seed}
			if o.fairness == (fairness{}) {
				o.fairness = fairnessOf(old.Setup)
			}
		}
		setup, err = s.boardSetup(o)
		if goesOn && err == nil && slices.Equal(setup.Tiles, old.Tiles) && slices.Equal(setup.Dealt, old.Dealt) {
			return nil
		}
	}
	if err != nil {
		return err
	}
	setup.Blitz = o.Blitz
	game, err := play.New(setup)
	if err != nil {
		return err
	}
	if err := s.look().Tileset.Check(slices.Concat(game.Dealt, game.Refills)); err != nil {
		return err
	}
	if game.Fair { // a pack may claim anything
		found := game.Fairness()
		game.Fair = found.Fair == boards.Yes && !game.Blitz
		game.Depth = found.Depth
	}
	all.count(slot, now)
	all.Serial++
	*slot = kept{Game: game, Serial: all.Serial}
	return nil
}

func (s *Server) boardSetup(o opening) (play.Setup, error) {
	if o.ID == "" && o.Blitz {
		o.ID = "blitz"
	}
	o.ID = cmp.Or(o.ID, "fortress")
	p := s.orRenamed(s.orID(o.Place, o.ID))
	b, err := s.boardToPlay(p, o)
	if err != nil {
		return play.Setup{}, err
	}
	if o.Blitz {
		b = play.ForBlitz(b)
	}
	options := o.options()
	if o.Blitz && options.Fair {
		return play.Setup{}, errors.New("a Blitz game can't be fair, since its refills are a matter of luck")
	}
	options.Deck, err = s.decksBeside(p)(b)
	if err != nil {
		return play.Setup{}, err
	}
	return play.DealWith(b, options, o.Seed.orAny())
}

func (s *Server) boardToPlay(p place, o opening) (*boards.Board, error) {
	for _, d := range s.draftsAt(p) {
		if d.ID == o.Work || o.Work == "" && o.Draft {
			return sheet{ID: o.ID, Text: d.Text}.parse().Board, nil
		}
	}
	entry, err := s.at(p)
	if err != nil {
		return nil, err
	}
	entry.ID = o.ID // the page knows its game by this
	return entry.Board, nil
}

func packSetup(data []byte, number int) (play.Setup, error) {
	p, err := pack.Read(bytes.NewReader(data))
	if err != nil {
		return play.Setup{}, err
	}
	if number < 1 || number > len(p.Deals) {
		return play.Setup{}, fmt.Errorf("the pack has no deal %d", number)
	}
	deal := p.Deals[number-1]
	b := p.Board(deal.Board)
	if b == nil {
		return play.Setup{}, fmt.Errorf("the pack has no board %.60q", deal.Board)
	}
	return setupOf(b, p.Match, deal), nil
}

func setupOf(b *pack.Board, match [][]string, deal *pack.Deal) play.Setup {
	seed, _ := random.ParseSeed(deal.Seed) // a deal without one shuffles from 0
	return play.Setup{
		ID:      b.ID,
		Name:    cmp.Or(b.Name, b.ID),
		Seed:    seed,
		Tiles:   b.Tiles,
		Match:   match,
		Dealt:   deal.Faces,
		Refills: deal.Refills,

		Fair:        deal.Fair,
		DepthChosen: deal.DepthChosen,
	}
}

func (s *Server) listDeals(_ *http.Request, in struct{ Pack []byte }) (names []string, err error) {
	p, err := pack.Read(bytes.NewReader(in.Pack))
	if err != nil {
		return nil, err
	}
	if len(p.Deals) == 0 {
		return nil, errors.New("the pack has no deals")
	}
	for i, deal := range p.Deals {
		names = append(names, deal.Describe(i+1))
	}
	return names, nil
}
