package campaign

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/gen/record"
)

// A Request asks for a folder to hold a campaign.
type Request struct {
	Dir string
	Recipe

	Pins       map[int]string // boards by level: ids, or paths from Home
	Swaps      [][2]int
	Rerolls    []int // levels that get another board and deal
	RebakeFrom int   // if set, shipped levels from this one on are laid out anew

	DryRun   bool // say which levels would be baked, and bake none
	Jobs     int
	Progress func(done, total int) // may be nil

	Retunes []int           // levels that are dealt again to the present ramp, on the same boards
	Keep    record.Side     // whose levels stay where two branches have shipped different ones
	Names   pack.Translator // if it is nil, levels keep those that they have
	Tidy    bool            // move boards that no level uses, and that are not ours to remove, into spare/

	// ReadPicture is needed for the recipe's Pictures. Package render has one.
	ReadPicture func(path string) (image.Image, error)

	// Home is the folder with the level list and the levels' boards. The recipe's paths are relative to it. The default
	// is Dir.
	Home string
	// RecordDir, if set, keeps each level in a file of its own, and Dir then gets only the pack.
	RecordDir  string
	ServedHash string // of the pack that an earlier run made in Dir from the record
	Force      bool   // with a record, replace a pack that has other levels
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

	Entries []record.Entry // the levels as they will be
	Unused  []string       // files of boards that no level uses

	IsRefitted bool // the campaign's fit is to new results

	staged    *record.Change
	committed []string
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
	change := record.NewChange(r.Dir)
	defer change.Unlock()
	if err := change.Lock(r.Dir); err != nil {
		return nil, err
	}
	plan, err := prepare(ctx, r, change)
	if err != nil {
		return nil, err
	}
	return plan, plan.Write()
}

// Prepare bakes what the folder lacks, and writes nothing.
func Prepare(ctx context.Context, r Request) (*Plan, error) {
	if err := r.Check(); err != nil {
		return nil, err
	}
	return prepare(ctx, r, record.NewChange(r.Dir))
}

func prepare(ctx context.Context, r Request, change *record.Change) (*Plan, error) {
	f, err := Open(r, change)
	if err != nil {
		return nil, err
	}
	return f.Stage(ctx, nil)
}

// Stale lists the files that Write would write or remove.
func (p *Plan) Stale() (paths []string) {
	for _, u := range cmp.Or(p.staged, &record.Change{}).Updates() {
		paths = append(paths, u.Path)
	}
	return slices.Concat(paths, p.committed)
}

// Write puts the plan on the disk, whole or not at all. It refuses if a file was changed since it was read.
func (p *Plan) Write() error {
	stale := p.Stale()
	if err := cmp.Or(p.staged, &record.Change{}).Commit(); err != nil {
		return err
	}
	p.committed = stale
	return nil
}

// A planner holds the state of one call of Stage.
type planner struct {
	Request
	*Plan
	*Folder
	sources *sources
	others  []*boards.Board // of other campaigns
	slots   []*slot
	settled int      // the number of shipped levels that keep their place on the ramp
	byHand  []int    // levels that are not laid out again because a designer set them
	spared  []string // names of the files that have been set aside
}

// A slot is one level in the making.
type slot struct {
	line
	number   int
	aim      Aim      // on the ramp
	tiles    int      // that its board should have
	was      *shipped // the shipped level that it keeps, which may have had another number
	isByHand bool
	isRedone bool // it keeps the board that it was shipped with, and is dealt again
	board    *boards.Board
	deal     *pack.Deal
	deck     *faces.Deck     // that a kept deal is from
	tried    []*boards.Board // boards that were tried for it and rejected
	icon     *icon           // that its board is to show
}

// Stage bakes what the campaign lacks, and stages every file that must change. New levels keep clear of the
// boards of others.
func (f *Folder) Stage(ctx context.Context, others []*boards.Board) (_ *Plan, err error) {
	if err := f.request.Check(); err != nil {
		return nil, err
	}
	p := &planner{Request: f.request, Plan: &Plan{staged: f.change}, Folder: f, others: others}
	p.sources, err = newSources(f)
	if err != nil {
		return nil, err
	}
	for _, path := range p.sources.broken {
		p.warn("%s is left out of the pool, as it is not valid TOML: %v", path, load.SyntaxFault(path))
	}
	if err := p.refit(); err != nil {
		return nil, err
	}
	if err := p.layOut(); err != nil {
		return nil, err
	}
	var faults []error
	for _, s := range p.slots {
		if err := p.resolve(s); err != nil {
			faults = append(faults, fmt.Errorf("level %d: %w", s.number, err))
		}
	}
	if err := cmp.Or(errors.Join(faults...), p.checkRepeats()); err != nil {
		return nil, err
	}
	if err := p.placeIcons(); err != nil {
		return nil, err
	}
	p.count()
	if p.DryRun && len(p.Added)+len(p.Changed) > 0 {
		return p.Plan, nil
	}
	if err := p.fill(ctx); err != nil {
		return nil, err
	}
	p.count()
	p.warnOfIdleRetunes()
	return p.Plan, p.stageFiles()
}

func (p *planner) warn(format string, args ...any) {
	p.Warnings = append(p.Warnings, fmt.Sprintf(format, args...))
}

func (p *planner) shippedAs(l line) *shipped {
	if i := slices.IndexFunc(p.levels, func(s shipped) bool { return s.gives(l) }); i >= 0 {
		return &p.levels[i]
	}
	return nil
}

// seedFor derives a level's seed from its previous one, so that a level that is made again gets a new deal. When the
// whole ramp is laid out anew, the previous seeds are ignored.
func (p *planner) seedFor(s *slot) random.Seed {
	before := ""
	if s.number <= p.settled {
		before = p.levels[s.number-1].Seed
	}
	const short = 1_000_000_000
	return random.Seed(random.Hash(fmt.Sprint("level ", s.number, " of ", p.Seed, " after ", before)) % short)
}

// resolve finds what a level's line stands for: a shipped level, a board to deal, or a place to fill.
func (p *planner) resolve(s *slot) (err error) {
	s.was = cmp.Or(s.was, p.shippedAs(s.line))
	if s.was != nil {
		s.isByHand = s.isByHand || s.was.ByHand && !s.isRedone
		return p.keep(s)
	}
	s.Seed = cmp.Or(s.Seed, p.seedFor(s).String())
	if s.Board == "" {
		return nil
	}
	s.board, err = p.sources.find(s.Board)
	return err
}

// count sorts the levels into new, changed and kept ones.
func (p *planner) count() {
	p.Added, p.Changed, p.Kept = nil, nil, 0
	for _, s := range p.slots {
		isRedealt := s.isRedone && (s.deal == nil || s.deal.Hash() != s.was.Deal)
		switch {
		case s.number > len(p.levels):
			p.Added = append(p.Added, s.number)
		case s.was == nil || isRedealt || !p.levels[s.number-1].gives(s.line):
			p.Changed = append(p.Changed, s.number)
		default:
			p.Kept++
		}
	}
}

// keep restores a shipped level: its deal from the pack, and its board from its file or else from the pack.
func (p *planner) keep(s *slot) error {
	var asShipped *boards.Board
	if single := s.was.single; single != nil {
		asShipped = boardOf(single)
		if !s.isRedone && (s.was.isProved || single.Verify() == nil) {
			s.deal = new(*single.Deals[0])
			s.deck = single.Deck(single.Boards[0].Deck)
		}
	}
	source, _ := p.sources.find(s.Board)
	own := p.sources.own(s.was.ID)
	for _, b := range slices.Compact([]*boards.Board{own, source}) {
		switch {
		case b == nil:
		case b.Err() == nil && b.Design() == s.was.Shape:
			s.board = b
		case b == own && p.wasMerged && p.sources.isOurs(b.ID): // the other branch's copy
		default:
			p.drift(s, b)
		}
	}
	s.board = cmp.Or(s.board, asShipped)
	if s.board == nil {
		return fmt.Errorf("its shape is neither in %s nor in its board's file any more; restore one of them, or "+
			"change its line in %s", PackName, ListName)
	}
	return nil
}

func (p *planner) drift(s *slot, b *boards.Board) {
	if b.Err() != nil {
		p.Drift = append(p.Drift, fmt.Sprintf("level %d stays as it has shipped, but its board %s can't be read: %v",
			s.number, b.Origin(), b.Err()))
		return
	}
	p.Drift = append(p.Drift, fmt.Sprintf("level %d is shipped with another shape than %s now has; restore that, or "+
		"change the level's seed in %s to ship the new one", s.number, b.Origin(), ListName))
}

// checkRepeats refuses a line that was copied over another. Two branches may each have given a level the same board
// of the pool; when their merge is settled, the later level gets another.
func (p *planner) checkRepeats() error {
	first := map[string]int{}
	var faults []error
	for _, s := range p.slots {
		if s.board == nil {
			continue
		}
		shape := s.board.Design()
		switch {
		case first[shape] == 0:
			first[shape] = s.number
		case p.Keep != "" && p.Pins[s.number] == "":
			p.warn("levels %d and %d had the same shape after the merge, so level %[2]d gets another board",
				first[shape], s.number)
			*s = slot{line: line{WinRate: s.WinRate}, number: s.number, aim: s.aim, tiles: s.tiles}
			s.Seed = p.seedFor(s).String()
		default:
			faults = append(faults, fmt.Errorf("levels %d and %d have the same shape, in %s and %s; give one of them "+
				"another board in %s, or with --reroll %[2]d", first[shape], s.number, p.slots[first[shape]-1].Board,
				s.Board, ListName))
		}
	}
	return errors.Join(faults...)
}
