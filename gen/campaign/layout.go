package campaign

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/record"
)

// layOut gives each level its line and its aim.
func (p *planner) layOut() error {
	p.settled = len(p.levels)
	if p.RebakeFrom > 0 {
		p.settled = min(p.settled, p.RebakeFrom-1)
	}
	var aims []Aim
	for _, level := range p.levels[:p.settled] {
		aims = append(aims, level.Aim)
	}
	ramp := p.ramp()
	for i, aim := range ramp.aims(aims) {
		s := &slot{number: i + 1, aim: aim}
		p.takeLine(s)
		s.aimAt(ramp)
		p.slots = append(p.slots, s)
	}
	p.warnOfRecipe()
	if err := p.applyEdits(); err != nil {
		return err
	}
	p.warnOfHandSet()
	return nil
}

func (p *planner) ramp() Recipe {
	ramp := p.Recipe
	if ramp.tileCounts() == nil {
		ramp.Tiles = p.sources.sizes()
	}
	return ramp
}

func (s *slot) aimAt(ramp Recipe) {
	aim := s.aim
	if ramp.isBreather(s.number) {
		aim = ramp.eased(aim)
	}
	s.tiles = aim.Tiles
	if s.WinRate == anyRate {
		s.WinRate = aim.WinRate
	}
}

func (p *planner) takeLine(s *slot) {
	listed, isListed := p.list.wanted[s.number]
	isRebaked := s.number > p.settled && s.number <= len(p.levels)
	s.line = line{WinRate: anyRate}
	switch {
	case isRebaked && p.isSetByHand(s.number):
		s.line = listed
		p.leaveAsSet(s)
	case isRebaked && listed.pin:
		s.Board, s.pin = listed.Board, true
	case isRebaked:
	case isListed:
		s.line = listed
		isAsWeWrite := s.number > len(p.levels) && listed.isWhole() && listed.WinRate == s.aim.WinRate
		s.isByHand = p.isEdited(s.number) && !isAsWeWrite
	case s.number <= len(p.levels):
		s.line = p.levels[s.number-1].line
	}
}

// leaveAsSet keeps a level that a designer has set by hand. It is dealt again only if its deck, its rules or its deal
// options have changed.
func (p *planner) leaveAsSet(s *slot) {
	s.isByHand = true
	p.byHand = append(p.byHand, s.number)
	was := p.shippedAs(s.line)
	if was == nil || was.single == nil {
		return
	}
	single := was.single
	deal := *single.Deals[0]
	deal.Difficulty = "easy" // the same placeholder on both sides, so that the aim is not compared
	options := p.optionsAt(s.number)
	options.Difficulty = "easy"
	b, _ := p.sources.find(s.Board)
	deck, err := p.sources.deckOf(cmp.Or(b, &boards.Board{}))
	dealtFrom := single.Deck(single.Boards[0].Deck)
	isSameDeck := err == nil && dealtFrom != nil && slices.EqualFunc(deck.Groups(), dealtFrom.Groups(), slices.Equal)
	s.isRedone = !isSameDeck || deal.Recipe() != pack.RecipeOf(options)
	if rules, err := cmp.Or(b, &boards.Board{}).Rules.With(options.Rules, options.Slots); err == nil {
		s.isRedone = s.isRedone || rules != deal.Rules
	}
}

func (l line) isWhole() bool { return l.Board != "" && l.Seed != "" && l.WinRate != anyRate }

// isEdited reports whether a level's line gives something that no shipped level has.
func (p *planner) isEdited(number int) bool {
	listed, isListed := p.list.wanted[number]
	was := line{WinRate: anyRate}
	if number <= len(p.levels) {
		was = p.levels[number-1].line
	}
	return isListed && p.shippedAs(listed) == nil && (listed.Board != "" && listed.Board != was.Board && !listed.pin ||
		listed.Seed != "" && listed.Seed != was.Seed || listed.WinRate != anyRate && listed.WinRate != was.WinRate)
}

// isSetByHand reports whether a shipped level's line is a designer's work. Earlier releases did not note that, so a
// win rate that the ramp never gave counts too.
func (p *planner) isSetByHand(number int) bool {
	listed, isListed := p.list.wanted[number]
	if !isListed || p.isEdited(number) {
		return isListed
	}
	if was := p.shippedAs(listed); was != nil && was.ByHand {
		return true
	}
	isAimOf := func(s shipped, rate int) bool { return rate == s.Aim.WinRate || rate == easedRate(s.Aim.WinRate) }
	isSwapped := func(other shipped) bool { return isAimOf(other, listed.WinRate) && !isAimOf(other, other.WinRate) }
	was := p.levels[number-1]
	return listed.WinRate == was.WinRate && !isAimOf(was, was.WinRate) && !slices.ContainsFunc(p.levels, isSwapped)
}

func (p *planner) warnOfHandSet() {
	var entries []record.Entry
	for _, number := range slices.Compact(slices.Sorted(slices.Values(p.byHand))) {
		entries = append(entries, record.Entry{Level: number})
	}
	if entries != nil {
		p.warn("what was set by hand stays: %s; to let a level follow the ramp, delete its line in %s and run this "+
			"again",
			record.Runs(entries), ListName)
	}
}

func (p *planner) warnOfRecipe() {
	if p.RebakeFrom > len(p.levels) && p.settled > 0 {
		p.warn("--rebake-from has no effect: the last shipped level is %d", len(p.levels))
	}
	if p.settled == 0 {
		return
	}
	if p.settled > p.Levels {
		p.warn("%d levels are shipped, and stay; to drop those past %d, give --rebake-from %d",
			p.settled, p.Levels, p.Levels+1)
	}
	end := p.slots[len(p.slots)-1].aim
	if p.settled < p.Levels && p.slots[p.settled-1].aim == end && p.slots[0].aim != end {
		p.warn("level %d is at the end of the ramp, so the new levels stay as hard as that; to make them harder, "+
			"add a point to the ramp, as in win_rate = { 1 = %d, %[1]d = %[3]d, %d = %d }, and give --retune %d:%[4]d",
			p.settled, p.slots[0].aim.WinRate, end.WinRate, p.Levels, end.WinRate*3/4, p.settled+1)
	}
	if p.RebakeFrom == 0 && p.Retunes == nil && p.settled >= p.Levels && p.lastMaking != p.making() {
		p.warn("the ramp or another setting of the campaign has changed, and shipped levels stay as they are " +
			"unless you give --retune or --rebake-from")
	}
	for number := range p.list.lines {
		if number > max(len(p.slots), len(p.levels)) {
			p.warn("%s has lines past level %d, which wait until the campaign is that long", ListName, len(p.slots))
			return
		}
	}
}

// applyEdits does to the lines what a designer could do in the list.
func (p *planner) applyEdits() error {
	numbers := slices.Concat(p.Rerolls, p.Retunes, slices.Sorted(maps.Keys(p.Pins)))
	for _, swap := range p.Swaps {
		numbers = append(numbers, swap[:]...)
	}
	for _, number := range numbers {
		if number < 1 || number > len(p.slots) {
			return fmt.Errorf("there is no level %d; the campaign has %s", number, spell.Count(len(p.slots), "level"))
		}
	}
	isByHand := map[int]bool{}
	for _, number := range p.Retunes {
		isByHand[number] = number <= p.settled && p.isSetByHand(number)
	}
	for _, swap := range p.Swaps {
		a, b := p.slots[swap[0]-1], p.slots[swap[1]-1]
		a.line, b.line = b.line, a.line
		a.isByHand, b.isByHand = b.isByHand, a.isByHand
		isByHand[a.number], isByHand[b.number] = isByHand[b.number], isByHand[a.number]
	}
	for _, number := range p.Rerolls {
		s := p.slots[number-1]
		s.Seed = ""
		if !s.pin {
			s.Board = ""
		}
	}
	for number, name := range p.Pins {
		s := p.slots[number-1]
		b, _ := p.sources.find(name) // resolve says what is wrong
		if was := p.shippedAs(s.line); was == nil || b == nil || was.Shape != b.Design() || s.Board != name {
			s.Seed = ""
		}
		s.Board, s.pin = name, true
	}
	p.retune(isByHand)
	return nil
}
