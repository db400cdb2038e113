package gen

import (
	"errors"
	"fmt"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen/internal/dealer1"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate/prove"
	"github.com/mahsmith/mahsmith/validate/replay"
)

// ErrCannotEmpty says that no shuffle could save a game.
var ErrCannotEmpty = errors.New("these spots can't be emptied")

// Reshuffle puts the remaining faces on the remaining spots so that they can be
// cleared. Tiles that have left are faces.Gone, in dealt and in the result.
func Reshuffle(tiles []boards.Tile, dealt []string, match [][]string, seed random.Seed) (*Deal, error) {
	r, err := remainsOf(tiles, dealt, match)
	if err != nil {
		return nil, err
	}
	order, err := dealer1.Rearrange(r.graph, r.known, r.pairs, seed)
	if err != nil {
		return nil, err
	}
	return r.lay(dealer1.Rearrangement{Order: order, Pairs: r.pairs}, seed)
}

// ReshuffleFairly is Reshuffle with a fair result, no deeper than depth where the spots allow that. Without one the
// error is ErrNoFairDeal or ErrNoFairDealFound, and Reshuffle may still save the game.
func ReshuffleFairly(
	tiles []boards.Tile, dealt []string, match [][]string, depth int, seed random.Seed,
) (*Deal, error) {
	if err := (Options{Fair: true, Depth: &depth}).Check(); err != nil {
		return nil, err
	}
	r, err := remainsOf(tiles, dealt, match)
	if err != nil {
		return nil, err
	}
	if r.pairs == nil {
		return r.lay(dealer1.Rearrangement{}, seed)
	}
	var kinds [][][2]string
	placeOf := map[int]int{}
	for k, group := range r.groups {
		if _, known := placeOf[group]; !known {
			placeOf[group] = len(kinds)
			kinds = append(kinds, nil)
		}
		kinds[placeOf[group]] = append(kinds[placeOf[group]], r.pairs[k])
	}
	made, err := dealer1.RearrangeFairly(r.graph, kinds, depth, seed)
	if err != nil {
		return nil, err
	}
	return r.lay(made, seed)
}

// remains are what is left of a game.
type remains struct {
	tiles   []boards.Tile // the whole board
	matcher faces.Matcher
	indices []int        // of the tiles that are left
	graph   *rules.Graph // of those alone
	known   []boards.Move
	pairs   [][2]string
	groups  []int // of the pairs
}

func remainsOf(tiles []boards.Tile, dealt []string, match [][]string) (*remains, error) {
	matcher, err := faces.NewMatcher(match)
	if err != nil {
		return nil, err
	}
	if len(dealt) != len(tiles) {
		return nil, fmt.Errorf("%d faces for %d tiles", len(dealt), len(tiles))
	}
	groups := matcher.Groups(dealt)
	if err := faces.CheckEven(dealt, groups); err != nil {
		return nil, err
	}
	r := &remains{tiles: tiles, matcher: matcher}
	var spots []boards.Tile
	waiting := map[int]string{}
	for tile, face := range dealt {
		if face == faces.Gone {
			continue
		}
		spots = append(spots, tiles[tile])
		r.indices = append(r.indices, tile)
		if other, found := waiting[groups[tile]]; found {
			r.pairs = append(r.pairs, [2]string{other, face})
			r.groups = append(r.groups, groups[tile])
			delete(waiting, groups[tile])
		} else {
			waiting[groups[tile]] = face
		}
	}
	r.graph, err = rules.NewGraph(spots)
	if err != nil {
		return nil, err
	}
	proof := prove.Emptiable(r.graph, dealer1.ProverBudget)
	switch proof.Verdict {
	case boards.No:
		return nil, ErrCannotEmpty
	case boards.Undecided:
		return nil, prove.ErrUndecided
	}
	r.known = proof.Order
	return r, nil
}

// lay puts a rearrangement back on the whole board, and replays it.
func (r *remains) lay(made dealer1.Rearrangement, seed random.Seed) (*Deal, error) {
	deal := &Deal{
		Seed:     seed,
		Faces:    make([]string, len(r.tiles)),
		Solution: made.Order,
		Steps:    made.Steps,
		Depth:    made.Depth,
	}
	for k, move := range made.Order {
		for end, spot := range move {
			deal.Solution[k][end] = r.indices[spot]
			deal.Faces[r.indices[spot]] = made.Pairs[k][end]
		}
	}
	if err := deal.finish(replay.New(r.tiles), r.matcher.Groups(deal.Faces), nil, nil, made.Steps != nil); err != nil {
		return nil, err
	}
	return deal, nil
}
