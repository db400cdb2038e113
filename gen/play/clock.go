package play

import (
	"errors"
	"time"
)

// A Clock adds up the time spent playing.
type Clock struct {
	Started bool          `json:"started"`
	Banked  time.Duration `json:"banked"`
	Since   time.Time     `json:"since,omitzero"` // zero while it stands still
}

// Running reports whether the clock is counting.
func (c *Clock) Running() bool { return !c.Since.IsZero() }

// Elapsed returns the time played.
func (c *Clock) Elapsed(now time.Time) time.Duration {
	if !c.Running() {
		return c.Banked
	}
	return c.Banked + max(now.Sub(c.Since), 0)
}

// Start starts the clock, or lets it run on.
func (c *Clock) Start(now time.Time) { *c = Clock{true, c.Elapsed(now), now} }

// Pause stops the clock.
func (c *Clock) Pause(now time.Time) {
	c.Banked = c.Elapsed(now)
	c.Since = time.Time{}
}

// Forget stops the clock and drops the time since its last Start. It is for a player who left without pausing.
func (c *Clock) Forget() { c.Since = time.Time{} }

// ErrPaused refuses a hint or a shuffle in a game that is paused.
var ErrPaused = errors.New("the game is paused")

// Pause stops the clock and hides the faces. Nothing can be played until Resume.
func (g *Game) Pause(now time.Time) {
	g.Clock.Pause(now)
	g.Paused = !g.Over(now)
}

// Resume ends a pause, or an absence. The clock runs on if the game has begun.
func (g *Game) Resume(now time.Time) {
	g.Paused = false
	if g.Clock.Started && !g.Over(now) {
		g.Clock.Start(now)
	}
}

// Reopen is for a player who returns after leaving without pausing. The time since the last Touch does not count.
func (g *Game) Reopen(now time.Time) {
	g.Clock.Forget()
	if !g.Paused {
		g.Resume(now)
	}
}

// Touch notes that the player is still there, and stops the clock of a game that is over.
func (g *Game) Touch(now time.Time) {
	switch {
	case g.Over(now):
		g.Clock.Pause(now)
	case g.Clock.Running():
		g.Clock.Start(now)
	}
}

// TimeLeft returns the time that remains in a mode with a time limit.
func (g *Game) TimeLeft(now time.Time) time.Duration {
	return max(g.Rules().Limit+g.Granted-g.Clock.Elapsed(now), 0)
}
