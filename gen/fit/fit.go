// Package fit brings a board to an exact number of tiles.
//
// It only adds or only removes, so no change could be smaller. Tiles come and go in symmetric sets, on top of the
// board, where they leave the outline alone and take no support away.
package fit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/validate"
)

// A Result is a board that has the count, and is proved to be emptiable. Its tiles lie where they were given.
type Result struct {
	Tiles   []boards.Tile `json:"tiles"`
	Added   []boards.Tile `json:"added"`
	Removed []boards.Tile `json:"removed"`

	// What had to be given up, because no change was found that keeps it.
	LostSymmetry   bool `json:"lostSymmetry"`
	ChangedOutline bool `json:"changedOutline"`
}

// String says what changed.
func (r *Result) String() string {
	text := fmt.Sprintf("has %s already", spell.Count(len(r.Tiles), "tile"))
	if len(r.Added) > 0 {
		text = fmt.Sprintf("gains %s to make %d", spell.Count(len(r.Added), "tile"), len(r.Tiles))
	} else if len(r.Removed) > 0 {
		text = fmt.Sprintf("loses %s to make %d", spell.Count(len(r.Removed), "tile"), len(r.Tiles))
	}
	if r.LostSymmetry {
		text += ", is less symmetric"
	}
	if r.ChangedOutline {
		text += ", has a smaller outline"
	}
	return text + ", and can be emptied"
}

// To fits a shape to a count.
func To(tiles []boards.Tile, count int) (*Result, error) { return Setting{}.To(tiles, count) }

// A Setting is how a shape is played. The zero value is the classic game.
type Setting struct {
	Rules boards.Rules
	Marks boards.Marks  // by the tiles' places in their list; no marked tile is removed
	Of    *boards.Board // whose deck completes set faces; nil for the standard one
}

// To fits a shape to a count under the setting's rules and marks.
func (setting Setting) To(tiles []boards.Tile, count int) (*Result, error) {
	if err := cmp.Or(setting.Rules.CheckCount(count), check(tiles)); err != nil {
		return nil, err
	}
	origin, _ := boards.Bounds(tiles)
	start := boards.Canonical(tiles)
	all := symmetriesOf(start)
	for _, a := range attempts(all, count < len(tiles)) {
		s := search{attempt: a, count: count, steps: spareSteps + max(count-len(tiles), len(tiles)-count)}
		_, s.last = boards.Bounds(start)
		s.Setting = setting
		for _, t := range tiles {
			s.given = append(s.given, t.Moved(-origin.X, -origin.Y))
		}
		if fitted := s.from(start); fitted != nil {
			for i, t := range fitted {
				fitted[i] = t.Moved(origin.X, origin.Y)
			}
			return describe(tiles, fitted, len(a.flips) < len(all)), nil
		}
	}
	if count == len(tiles) {
		return nil, fmt.Errorf("the board has %d tiles already, but is not known to be emptiable; validate it", count)
	}
	return nil, fmt.Errorf("no way was found from %d to %d tiles that leaves a board that can be emptied",
		len(tiles), count)
}

func check(tiles []boards.Tile) error {
	if len(tiles) == 0 {
		return errors.New("the board has no tiles to start from")
	}
	if err := boards.CheckLimits(tiles); err != nil {
		return err
	}
	_, err := rules.NewGraph(boards.Canonical(tiles))
	return err
}

// An attempt is the constraints of one search.
type attempt struct {
	flips    []flip
	mayErode bool // tiles may go from the bottom layer
}

// attempts lists the constraints to try, the strictest first. They give up a second symmetry first, then the outline,
// and finally all symmetry.
func attempts(all []flip, removing bool) (list []attempt) {
	symmetric := [][]flip{all}
	if len(all) > 1 {
		symmetric = append(symmetric, all[:1], all[1:2])
	}
	groups := [][][]flip{symmetric}
	if len(all) > 0 {
		groups = append(groups, [][]flip{nil})
	}
	for _, group := range groups {
		for _, flips := range group {
			list = append(list, attempt{flips: flips})
		}
		for i := 0; removing && i < len(group); i++ {
			list = append(list, attempt{flips: group[i], mayErode: true})
		}
	}
	return list
}

func describe(before, after []boards.Tile, mayBeLessSymmetric bool) *Result {
	slices.SortFunc(after, boards.Tile.Compare)
	r := &Result{Tiles: after, Added: without(after, before), Removed: without(before, after)}
	r.ChangedOutline = slices.ContainsFunc(r.Removed, func(t boards.Tile) bool { return t.Z == 0 })
	r.LostSymmetry = mayBeLessSymmetric && len(r.Added)+len(r.Removed) > 0
	return r
}

func without(tiles, others []boards.Tile) []boards.Tile {
	has := setOf(others)
	return slices.DeleteFunc(slices.Clone(tiles), func(t boards.Tile) bool { return has[t] })
}

func setOf(tiles []boards.Tile) map[boards.Tile]bool {
	has := make(map[boards.Tile]bool, len(tiles))
	for _, t := range tiles {
		has[t] = true
	}
	return has
}

func (s *search) isEmptiable(tiles []boards.Tile) bool {
	budget := int64(200_000) // a board that takes longer to prove is passed over for one that doesn't
	b := *cmp.Or(s.Of, &boards.Board{})
	b.Tiles, b.Rules = boards.Canonical(tiles), s.Rules
	b.Marks = s.Marks.Moved(s.given, slices.SortedFunc(slices.Values(tiles), boards.Tile.Compare))
	b.Source = boards.Source{File: b.Source.File}
	if b.Marks != nil || b.Rules.HasTray() {
		budget *= 500
	}
	return validate.Options{NoMend: true, Budget: budget}.Board(&b).Emptiable == boards.Yes
}

func (s *search) isMarked(t boards.Tile) bool {
	return slices.ContainsFunc(s.Marks, func(m boards.Mark) bool { return s.given[m.Tile] == t })
}
