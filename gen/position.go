package gen

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen/internal/dealer1"
	"github.com/mahsmith/mahsmith/gen/internal/stock"
	"github.com/mahsmith/mahsmith/gen/internal/tray1"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate/replay"
)

// A Position is a game in play, under any rules.
type Position struct {
	Tiles []boards.Tile
	Rules boards.Rules
	Marks boards.Marks
	Match [][]string
	Faces []string // faces.Gone for a tile that has been matched
	Held  []int    // the tiles in the tray, which keep their faces
}

// Reshuffle is like the package's Reshuffle, for any rules and marks. The tray and the set faces stay as they are.
func (p Position) Reshuffle(seed random.Seed) (*Deal, error) {
	if !p.Rules.HasTray() && !p.Marks.HasLocks() && p.Marks.Goals() == nil && p.Marks.Faces() == nil {
		return Reshuffle(p.Tiles, p.Faces, p.Match, seed)
	}
	return p.rearrange(false, 0, seed)
}

// ReshuffleFairly is like the package's ReshuffleFairly, for a position that may have marks.
func (p Position) ReshuffleFairly(depth int, seed random.Seed) (*Deal, error) {
	if err := (Options{Fair: true, Depth: &depth}).checkWith(p.Rules); err != nil {
		return nil, err
	}
	if !p.Marks.AffectPlay() {
		return ReshuffleFairly(p.Tiles, p.Faces, p.Match, depth, seed)
	}
	return p.rearrange(true, depth, seed)
}

func (p Position) rearrange(fair bool, depth int, seed random.Seed) (*Deal, error) {
	matcher, err := faces.NewMatcher(p.Match)
	if err != nil {
		return nil, err
	}
	if len(p.Faces) != len(p.Tiles) {
		return nil, fmt.Errorf("%d faces for %d tiles", len(p.Faces), len(p.Tiles))
	}
	groups := matcher.Groups(p.Faces)
	err = errors.Join(faces.CheckSets(p.Faces, groups, p.Rules.MatchSize()), p.Marks.Check(len(p.Tiles)))
	if err != nil {
		return nil, err
	}
	deal := &Deal{Seed: seed, Faces: slices.Clone(p.Faces), Rules: p.Rules}
	checker := replay.New(p.Tiles).Marked(p.Marks)
	if p.Rules.HasTray() {
		err = p.rearrangeTray(deal, groups, checker)
	} else {
		err = p.rearrangeMarked(deal, groups, fair, depth)
	}
	if errors.Is(err, stock.ErrNoDeal) {
		err = ErrCannotEmpty
	}
	if err == nil {
		err = deal.finish(checker, matcher.Groups(deal.Faces), p.Held, p.Marks, fair)
	}
	if err != nil {
		return nil, err
	}
	return deal, nil
}

func (p Position) rearrangeTray(deal *Deal, groups []int, checker *replay.Checker) error {
	graph, err := rules.NewGraph(p.Tiles)
	if err == nil {
		_, err = checker.StartTray(p.Rules, groups, p.Held)
	}
	if err != nil {
		return err
	}
	rest := stock.OfRest(graph, p.Rules, p.Marks, p.Faces, groups, p.Held)
	if !p.hasRoomForAMatch(groups) {
		return ErrCannotEmpty
	}
	found, err := tray1.Rearrange(rest, deal.Seed)
	if err == nil {
		rest.Name(found.Kinds, deal.Faces)
		deal.Picks = found.Picks
	}
	return err
}

func (p Position) hasRoomForAMatch(groups []int) bool {
	alike := map[int]int{}
	most := 0
	for _, tile := range p.Held {
		alike[groups[tile]]++
		most = max(most, alike[groups[tile]])
	}
	return len(p.Held)+p.Rules.Match-most <= p.Rules.Slots
}

// rearrangeMarked reshuffles a marked position by treating the remaining tiles as a board of their own.
func (p Position) rearrangeMarked(deal *Deal, groups []int, fair bool, depth int) error {
	var spots []boards.Tile
	var indices, restGroups []int
	var dealt []string
	for tile, group := range groups {
		if group != faces.NoGroup {
			spots, indices = append(spots, p.Tiles[tile]), append(indices, tile)
			dealt, restGroups = append(dealt, p.Faces[tile]), append(restGroups, group)
		}
	}
	marks := p.Marks.Moved(p.Tiles, spots)
	if spots == nil || marks.Goals() == nil && p.Marks.Goals() != nil {
		return errors.New("it has been won")
	}
	graph, err := rules.NewGraph(spots)
	if err != nil {
		return err
	}
	rest := stock.OfRest(graph, p.Rules, marks, dealt, restGroups, nil)
	made, err := dealer1.RearrangeMarked(rest, fair, depth, deal.Seed, dealt)
	for spot, tile := range indices {
		deal.Faces[tile] = dealt[spot]
	}
	for _, move := range made.Solution {
		deal.Solution = append(deal.Solution, boards.Move{indices[move[0]], indices[move[1]]})
	}
	deal.Steps, deal.Depth = made.Steps, made.Depth
	return err
}
