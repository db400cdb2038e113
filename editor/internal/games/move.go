package games

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/daily"
)

// A Move is one request of the play page.
type Move struct {
	Opening
	Do          string
	Turn        *int // that the page has seen
	Tile, Count int
	WasCutOff   bool // the page could not reach the server, so the time since the last move does not count
}

// HintBudget keeps a hint to a few seconds.
const HintBudget = 100_000_000

// Play makes a move, and keeps the game.
func (s *Store) Play(m Move, now time.Time) (v View, err error) {
	x, err := s.readIndex()
	if err != nil {
		return v, err
	}
	var k *Kept
	if m.Do == "open" {
		k, err = s.open(x, m.Opening, now)
	} else {
		k, err = s.move(m, &v, now)
	}
	if err != nil {
		return v, err
	}
	g := k.Game
	if m.Do == "open" {
		g.Reopen(now)
	}
	switch {
	case g.Over(now):
		s.end(x, k, now)
	case m.Do != "look":
		s.tell(k, now, g.Stuck() || m.Do == "leave" || m.Do == "pause")
	}
	k.Played = now
	s.keep(x, k)
	s.writeIndex(x)
	v.show(k, x.Record, now)
	if m.Do == "open" {
		v.Next = s.Following(g.ID)
		v.Onward = s.onward(k.Source)
		v.IsLast = v.Onward == nil && k.Source.IsShipped()
	}
	if m.Do == "open" || g.Rules().FaceDown || v.Behind {
		s.introduce(&v, g)
	}
	return v, nil
}

// onward returns the level or the day that follows one, if it can be played.
func (s *Store) onward(source Source) *Source {
	date, err := daily.ParseDate(source.Date)
	switch {
	case err == nil:
		source.Date = (date + 1).String()
	case source.Level != 0:
		source.Level++
	default:
		return nil
	}
	if _, _, err := s.Shipped(source); err != nil {
		return nil
	}
	return &source
}

func (s *Store) move(m Move, v *View, now time.Time) (k *Kept, err error) {
	k = s.read(m.Serial)
	if k == nil {
		return nil, errGone
	}
	g := k.Game
	if m.WasCutOff || g.Clock.Running() && g.Clock.Since.Before(s.Opened) {
		g.Clock.Forget()
	}
	g.Touch(now)
	changes := slices.Contains([]string{"tap", "undo", "shuffle"}, m.Do)
	v.Behind = m.Turn != nil && *m.Turn != k.Turn
	if g.Over(now) || changes && v.Behind {
		return k, nil
	}
	if changes {
		k.Turn++
	}
	if m.Do != "leave" && m.Do != "pause" && !g.Paused {
		g.Resume(now) // the page is in view, whatever another tab has said
	}
	if m.Do == "undo" || m.Do == "shuffle" {
		s.tell(k, now, true) // record a losing move before this hides it
	}
	switch m.Do {
	case "tap":
		v.Event = new(g.Tap(m.Tile, now))
	case "undo":
		for i := 0; i < max(m.Count, 1) && g.Undo(); i++ {
			k.Undos++
		}
	case "shuffle":
		err = g.Shuffle()
		if errors.Is(err, gen.ErrCannotEmpty) && g.TrayRules.HasTray() {
			err = errors.New("a shuffle leaves the tray as it is, and none could save this game; undo first")
		} else if errors.Is(err, gen.ErrCannotEmpty) {
			err = fmt.Errorf("no shuffle can save this game: %w", err)
		}
		v.Unfair = g.Fair && g.Fairness().Fair != boards.Yes
	case "hint":
		k.Hints++
		v.Hint, err = g.Hint(HintBudget)
	case "step":
		k.Hints++
		v.Step, err = g.StepHint()
	case "pause":
		g.Pause(now)
	case "resume":
		g.Resume(now)
	case "leave":
		g.Clock.Pause(now)
	case "look":
	default:
		err = fmt.Errorf("there is no move %.20q", m.Do)
	}
	return k, err
}
