// Package policy1 is how the computer seats of dealer 1's winnable walls play. It is sealed: those walls are
// baked and verified against these very choices. Better seats belong in another package.
package policy1

import (
	"math"

	"github.com/mahsmith/mahsmith/gen/random"
)

// Counts says how many there are of each of the 34 tiles.
type Counts = [34]int8

// A Turn is all that the seat which must decide can see.
type Turn struct {
	Choices []Choice // a win, if there is one, comes first
	Asked   bool     // about another seat's discard
	Seen    Counts   // its own tiles and those that lie open
}

// A Choice is one legal action.
type Choice struct {
	Verb   string
	Orphan bool   // its tile is a one, a nine or an honour
	Held   Counts // after the action
	// Missing counts the tiles that such a holding lacks to go out, beside the sets that are then laid.
	Missing func(Counts) int
}

var salt = random.Hash("computer")

// Source returns the chance for one decision of a game, given the number of actions before it.
func Source(seed random.Seed, actions int) *random.Source {
	return random.New(seed, salt+uint64(actions))
}

// Choose returns the index of what a seat of the level easy, medium or hard does.
func Choose(level string, turn Turn, source *random.Source) int {
	if turn.Choices[0].Verb == "win" {
		return 0
	}
	if level == "easy" && !turn.Asked && source.Below(3) == 0 {
		return source.Below(len(turn.Choices))
	}
	var best []int
	most := -1
	for _, i := range turn.nearestToGoingOut() {
		worth := 0
		if level == "hard" && turn.Choices[i].Verb == "discard" {
			worth = turn.prospects(turn.Choices[i])
		}
		if worth > most {
			best = nil
			most = worth
		}
		if worth == most {
			best = append(best, i)
		}
	}
	return random.Pick(source, best)
}

func (t Turn) nearestToGoingOut() (nearest []int) {
	least := math.MaxInt
	for i, c := range t.Choices {
		distance := 2 * c.Missing(c.Held)
		// Among equal choices, prefer a kong, which gains a draw, or a pass, which keeps the hand concealed.
		if c.Verb == "pass" || c.Verb == "kong" && !t.Asked {
			distance--
		}
		if distance < least {
			nearest = nearest[:0]
			least = distance
		}
		if distance == least {
			nearest = append(nearest, i)
		}
	}
	return nearest
}

// prospects scores a choice by the unseen tiles that would bring the hand nearer to going out. A tie goes to discarding
// a one, a nine or an honour, which fits fewer sets.
func (t Turn) prospects(c Choice) (worth int) {
	missing := c.Missing(c.Held)
	for tile, seen := range t.Seen {
		gained := c.Held
		gained[tile]++
		if seen < 4 && c.Missing(gained) < missing {
			worth += 2 * int(4-seen)
		}
	}
	if c.Orphan {
		worth++
	}
	return worth
}
