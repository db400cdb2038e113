package tables

import (
	"cmp"
	"slices"

	"github.com/mahsmith/mahsmith/editor/internal/folder"
	"github.com/mahsmith/mahsmith/editor/internal/seed"
	"github.com/mahsmith/mahsmith/gen/table"
)

// A Move is one request of the table page.
type Move struct {
	Sitting
	Seed   *seed.Typed `json:"seed"` // nil for any
	Fresh  bool
	Action *table.Action
	Turn   int  // View.Played of the view that this answers
	Seen   *int // View.Deeds of that view
}

type kept struct {
	Sitting
	Record []table.Action
}

// A keptGames is the note of saved games. The latest is at its top level, where the first release kept its only game.
type keptGames struct {
	kept
	Others []kept `json:",omitempty"`
}

const mostKept = 30

// PlayAlone has a player be East against the computer. Each sitting is a game of its own, kept in the named note.
// The caller makes requests take turns.
func PlayAlone(notes *folder.Notebook, name string, m Move) (View, error) {
	var s keptGames
	var all []kept
	if notes.Recall(name, &s) {
		all = append([]kept{s.kept}, s.Others...)
	}
	wanted := Sitting{m.Seed.OrAny(), cmp.Or(m.Seats, 4), cmp.Or(m.Level, table.Medium), m.Winnable || m.Fan > 0, m.Fan}
	namesNothing := m.Seed == nil && m.Sitting == Sitting{} && !m.Fresh
	k := kept{Sitting: wanted}
	if i := slices.IndexFunc(all, func(k kept) bool { return namesNothing || k.Sitting == wanted }); i >= 0 {
		k = all[i]
		all = slices.Delete(all, i, i+1)
	}
	h, err := k.resume(k.Record)
	if err == nil && m.Fresh && h.Outcome != nil {
		h, err = k.resume(nil)
	}
	if err == nil && m.Action != nil && m.Turn == h.played(0) {
		err = h.act(table.Action{Do: m.Action.Do, Tile: m.Action.Tile})
	}
	if err == nil {
		err = h.advance(func(seat int) bool { return seat == 0 })
	}
	if err != nil {
		return View{}, err
	}
	all = slices.DeleteFunc(all, func(k kept) bool { return len(k.Record) == 0 }) // its address deals it again
	notes.Note(name, keptGames{kept{k.Sitting, h.Record}, all[:min(len(all), mostKept)]})
	v := h.view(0, m.Seen)
	v.Sitting = &k.Sitting
	return v, nil
}
