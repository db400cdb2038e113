package table

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/gen/random"
)

// A Level is how well a computer seat plays.
type Level string

// The levels.
const (
	Easy   Level = "easy"   // as Medium, but one discard in three is at random
	Medium Level = "medium" // keeps the hand as near to going out as it can
	Hard   Level = "hard"   // also counts the unseen tiles that would help
)

// ParseLevel reads easy, medium or hard.
func ParseLevel(text string) (Level, error) {
	level := Level(strings.ToLower(text))
	return level, level.check()
}

func (l Level) check() error {
	if !slices.Contains([]Level{Easy, Medium, Hard}, l) {
		return fmt.Errorf("there is no level %.20q: give easy, medium or hard", string(l))
	}
	return nil
}

// Computer returns what a computer would do in the seat that must decide. Its
// chances come from the seed and the length of the record. At the end it returns the zero Action.
func (g *Game) Computer(level Level, seed random.Seed) Action {
	if g.Outcome != nil {
		return Action{}
	}
	return level.choose(g.View(g.Legal()[0].Seat), random.New(seed, computerSalt+uint64(len(g.Record))))
}

var computerSalt = random.Hash("computer")

// choose has only a View, and so can't cheat.
func (l Level) choose(v View, source *random.Source) Action {
	if v.Legal[0].Do == Win {
		return v.Legal[0]
	}
	if l == Easy && v.Offered == nil && source.Below(3) == 0 {
		return random.Pick(source, v.Legal)
	}
	after, least := make([]Hand, len(v.Legal)), math.MaxInt
	missing := make([]int, len(v.Legal))
	for i, a := range v.Legal {
		after[i] = v.after(a)
		// Of equals, a kong gains a draw and a pass keeps the hand concealed.
		if missing[i] = 2 * after[i].Missing(); a.Do == Pass || a.Do == Kong && v.Offered == nil {
			missing[i]--
		}
		least = min(least, missing[i])
	}
	var best []Action
	most := -1
	for i, a := range v.Legal {
		if missing[i] > least {
			continue
		}
		worth := 0
		if l == Hard && a.Do == Discard {
			worth = v.prospects(after[i], a.Tile)
		}
		if worth > most {
			best, most = nil, worth
		}
		if worth == most {
			best = append(best, a)
		}
	}
	return random.Pick(source, best)
}

func (v View) after(a Action) Hand {
	h := Hand{Count(v.Held), v.Seats[v.Seat].Laid}
	switch {
	case a.Do == Pass:
		return h
	case a.Do == Discard:
		h.Held[a.Tile]--
		return h
	case v.Offered != nil:
		h.Held[*v.Offered]++
	}
	return h.laying(Set{Kind: a.Do, Tile: a.Tile})
}

// prospects counts the unseen tiles that would bring a hand nearer, and among
// equals would rather let go of a tile that fits fewer sets.
func (v View) prospects(h Hand, discarded Tile) (worth int) {
	seen := Count(v.Visible())
	missing := h.Missing()
	for t := range h.Held {
		if gained := h; seen[t] < 4 {
			if gained.Held[t]++; gained.Missing() < missing {
				worth += 2 * int(4-seen[t])
			}
		}
	}
	if discarded.isOrphan() {
		worth++
	}
	return worth
}
