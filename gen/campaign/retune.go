package campaign

import (
	"slices"

	"github.com/mahsmith/mahsmith/gen/record"
)

// retune gives the levels in Retunes the win rates that the current ramp would give them in a new campaign.
func (p *planner) retune(isByHand map[int]bool) {
	ramp := p.ramp()
	ramp.Levels = len(p.slots)
	aims := ramp.aims(nil)
	for _, number := range slices.Compact(slices.Sorted(slices.Values(p.Retunes))) {
		s := p.slots[number-1]
		if number > p.settled {
			continue
		}
		s.aim.WinRate = aims[number-1].WinRate
		if isByHand[number] {
			p.leaveAsSet(s)
			continue
		}
		s.was = p.shippedAs(s.line)
		s.isRedone = s.was != nil
		s.WinRate = anyRate
		s.aimAt(ramp)
	}
	p.warnOfSteps(aims)
}

// warnOfSteps names the neighbours of retuned levels that are far from the present ramp, since players will feel a
// step there.
func (p *planner) warnOfSteps(aims []Aim) {
	isRetuned := func(number int) bool { return slices.Contains(p.Retunes, number) }
	for i, s := range p.slots[:p.settled] {
		isBeside := !isRetuned(s.number) && (isRetuned(s.number-1) || isRetuned(s.number+1))
		off := aims[i].WinRate - s.aim.WinRate
		if isBeside && max(off, -off) > bandPoints && !p.isSetByHand(s.number) {
			p.warn("level %d is not retuned, and still aims at %d%% where the ramp now has %d%%, so there is a "+
				"step beside it; retune more levels, or give the ramp a point there",
				s.number, s.aim.WinRate, aims[i].WinRate)
		}
	}
}

// warnOfIdleRetunes says why a retuned level has kept its deal.
func (p *planner) warnOfIdleRetunes() {
	var idle []record.Entry
	for _, s := range p.slots[:p.settled] {
		if slices.Contains(p.Retunes, s.number) && !s.isByHand && !slices.Contains(p.Changed, s.number) {
			idle = append(idle, record.Entry{Level: s.number})
		}
	}
	if idle != nil {
		p.warn("retuning gives the same deal as before for %s; to give a level another deal, change its seed in %s",
			record.Runs(idle), ListName)
	}
}
