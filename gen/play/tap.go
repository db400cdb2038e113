package play

import (
	"slices"
	"time"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
)

// A Kind says what a tap did.
type Kind string

// The kinds of tap.
const (
	Ignored    Kind = "ignored" // the game is over or paused, or the tile is not there
	Chose      Kind = "chose"
	LetGo      Kind = "let-go"
	Blocked    Kind = "blocked"
	Mismatched Kind = "mismatched"
	Matched    Kind = "matched"
	Picked     Kind = "picked" // the tile went to the tray, and stays there
)

// An Event is the outcome of a tap.
type Event struct {
	Kind    Kind  `json:"kind"`
	Tiles   []int `json:"tiles"` // those that shake or leave
	Points  int   `json:"points"`
	Arrived []int `json:"arrived"` // in Blitz, the tiles of a refill

	Faces []string `json:"faces,omitempty"` // of the tiles that leave; with a tray, the one that was tapped is the last
}

// Tap plays a tap on a tile, and starts the clock.
func (g *Game) Tap(tile int, now time.Time) Event {
	if g.Over(now) || g.Paused || tile < 0 || tile >= len(g.Faces) || g.Faces[tile] == faces.Gone {
		return Event{Kind: Ignored}
	}
	g.Clock.Start(now)
	g.Turned = nil
	first := g.Chosen
	groups := g.matcher.Groups(g.Faces)
	switch {
	case !slices.Contains(g.Free(), tile):
		g.Run = 0
		return Event{Kind: Blocked, Tiles: []int{tile}}
	case g.TrayRules.HasTray():
		return g.pick(tile, now)
	case first == NoTile, groups[first] != groups[tile] && g.Marks.Of(tile).Down && !g.Rules().FaceDown:
		g.Chosen = tile
		return Event{Kind: Chose, Tiles: []int{tile}}
	case first == tile && g.Rules().FaceDown: // or any face could be looked at for nothing
		return Event{Kind: Ignored}
	case first == tile:
		g.Chosen = NoTile
		return Event{Kind: LetGo, Tiles: []int{tile}}
	case groups[first] != groups[tile]:
		g.miss(tile)
		return Event{Kind: Mismatched, Tiles: []int{first}}
	}
	return g.match(boards.Move{first, tile}, now)
}

func (g *Game) miss(second int) {
	first := g.Chosen
	g.Chosen = second
	g.Run = 0
	g.Misses++
	g.Granted -= g.Rules().MissTime
	if g.Rules().FaceDown {
		g.Chosen = NoTile
		g.Turned = []int{first, second}
	}
}

func (g *Game) match(move boards.Move, now time.Time) Event {
	mode := g.Rules()
	pair := []string{g.Faces[move[0]], g.Faces[move[1]]}
	event := Event{Kind: Matched, Tiles: []int{move[0], move[1]}, Faces: pair}
	if !mode.Refills {
		g.History = append(g.History, Step{Move: &move, Before: pair, Score: g.Score, Run: g.Run})
	}
	g.Faces[move[0]] = faces.Gone
	g.Faces[move[1]] = faces.Gone
	g.Chosen = NoTile
	g.Moves++
	if mode.Refills && (g.Left() < fewestBeforeRefill || g.OpenPairs() == nil) {
		event.Arrived = g.refill()
	}
	event.Points = g.scoreMatch(now)
	return event
}

// scoreMatch returns the match's points. If it has won the game, the time left is added to the score as well.
func (g *Game) scoreMatch(now time.Time) (points int) {
	mode := g.Rules()
	points = mode.pointsAfter(g.Run)
	g.Score += points
	g.Granted += mode.PairTime
	g.Run++
	if g.Won() {
		g.Clock.Pause(now)
		g.Bonus = min(int(g.TimeLeft(now)/time.Second), mode.MostBonus)
		g.Score += g.Bonus
	}
	return points
}
