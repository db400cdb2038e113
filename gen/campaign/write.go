package campaign

import (
	"bytes"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/record"
)

// stageFiles stages the sources, then the record, then the pack. In that order, each can be rebuilt from the earlier
// ones if the commit is interrupted.
func (p *planner) stageFiles() error {
	next := &lock{Format: Format, Version: p.version(), Recipe: p.Recipe, Boards: map[string]string{}, Fit: p.fit}
	whole := &pack.Pack{Header: pack.NewHeader()}
	whole.Flat = p.Flat
	var lines []line
	for _, path := range slices.Sorted(maps.Keys(p.moved)) {
		p.change.Keep(path, p.moved[path])
	}
	p.giveIDs()
	for _, s := range p.slots {
		level, err := p.enter(whole, s)
		if err == nil {
			err = p.stageBoard(s, next.Boards)
		}
		if err != nil {
			return fmt.Errorf("level %d: %w", s.number, err)
		}
		lines = append(lines, s.line)
		next.Levels = append(next.Levels, level)
		p.Plan.Entries = append(p.Plan.Entries, level.entry(s.number))
	}
	data := whole.JSON()
	if err := p.replay(data); err != nil {
		return err
	}
	dropped := p.droppedLines()
	p.change.KeepText(p.listPath(), p.list.with(lines, dropped, p.spacing()))
	if p.RecordDir == "" {
		p.change.KeepText(filepath.Join(p.Dir, LockName), next.encode())
		p.change.KeepText(filepath.Join(p.Dir, PackName), data)
	} else {
		p.stageRecord(next)
		p.change.Write(filepath.Join(p.Dir, PackName), data)
	}
	if err := p.stageUnused(dropped); err != nil {
		return err
	}
	for _, path := range p.adopted {
		p.change.Remove(path)
	}
	p.Plan.Campaign = campaignOf(whole, next)
	p.warnOfMisses()
	return nil
}

// droppedLines are those of shipped levels past the campaign's new end, unless a designer wrote them.
func (p *planner) droppedLines() (numbers []int) {
	for number := len(p.slots) + 1; number <= len(p.levels); number++ {
		if !p.isSetByHand(number) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// replay verifies the whole pack. It skips that if the disk has the same bytes, since each kept level has already been
// replayed by itself.
func (p *planner) replay(data []byte) (fault error) {
	if p.change.HashOf(filepath.Join(p.Dir, PackName)) == record.Hash(data) {
		return nil
	}
	report := func(err error) { fault = fmt.Errorf("%s would not verify: %w", PackName, err) }
	if _, err := (pack.Check{Jobs: p.Jobs}).File(bytes.NewReader(data), "", report); err != nil {
		return err
	}
	return fault
}

// giveIDs lets a shipped level keep its id, under which players' progress is saved. A new one gets its board's, unless
// another level or a file that is not ours has that.
func (p *planner) giveIDs() {
	taken := map[string]bool{}
	for _, s := range p.slots {
		if s.was != nil {
			taken[strings.ToLower(s.was.ID)] = true
		}
	}
	mayWrite := func(b *boards.Board) bool {
		return p.sources.isOurs(b.ID) || p.sources.own(b.ID).Design() == b.Design()
	}
	for _, s := range p.slots {
		s.board = new(*s.board)
		if s.was != nil {
			s.board.ID = s.was.ID
			continue
		}
		isPooled := slices.ContainsFunc(p.sources.pool, func(b *boards.Board) bool { return b.ID == s.board.ID })
		given := s.board.ID
		for n := 2; taken[strings.ToLower(s.board.ID)] || !mayWrite(s.board); n++ {
			s.board.ID = fmt.Sprintf("%s-%d", given, n)
		}
		taken[strings.ToLower(s.board.ID)] = true
		if s.Board == "" && isPooled {
			s.Board = given
		} else if s.Board == "" {
			s.Board = s.board.ID
		}
	}
}

// enter adds a level to the pack, and returns it as it ships.
func (p *planner) enter(whole *pack.Pack, s *slot) (level shipped, err error) {
	deck, err := p.deckOfDeal(s)
	if err != nil {
		return level, err
	}
	if s.was != nil && !s.deal.HasSolution() && !p.NoSolutions {
		p.recoverSolution(s)
	}
	entry, err := whole.Enter(s.board, deck, pack.Extras{Blockers: p.Blockers, Meta: true})
	if err != nil {
		return level, err
	}
	s.deal.Board = entry.ID
	s.deal.Level = s.number
	level = shipped{
		line:   s.line,
		ID:     s.board.ID,
		Shape:  entry.Design(),
		Deal:   s.deal.Hash(),
		Aim:    s.aim,
		ByHand: s.isByHand,
		single: whole.Single(new(*s.deal)),
	}
	level.single.Flat = false
	if p.Names != nil {
		entry.Names = p.Names(entry.ID, s.number)
	} else if s.was != nil && s.was.single != nil {
		entry.Names = s.was.single.Boards[0].Names
	}
	if p.NoSolutions {
		s.deal.DropSolution()
	}
	whole.Deals = append(whole.Deals, s.deal)
	return level, nil
}

// recoverSolution deals a shipped level again to get its solution back. If that gives another deal, because the options
// have changed, the level stays without a solution.
func (p *planner) recoverSolution(s *slot) {
	if deal, err := p.dealNear(s.board, s); err == nil && deal.Hash() == s.was.Deal {
		s.deal = deal
	}
}

func (p *planner) deckOfDeal(s *slot) (*faces.Deck, error) {
	if s.deck != nil {
		return s.deck, nil
	}
	return p.sources.deckOf(s.board)
}

func (p *planner) warnOfMisses() {
	const tolerated = 12
	var outOfReach []record.Entry
	for i, level := range p.Plan.Campaign.Levels {
		off := level.Measured() - level.WinRate
		switch {
		case p.slots[i].was != nil && !p.slots[i].isRedone:
		case p.withinReach(level.WinRate) != level.WinRate && max(off, -off) > bandPoints:
			outOfReach = append(outOfReach, record.Entry{Level: level.Number})
		case max(off, -off) > tolerated:
			p.warn("level %d is won %d%% of the time, which is as near to %d%% as %s gets",
				level.Number, level.Measured(), level.WinRate, level.Board.ID)
		}
	}
	if outOfReach != nil {
		p.warn("going by their results, your players' win rate can be set only from %d to %d%%, so the aim is out of "+
			"reach for %s", p.withinReach(0), p.withinReach(100), record.Runs(outOfReach))
	}
}
