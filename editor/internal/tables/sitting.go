// Package tables runs four-player games for the table page: alone against the computer, or shared.
package tables

import (
	"slices"

	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/gen/table"
)

// A Sitting is the settings that determine a game's wall and its computer players.
type Sitting struct {
	Seed     random.Seed `json:"seed"`
	Seats    int         `json:"seats"`
	Level    table.Level `json:"level"`
	Winnable bool        `json:"winnable"`
	Fan      int         `json:"fan"`
}

// A hand is one game under way.
type hand struct {
	Sitting
	*table.Game
	wall *table.Wall
	// wishes are the claims that seats have chosen on the last discard. Each is played when the rules ask that seat.
	wishes map[int]table.Action
}

func (s Sitting) resume(record []table.Action) (*hand, error) {
	o := table.Options{Seats: s.Seats, MinFan: s.Fan}
	if _, err := table.ParseLevel(string(s.Level)); err != nil {
		return nil, err
	}
	if s.Winnable {
		o.Level = s.Level
	}
	wall, err := table.Bake(s.Seed, o)
	if err != nil {
		return nil, err
	}
	g, err := table.NewGame(wall)
	for i := 0; i < len(record) && err == nil; i++ {
		err = g.Apply(record[i])
	}
	return &hand{Sitting: s, Game: g, wall: wall, wishes: map[int]table.Action{}}, err
}

const nobody = -1

func (h *hand) decider() int {
	if h.Outcome != nil {
		return nobody
	}
	return h.Legal()[0].Seat
}

func (h *hand) isAsking() bool { return h.Outcome == nil && h.Claims(h.decider()) != nil }

// choices are those of the seat that decides. Asked about a discard, it is shown every claim that it has at once.
func (h *hand) choices() []table.Action {
	legal := h.Legal()
	if !h.isAsking() {
		return legal
	}
	return append(h.Claims(h.decider()), legal[len(legal)-1])
}

// act plays a seat's choice, or refuses it.
func (h *hand) act(a table.Action) error {
	if !h.isAsking() || !slices.Contains(h.choices(), a) {
		return h.Apply(a)
	}
	h.wishes[a.Seat] = a
	return nil
}

func (h *hand) computer() table.Action {
	if h.Winnable {
		return h.wall.Opponent(h.Game)
	}
	return h.Computer(h.Level, h.Seed)
}

// advance plays on until a person must decide.
func (h *hand) advance(isPerson func(seat int) bool) error {
	for h.Outcome == nil {
		if !h.isAsking() {
			clear(h.wishes)
		}
		legal := h.Legal()
		action, hasWish := h.wishes[h.decider()]
		switch {
		case !hasWish && isPerson(h.decider()):
			return nil
		case !hasWish:
			action = h.computer()
		case !slices.Contains(legal, action): // its claim comes later, if no other seat's does first
			action = legal[len(legal)-1]
		}
		if err := h.Apply(action); err != nil {
			return err
		}
	}
	return nil
}

// A Frame is what one seat sees at one moment.
type Frame struct {
	table.View
	Laid [][]table.Tiles `json:"laid"`
	Last *Deed           `json:"last"`
}

// A Deed is the public part of an action, which every seat may see.
type Deed struct {
	Seat int         `json:"seat"`
	Do   table.Verb  `json:"do"`
	Tile *table.Tile `json:"tile"` // of a discard
}

// A View is the frame of now, with those that led to it since the page last heard.
type View struct {
	Frame
	Before  []Frame           `json:"before"`
	Deeds   int               `json:"deeds"`  // in the game so far
	Played  int               `json:"played"` // this seat's decisions so far, so that a second click plays nothing
	Spoken  map[string]string `json:"spoken"`
	Sitting *Sitting          `json:"sitting"` // nil at a shared table, since its seed gives every hand away
	Shared  *Shared           `json:"shared"`
}

func frameOf(g *table.Game, seat int) Frame {
	f := Frame{View: g.View(seat)}
	f.Legal = []table.Action{}
	for _, other := range f.Seats {
		sets := []table.Tiles{}
		for _, set := range other.Laid {
			sets = append(sets, set.Tiles())
		}
		f.Laid = append(f.Laid, sets)
	}
	for _, a := range slices.Backward(g.Record) {
		if a.Do == table.Pass { // a pass, or a kong's tile, could give a hand away
			continue
		}
		f.Last = &Deed{Seat: a.Seat, Do: a.Do}
		if a.Do == table.Discard {
			f.Last.Tile = &a.Tile
		}
		break
	}
	return f
}

func (h *hand) played(seat int) (count int) {
	for _, a := range h.Record {
		if a.Seat == seat {
			count++
		}
	}
	return count
}

// view returns what a seat sees. Seen is the number of deeds that the page has shown, and the view has a frame for each
// of the latest deeds since then. With nil it has only the present frame.
func (h *hand) view(seat int, seen *int) View {
	const mostFrames = 12
	v := View{Frame: frameOf(h.Game, seat), Before: []Frame{}, Played: h.played(seat), Spoken: map[string]string{}}
	if h.decider() == seat {
		v.Legal = h.choices()
	}
	var ends []int // of the record, after each deed
	for i, a := range h.Record {
		if a.Do != table.Pass {
			ends = append(ends, i+1)
		}
	}
	v.Deeds = len(ends)
	if seen != nil && *seen >= 0 && v.Deeds-*seen > 1 {
		v.Before = h.framesAt(seat, ends[max(*seen, v.Deeds-mostFrames):v.Deeds-1])
	}
	for _, f := range append(slices.Clip(v.Before), v.Frame) {
		for _, t := range f.Visible() {
			v.Spoken[t.String()] = faces.Name(t.String())
		}
	}
	return v
}

func (h *hand) framesAt(seat int, ends []int) (frames []Frame) {
	g, _ := table.NewGame(h.wall) // this game has been played already
	for i, a := range h.Record[:ends[len(ends)-1]] {
		_ = g.Apply(a)
		if slices.Contains(ends, i+1) {
			frames = append(frames, frameOf(g, seat))
		}
	}
	return frames
}
