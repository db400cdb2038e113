package campaign

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/random"
)

// A Request asks for a folder to hold a campaign.
type Request struct {
	Dir string
	Recipe

	Pins       map[int]string // boards by level: ids, or paths from Dir
	Swaps      [][2]int
	Rerolls    []int // levels that get another board and deal
	RebakeFrom int   // if set, shipped levels from this one on are laid out anew

	DryRun   bool // say which levels would be baked, and bake none
	Jobs     int
	Progress func(done, total int) // may be nil
}

// A Plan is a campaign that is baked and not yet written.
type Plan struct {
	// Campaign is nil after a dry run that left levels to bake.
	Campaign *Campaign

	Added, Changed []int // levels that are new, and shipped ones that are replaced
	Kept           int
	// Drift names the shipped levels that stay as they are, though their boards have changed.
	Drift    []string
	Warnings []string

	dir     string
	updates []update
}

// Bake is Prepare and Write, after waiting for any other run on the folder. Cut short at any moment, it leaves a
// folder that the next run completes.
func Bake(ctx context.Context, r Request) (*Plan, error) {
	if r.DryRun {
		return Prepare(ctx, r)
	}
	if err := r.Check(); err != nil {
		return nil, err
	}
	unlock, err := files.Lock(r.Dir)
	if err != nil {
		return nil, err
	}
	defer unlock()
	plan, err := Prepare(ctx, r)
	if err != nil {
		return nil, err
	}
	return plan, plan.Write()
}

// A planner is one Prepare under way.
type planner struct {
	Request
	*Plan
	shelf   *shelf
	lock    *lock
	list    *list
	old     *pack.Pack // nil if it is lost
	slots   []*slot
	settled int // levels whose place on the ramp is shipped
}

// A slot is one level in the making.
type slot struct {
	line
	number int
	aim    Aim     // on the ramp
	tiles  int     // that its board should have
	was    *record // the shipped level that it is, wherever that stood
	board  *boards.Board
	deal   *pack.Deal
	deck   *faces.Deck     // that a kept deal is from
	tried  []*boards.Board // boards that it has turned down
}

// Prepare bakes what the folder lacks, and writes nothing.
func Prepare(ctx context.Context, r Request) (*Plan, error) {
	if err := r.Check(); err != nil {
		return nil, err
	}
	p := &planner{Request: r, Plan: &Plan{dir: r.Dir}}
	if err := p.open(); err != nil {
		return nil, err
	}
	if err := p.layOut(); err != nil {
		return nil, err
	}
	var faults []error
	for _, s := range p.slots {
		if err := p.settle(s); err != nil {
			faults = append(faults, fmt.Errorf("level %d: %w", s.number, err))
		}
	}
	if err := cmp.Or(errors.Join(faults...), p.checkRepeats()); err != nil {
		return nil, err
	}
	if r.DryRun && len(p.Added)+len(p.Changed) > 0 {
		return p.Plan, nil
	}
	if err := p.fill(ctx); err != nil {
		return nil, err
	}
	return p.Plan, p.encode()
}

func (p *planner) open() (err error) {
	p.lock, err = readLock(p.Dir)
	if errors.Is(err, ErrNoCampaign) {
		if files.Exists(filepath.Join(p.Dir, PackName)) {
			return fmt.Errorf("%s is there without %s, which records what is shipped; restore that, or bake into "+
				"another folder", PackName, LockName)
		}
		p.lock, err = &lock{}, nil
	}
	if err != nil {
		return err
	}
	p.old, _ = readPack(p.Dir) // what it has lost is dealt again, and held to the lock
	p.list, err = readList(p.Dir)
	if err != nil {
		return err
	}
	p.shelf, err = newShelf(p.Dir, p.Recipe)
	for _, path := range p.shelf.broken {
		p.warn("%s is no TOML, and is not in the pool", path)
	}
	return err
}

// layOut gives each level its line and its aim.
func (p *planner) layOut() error {
	shipped := p.lock.Levels
	p.settled = len(shipped)
	if p.RebakeFrom > 0 {
		p.settled = min(p.settled, p.RebakeFrom-1)
	}
	var aims []Aim
	for _, r := range shipped[:p.settled] {
		aims = append(aims, r.Aim)
	}
	ramp := p.Recipe
	ramp.Tiles = cmp.Or(ramp.Tiles, p.shelf.sizes())
	for i, aim := range ramp.aims(aims) {
		s := &slot{number: i + 1, aim: aim, line: line{WinRate: anyRate}}
		listed, isListed := p.list.lines[s.number]
		switch isRebaked := i >= p.settled && i < len(shipped); {
		case isRebaked && listed.pin:
			s.Board, s.pin = listed.Board, true
		case isRebaked:
		case isListed:
			s.line = listed
		case i < len(shipped):
			s.line = shipped[i].line
		}
		if ramp.isBreather(s.number) {
			aim = ramp.eased(aim)
		}
		s.tiles = aim.Tiles
		if s.WinRate == anyRate {
			s.WinRate = aim.WinRate
		}
		p.slots = append(p.slots, s)
	}
	p.warnOfRecipe()
	return p.applyEdits()
}

func (p *planner) warnOfRecipe() {
	if p.RebakeFrom > len(p.lock.Levels) && p.settled > 0 {
		p.warn("--rebake-from has no effect: the last shipped level is %d", len(p.lock.Levels))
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
		p.warn("level %d is at the end of the ramp, so the new levels stay there; give the ramp a further end, or "+
			"lay it anew with --rebake-from 1", p.settled)
	}
	if p.RebakeFrom == 0 && p.settled >= p.Levels && p.lock.Recipe.making() != p.making() {
		p.warn("the recipe has changed, and shipped levels stay as they are unless you give --rebake-from")
	}
	for number := range p.list.lines {
		if number > max(len(p.slots), len(p.lock.Levels)) {
			p.warn("%s has lines past level %d, which wait until the campaign is that long", ListName, len(p.slots))
			return
		}
	}
}

// making is equal for recipes that make the same levels from the same boards.
func (r Recipe) making() string {
	return fmt.Sprint(r.Tiles, r.WinRate, r.Breathers, r.Frame, r.Seed, r.Deck, r.DefaultDeck,
		pack.RecipeOf(r.options(nil)), r.Player)
}

func (p *planner) warn(format string, args ...any) {
	p.Warnings = append(p.Warnings, fmt.Sprintf(format, args...))
}

// applyEdits does to the lines what a designer could do in the list.
func (p *planner) applyEdits() error {
	numbers := slices.Concat(p.Rerolls, slices.Sorted(maps.Keys(p.Pins)))
	for _, swap := range p.Swaps {
		numbers = append(numbers, swap[:]...)
	}
	for _, number := range numbers {
		if number < 1 || number > len(p.slots) {
			return fmt.Errorf("there is no level %d; the campaign has %s", number, spell.Count(len(p.slots), "level"))
		}
	}
	for _, swap := range p.Swaps {
		a, b := p.slots[swap[0]-1], p.slots[swap[1]-1]
		a.line, b.line = b.line, a.line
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
		b, _ := p.shelf.find(name) // settle says what is wrong
		if was := p.recordOf(s.line); was == nil || b == nil || was.Shape != boards.Shape(b.Tiles) || s.Board != name {
			s.Seed = ""
		}
		s.Board, s.pin = name, true
	}
	return nil
}

func (p *planner) recordOf(l line) *record {
	if i := slices.IndexFunc(p.lock.Levels, func(r record) bool { return r.gives(l) }); i >= 0 {
		return &p.lock.Levels[i]
	}
	return nil
}

// seedFor gives a level that is made again another seed than it had, unless the whole ramp is laid anew.
func (p *planner) seedFor(s *slot) random.Seed {
	before := ""
	if s.number <= p.settled {
		before = p.lock.Levels[s.number-1].Seed
	}
	const short = 1_000_000_000
	return random.Seed(random.Hash(fmt.Sprint("level ", s.number, " of ", p.Seed, " after ", before)) % short)
}

// settle finds what a level's line stands for: a shipped level, a board to deal, or a place to fill.
func (p *planner) settle(s *slot) (err error) {
	s.was = p.recordOf(s.line)
	switch {
	case s.number > len(p.lock.Levels):
		p.Added = append(p.Added, s.number)
	case s.was == nil || !p.lock.Levels[s.number-1].gives(s.line):
		p.Changed = append(p.Changed, s.number)
	default:
		p.Kept++
	}
	if s.was != nil {
		return p.keep(s)
	}
	s.Seed = cmp.Or(s.Seed, p.seedFor(s).String())
	if s.Board == "" {
		return nil
	}
	s.board, err = p.shelf.find(s.Board)
	return err
}

// keep takes a shipped level's shape and deal from wherever they still are.
func (p *planner) keep(s *slot) error {
	var shipped *boards.Board
	if p.old != nil {
		isIt := func(d *pack.Deal) bool { return d.Seed == s.Seed && s.was.is(p.old, d) }
		if i := slices.IndexFunc(p.old.Deals, isIt); i >= 0 {
			s.deal = new(*p.old.Deals[i])
			shipped = boardOf(p.old.Board(s.deal.Board))
			s.deck = p.old.Deck(p.old.Board(s.deal.Board).Deck)
		}
	}
	source, _ := p.shelf.find(s.Board)
	own := p.shelf.own(s.was.ID)
	for _, b := range slices.Compact([]*boards.Board{own, source}) {
		switch {
		case b == nil:
		case b.Err() == nil && boards.Shape(b.Tiles) == s.was.Shape:
			s.board = b
		default:
			p.drift(s, b)
		}
	}
	s.board = cmp.Or(s.board, shipped)
	if s.board == nil {
		return fmt.Errorf("its shape is neither in %s nor in its board's file any more; restore one of them, or "+
			"change its line in %s", PackName, ListName)
	}
	return nil
}

func (p *planner) drift(s *slot, b *boards.Board) {
	p.Drift = append(p.Drift, fmt.Sprintf("level %d is shipped with another shape than %s now has; restore that, or "+
		"change the level's seed in %s to ship the new one", s.number, b.Origin(), ListName))
}

// checkRepeats refuses a line that was copied over another.
func (p *planner) checkRepeats() error {
	first := map[string]int{}
	var faults []error
	for _, s := range p.slots {
		if s.board == nil {
			continue
		}
		shape := boards.Shape(s.board.Tiles)
		if first[shape] > 0 {
			faults = append(faults, fmt.Errorf("levels %d and %d have the same shape, in %s and %s; give one of them "+
				"another board in %s", first[shape], s.number, p.slots[first[shape]-1].Board, s.Board, ListName))
		}
		first[shape] = s.number
	}
	return errors.Join(faults...)
}
