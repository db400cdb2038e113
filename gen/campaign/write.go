package campaign

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/gen/pack"
)

// An update is a file to put in place, or without data to remove.
type update struct {
	path string
	data []byte
}

// Stale lists the files that Write would write or remove.
func (p *Plan) Stale() (paths []string) {
	for _, u := range p.updates {
		paths = append(paths, u.path)
	}
	return paths
}

// Write puts the plan on the disk. The list goes before the lock, and the lock before the pack: whichever is
// behind after a kill, the next run brings it up to the same levels.
func (p *Plan) Write() error {
	for _, u := range p.updates {
		if u.data == nil {
			_ = os.Remove(u.path) // a board that is left does no harm
			continue
		}
		isRecord := filepath.Dir(u.path) == filepath.Clean(p.dir)
		if _, err := (files.Write{Durable: isRecord}).Bytes(u.path, u.data); err != nil {
			return err
		}
	}
	return nil
}

// holds reports whether a file has a text, whichever line ends git gave it.
func holds(path string, data []byte) bool {
	there, _ := os.ReadFile(path) // one that can't be read is replaced
	found, _ := files.Decode(there)
	wanted, _ := files.Decode(data)
	return found == wanted
}

func (p *planner) put(path string, data []byte) {
	if !holds(path, data) {
		p.updates = append(p.updates, update{path, data})
	}
}

func (p *planner) encode() error {
	next := &lock{Format: Format, Version: Version, Recipe: p.Recipe, Boards: map[string]string{}}
	whole := &pack.Pack{Header: pack.NewHeader()}
	whole.Flat = p.Flat
	var lines []line
	p.giveIDs()
	for _, s := range p.slots {
		if err := p.enter(whole, s); err != nil {
			return fmt.Errorf("level %d: %w", s.number, err)
		}
		if err := p.writeBoard(s, next.Boards); err != nil {
			return fmt.Errorf("level %d: %w", s.number, err)
		}
		lines = append(lines, s.line)
		next.Levels = append(
			next.Levels,
			record{s.line, s.board.ID, boards.Shape(s.board.Tiles), hashOfDeal(s.deal), s.aim},
		)
	}
	p.put(filepath.Join(p.Dir, ListName), p.list.with(lines, len(p.lock.Levels)))
	p.put(filepath.Join(p.Dir, LockName), next.encode())
	data := whole.JSON()
	if p.old == nil || !holds(filepath.Join(p.Dir, PackName), data) {
		if err := p.replay(data); err != nil {
			return err
		}
		p.updates = append(p.updates, update{filepath.Join(p.Dir, PackName), data})
	}
	for _, id := range slices.Sorted(maps.Keys(p.lock.Boards)) {
		if next.Boards[id] == "" && p.isAsWritten(id) {
			p.updates = append(p.updates, update{path: p.shelf.pathOf(id)})
		}
	}
	p.Campaign = next.campaign(whole)
	p.warnOfMisses()
	return nil
}

// replay checks the kept levels too, since they come from a file.
func (p *planner) replay(data []byte) (fault error) {
	report := func(err error) {
		fault = fmt.Errorf("%s was altered; restore it, or remove it to have it dealt again: %w", PackName, err)
	}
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
	for _, s := range p.slots {
		s.board = new(*s.board)
		if s.was != nil {
			s.board.ID = s.was.ID
			continue
		}
		isPooled := slices.ContainsFunc(p.shelf.pool, func(b *boards.Board) bool { return b.ID == s.board.ID })
		given := s.board.ID
		for n := 2; taken[strings.ToLower(s.board.ID)] || !p.mayWrite(s.board); n++ {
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

func (p *planner) isAsWritten(id string) bool {
	own := p.shelf.own(id)
	return own != nil && hashOf(own.Source.Text) == p.lock.Boards[id]
}

func (p *planner) mayWrite(b *boards.Board) bool {
	own := p.shelf.own(b.ID)
	return own == nil || p.isAsWritten(b.ID) || slices.Equal(own.Tiles, b.Tiles)
}

func (p *planner) enter(whole *pack.Pack, s *slot) error {
	deck, err := p.deckOfDeal(s)
	if err != nil {
		return err
	}
	if s.was != nil && s.deal.Solution == nil && !p.NoSolutions {
		p.recoverSolution(s)
	}
	entry, err := whole.Enter(s.board, deck, pack.Extras{Blockers: p.Blockers, Meta: true})
	if err != nil {
		return err
	}
	s.deal.Board = entry.ID
	s.deal.Level = s.number
	if p.NoSolutions {
		s.deal.Solution = nil
	}
	whole.Deals = append(whole.Deals, s.deal)
	return nil
}

// recoverSolution deals a level again. If the options have changed since it was shipped, it goes without.
func (p *planner) recoverSolution(s *slot) {
	if deal, err := p.dealNear(s.board, s); err == nil && hashOfDeal(deal) == s.was.Deal {
		s.deal = deal
	}
}

func (p *planner) deckOfDeal(s *slot) (*faces.Deck, error) {
	if s.deck != nil {
		return s.deck, nil
	}
	return p.shelf.deckOf(s.board)
}

// writeBoard keeps the folder's copy of a level's board, and leaves alone one that a designer has edited.
func (p *planner) writeBoard(s *slot, hashes map[string]string) error {
	id := s.board.ID
	path := p.shelf.pathOf(id)
	if p.shelf.own(id) != nil && (s.board.Source.File == path || !p.isAsWritten(id)) {
		if hash := p.lock.Boards[id]; hash != "" {
			hashes[id] = hash
			return nil
		}
	}
	copied := *s.board
	if faces.BuiltIn(copied.Deck) == nil { // the path would not hold from there
		copied.Deck = ""
	}
	data, err := boardfile.Marshal(&copied)
	if own := p.shelf.own(id); own == nil || p.isAsWritten(id) || own.Source.Text == string(data) {
		hashes[id] = hashOf(string(data))
		if own == nil || own.Source.Text != string(data) {
			p.put(path, data)
		}
	}
	return err
}

func (p *planner) warnOfMisses() {
	const tolerated = 12
	for i, level := range p.Campaign.Levels {
		if off := level.Measured() - level.WinRate; p.slots[i].was == nil && max(off, -off) > tolerated {
			p.warn("level %d is won %d%% of the time, which is as near to %d%% as %s gets",
				level.Number, level.Measured(), level.WinRate, level.Board.ID)
		}
	}
}
