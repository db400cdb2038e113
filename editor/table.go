package editor

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"

	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/gen/table"
)

// A sitting is a four-player game as it is kept: what makes its wall, and the actions so far.
type sitting struct {
	Seed     random.Seed `json:"seed"`
	Seats    int         `json:"seats"`
	Level    table.Level `json:"level"`
	Winnable bool        `json:"winnable"`
	Fan      int         `json:"fan"`
}

type keptSitting struct {
	sitting
	Record []table.Action
}

const sittingNote = "table"

type tableMove struct {
	sitting
	Seed   *typedSeed `json:"seed"` // nil for any
	Fresh  bool
	Action *table.Action
	Turn   int // the number of the player's actions so far, so that a second click plays nothing
}

// A tableView holds only what East can see.
type tableView struct {
	table.View
	Sitting sitting           `json:"sitting"`
	Played  int               `json:"played"`
	News    []string          `json:"news"`
	Laid    [][]table.Tiles   `json:"laid"`
	Spoken  map[string]string `json:"spoken"`
}

func (s *Server) table(_ *http.Request, m tableMove) (v tableView, err error) {
	if err := s.look().Tileset.Check(faces.Plain()); err != nil {
		return v, err
	}
	s.playing.Lock()
	defer s.playing.Unlock()
	var k keptSitting
	wanted := sitting{m.Seed.orAny(), cmp.Or(m.Seats, 4), cmp.Or(m.Level, table.Medium), m.Winnable || m.Fan > 0, m.Fan}
	if !s.folder.Recall(sittingNote, &k) || m.Fresh || m.Seed != nil && wanted != k.sitting {
		k = keptSitting{sitting: wanted}
	}
	wall, g, err := k.resume()
	if err == nil && m.Action != nil && m.Turn == played(g) {
		err = g.Apply(table.Action{Do: m.Action.Do, Tile: m.Action.Tile})
	}
	for err == nil && g.Outcome == nil && g.Legal()[0].Seat != 0 {
		if k.Winnable {
			err = g.Apply(wall.Opponent(g))
		} else {
			err = g.Apply(g.Computer(k.Level, k.Seed))
		}
	}
	if err != nil {
		return v, err
	}
	k.Record = g.Record
	s.folder.Note(sittingNote, k)
	v = tableView{
		View:    g.View(0),
		Sitting: k.sitting,
		Played:  played(g),
		News:    news(g.Record),
		Spoken:  map[string]string{},
	}
	for _, seat := range v.Seats {
		sets := []table.Tiles{}
		for _, set := range seat.Laid {
			sets = append(sets, set.Tiles())
		}
		v.Laid = append(v.Laid, sets)
	}
	for _, t := range v.Visible() {
		v.Spoken[t.String()] = faces.Name(t.String())
	}
	return v, nil
}

func (k keptSitting) resume() (*table.Wall, *table.Game, error) {
	o := table.Options{Seats: k.Seats, MinFan: k.Fan}
	if _, err := table.ParseLevel(string(k.Level)); err != nil {
		return nil, nil, err
	}
	if k.Winnable {
		o.Level = k.Level
	}
	wall, err := table.Bake(k.Seed, o)
	if err != nil {
		return nil, nil, err
	}
	g, err := table.NewGame(wall)
	for i := 0; i < len(k.Record) && err == nil; i++ {
		err = g.Apply(k.Record[i])
	}
	return wall, g, err
}

func played(g *table.Game) (count int) {
	for _, a := range g.Record {
		if a.Seat == 0 {
			count++
		}
	}
	return count
}

// news tells what the others did since East last acted. A pass, or a kong's tile, could give a hand away.
func news(record []table.Action) []string {
	told := []string{}
	for _, a := range record {
		switch {
		case a.Seat == 0:
			told = told[:0]
		case a.Do == table.Discard:
			told = append(told, fmt.Sprintf("%s discards the %s.", table.Winds[a.Seat], faces.Name(a.Tile.String())))
		case a.Do != table.Pass:
			told = append(
				told,
				fmt.Sprintf("%s calls %s.", table.Winds[a.Seat], strings.ToUpper(string(a.Do[:1]))+string(a.Do[1:])),
			)
		}
	}
	return told
}
