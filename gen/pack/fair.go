package pack

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/validate/prove"
	"github.com/mahsmith/mahsmith/validate/replay"
)

// fairness is the keys of a fair deal, left undecoded because in another game's pack they may hold anything.
type fairness struct {
	Fair, Depth, Steps, Counts json.RawMessage
	DepthChosen                json.RawMessage `json:"depth_chosen"`
}

func (f fairness) readInto(d *Deal) error {
	for _, field := range []struct {
		raw  json.RawMessage
		into any
		rule string
	}{
		{f.Fair, &d.Fair, `"fair" is true or false`},
		{f.Depth, &d.Depth, `"depth" is a whole number`},
		{f.DepthChosen, &d.DepthChosen, `"depth_chosen" is true or false`},
		{f.Steps, &d.Steps, `"steps" is a list of numbers of moves`},
		{f.Counts, (*eitherCounts)(&d.Counts), `"counts" gives faces their numbers of tiles`},
	} {
		if field.raw != nil && json.Unmarshal(field.raw, field.into) != nil && (d.Fair || field.into == &d.Fair) {
			return errors.New(field.rule)
		}
	}
	return nil
}

// checkFairness checks the recorded steps, and then finds steps of its own, since the depth claims to be the least.
func (c *Contents) checkFairness(d *Deal, checker *replay.Checker, groups []int, hasGoals bool) error {
	if d.Rules.HasTray() {
		return errors.New(`it says "fair", and a deal with a tray can't be`)
	}
	if d.Solution != nil {
		depth, err := checker.CheckSteps(d.Solution, d.Steps, groups)
		if err != nil {
			return fmt.Errorf(`it says "fair", but %w`, err)
		}
		if depth > d.Depth || depth < d.Depth && !hasGoals {
			return fmt.Errorf("it says depth %d, and its steps have depth %d", d.Depth, depth)
		}
	}
	found := replay.Fairness{Fair: boards.Yes, Depth: d.Depth}
	if d.Solution == nil || hasGoals || !checker.NeedsDepth(d.Depth, d.Solution, d.Steps, groups) {
		found = checker.Fairness(groups)
	}
	switch {
	case found.Fair == boards.Undecided:
		return prove.ErrUndecided
	case found.Fair == boards.No:
		return fmt.Errorf(`it says "fair", and needs a guess with %s left`, spell.Count(found.Left, "tile"))
	case found.Depth != d.Depth:
		return fmt.Errorf("it says depth %d, and has depth %d", d.Depth, found.Depth)
	case !maps.Equal(d.Counts, unusualCounts(d.Faces, c.Match)):
		return errors.New(`its "counts" are not those of the kinds that have more or fewer than four tiles`)
	}
	return nil
}
