package daily

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/gen/random"
)

// A rotation divides the calendar into rounds in which each board gets one day, and shuffles each round.
type rotation struct {
	*Track
	key    Key
	pool   []Entry // sorted by id, so that the schedule's order has no effect
	rounds map[int][]Entry
	pinned []Date // the dates to which a board of the pool is pinned
}

func newRotation(t *Track, key Key) *rotation {
	r := &rotation{Track: t, key: key, rounds: map[int][]Entry{}}
	r.pool = slices.SortedFunc(slices.Values(t.Pool), func(a, b Entry) int {
		return strings.Compare(a.Board.ID, b.Board.ID)
	})
	r.pinned = slices.DeleteFunc(slices.Sorted(maps.Keys(t.Pins)), func(d Date) bool {
		return !slices.ContainsFunc(r.pool, t.Pins[d].is)
	})
	return r
}

func (e Entry) is(other Entry) bool { return other.Board != nil && e.Board.ID == other.Board.ID }

func (r *rotation) shuffled(round int) []Entry {
	if r.rounds[round] == nil {
		r.rounds[round] = slices.Clone(r.pool)
		random.Shuffle(random.New(random.Seed(r.key.derive("round", r.Name, fmt.Sprint(round))), 0), r.rounds[round])
	}
	return r.rounds[round]
}

// usual is a date's board, or its pin, before neighbouring pins are considered.
func (r *rotation) usual(date Date) Entry {
	n := len(r.pool)
	if pin, pinned := r.Pins[date]; pinned {
		return pin
	}
	if n <= 2 {
		return r.alternating(date)
	}
	round, place := int(date)/n, int(date)%n
	// Swapping the first two leaves the last alone, so no round depends on more than the one before.
	if place < 2 && r.shuffled(round)[0].is(r.shuffled(round - 1)[n-1]) {
		place = 1 - place
	}
	return r.shuffled(round)[place]
}

// alternating serves a pool of two boards, which take turns. The turns are aligned with the latest pin before the date,
// or else with the first pin.
func (r *rotation) alternating(date Date) Entry {
	turn := int(date)
	if len(r.pinned) > 0 {
		after, _ := slices.BinarySearch(r.pinned, date)
		pin := r.pinned[max(after-1, 0)]
		turn += int(pin) + slices.IndexFunc(r.shuffled(0), r.Pins[pin].is)
	}
	return r.shuffled(0)[turn%len(r.pool)]
}

// on returns a date's board. If its usual board is pinned to the day before or after, it picks another, to avoid the
// same board on two days in a row.
func (r *rotation) on(date Date) Entry {
	entry := r.usual(date)
	if _, pinned := r.Pins[date]; pinned || !entry.is(r.Pins[date-1]) && !entry.is(r.Pins[date+1]) {
		return entry
	}
	before := r.on(date - 1)
	after := r.usual(date + 1)
	round := r.shuffled(int(date) / len(r.pool))
	for i := range round {
		if other := round[(int(date)+len(round)/2+i)%len(round)]; !other.is(before) && !other.is(after) {
			return other
		}
	}
	return entry
}
