package play

import (
	"cmp"
	"math"
	"time"
)

// A Record is a player's results over all boards. Wins, losses and streaks are Solitaire's.
type Record struct {
	Wins       int `json:"wins"`
	Losses     int `json:"losses"`
	Streak     int `json:"streak"`
	BestStreak int `json:"best_streak"`
	BestBlitz  int `json:"best_blitz"`

	TimedWins   int `json:"timed_wins"`
	TimedLosses int `json:"timed_losses"`
	BestTimed   int `json:"best_timed"`
	MemoryWins  int `json:"memory_wins"`
	FewestTurns int `json:"fewest_turns"` // in a game of Memory that was won
}

// Finish counts a game that is over, or is given up. That is a
// loss, unless the game was never begun. Call it once for a game.
func (r *Record) Finish(g *Game, now time.Time) {
	switch mode, won := g.Rules().Name, g.Won(); {
	case !g.Clock.Started && !won:
	case mode == Blitz:
		r.BestBlitz = max(r.BestBlitz, g.Score)
	case mode == Timed && won:
		r.TimedWins++
		r.BestTimed = max(r.BestTimed, g.Score)
	case mode == Timed:
		r.TimedLosses++
	case mode == Memory && won:
		r.MemoryWins++
		r.FewestTurns = min(cmp.Or(r.FewestTurns, math.MaxInt), g.Moves+g.Misses)
	case mode == Memory:
	case g.Over(now):
		r.Wins, r.Streak = r.Wins+1, r.Streak+1
		r.BestStreak = max(r.BestStreak, r.Streak)
	default:
		r.Losses++
		r.Streak = 0
	}
}
