package play

import (
	"slices"
	"time"

	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen"
)

// A Held is a tile in the tray.
type Held struct {
	Tile int    `json:"tile"`
	Face string `json:"face"`
}

// position returns the game in the form that the solver and the dealer take, in which held tiles keep their faces.
func (g *Game) position(dealt []string, tray []Held) gen.Position {
	p := gen.Position{Tiles: g.Tiles, Rules: g.TrayRules, Marks: g.Marks, Match: g.Match, Faces: slices.Clone(dealt)}
	for _, held := range tray {
		p.Faces[held.Tile] = held.Face
		p.Held = append(p.Held, held.Tile)
	}
	return p
}

// trayWith puts a tile after the others of its kind. If that makes a match, the match leaves instead.
func (g *Game) trayWith(tray []Held, newcomer Held) (after, matched []Held) {
	isAlike := func(held Held) bool {
		groups := g.matcher.Groups([]string{held.Face, newcomer.Face})
		return groups[0] == groups[1]
	}
	place := len(tray)
	for i, held := range tray {
		if isAlike(held) {
			matched = append(matched, held)
			place = i + 1
		}
	}
	if len(matched)+1 < g.TrayRules.Match {
		return slices.Insert(slices.Clone(tray), place, newcomer), nil
	}
	return slices.DeleteFunc(slices.Clone(tray), isAlike), append(matched, newcomer)
}

// pick lifts a free tile into the tray. A tile that lies face down is only turned by its first tap.
func (g *Game) pick(tile int, now time.Time) Event {
	switch {
	case g.Stuck():
		return Event{Kind: Blocked, Tiles: []int{tile}}
	case g.Marks.Of(tile).Down && g.Chosen != tile:
		g.Chosen = tile
		return Event{Kind: Chose, Tiles: []int{tile}}
	case g.Chosen == tile:
		g.Chosen = NoTile
	}
	lifted := Held{tile, g.Faces[tile]}
	g.History = append(g.History,
		Step{Pick: &tile, Before: []string{lifted.Face}, Tray: g.Tray, Score: g.Score, Run: g.Run})
	g.Faces[tile] = faces.Gone
	g.Moves++
	var matched []Held
	g.Tray, matched = g.trayWith(g.Tray, lifted)
	if matched == nil {
		return Event{Kind: Picked, Tiles: []int{tile}, Faces: []string{lifted.Face}}
	}
	event := Event{Kind: Matched}
	for _, held := range matched {
		event.Tiles = append(event.Tiles, held.Tile)
		event.Faces = append(event.Faces, held.Face)
	}
	event.Points = g.scoreMatch(now)
	return event
}
