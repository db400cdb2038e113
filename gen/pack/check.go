package pack

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"weak"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/validate/prove"
	"github.com/mahsmith/mahsmith/validate/replay"
	"github.com/mahsmith/mahsmith/validate/solve"
)

// Contents is a header that has been read, ready to judge its deals from any goroutine.
type Contents struct {
	*Header
	Matcher  faces.Matcher
	judges   map[string]*judge
	strayKey string // an unknown key that seems to hold deals
	choice   RuleChoice
}

type judge struct {
	*Board
	deck  *faces.Deck
	tools func() *tools
	fault func() error
}

// The tools of a board take many times the memory of its tiles.
type tools struct {
	checker func() *replay.Checker
	solver  func() (*solve.Solver, error)
	makers  sync.Map // by options, for Redeal
	solvers sync.Map // by rules, with the board's own marks
}

// fewBoards is the number up to which a pack's boards keep their tools.
const fewBoards = 200

// toolsFor returns a function that makes a board's tools on first use. Unless kept is set it holds them weakly, so that
// the garbage collector can free them.
func toolsFor(tiles []boards.Tile, kept bool) func() *tools {
	newTools := func() *tools {
		return &tools{
			checker: sync.OnceValue(func() *replay.Checker { return replay.New(tiles) }),
			solver:  sync.OnceValues(func() (*solve.Solver, error) { return solve.New(tiles) }),
		}
	}
	if kept {
		return sync.OnceValue(newTools)
	}
	var lock sync.Mutex
	var last weak.Pointer[tools]
	return func() *tools {
		lock.Lock()
		defer lock.Unlock()
		t := last.Value()
		if t == nil {
			t = newTools()
			last = weak.Make(t)
		}
		return t
	}
}

func newContents(h *Header, matcher faces.Matcher) (*Contents, error) {
	c := &Contents{Header: h, Matcher: matcher, judges: map[string]*judge{}}
	for i, b := range h.Boards {
		if b == nil || b.ID == "" || b.Tiles == nil {
			return nil, fmt.Errorf(`board %d needs an "id" and "tiles"`, i+1)
		}
		if c.judges[b.ID] != nil {
			return nil, fmt.Errorf("two boards have the id %q", b.ID)
		}
		j := &judge{Board: b, tools: toolsFor(b.Tiles, len(h.Boards) <= fewBoards)}
		if h.Format == Format {
			j.deck = h.Deck(b.Deck)
		}
		j.fault = sync.OnceValue(func() error {
			return cmp.Or(j.findFault(h.Format == Format), checkMatching(j.deck, matcher))
		})
		c.judges[b.ID] = j
	}
	return c, nil
}

func (j *judge) findFault(ours bool) error {
	if err := cmp.Or(boards.CheckLimits(j.Tiles), j.Marks.Check(len(j.Tiles))); err != nil {
		return err
	}
	at := make(map[boards.Tile]int, 4*len(j.Tiles))
	for i, t := range j.Tiles {
		for _, quarter := range [...]boards.Tile{t, t.Moved(1, 0), t.Moved(0, 1), t.Moved(1, 1)} {
			if other, taken := at[quarter]; taken {
				return fmt.Errorf("tiles %d and %d overlap", other, i)
			}
			at[quarter] = i
		}
	}
	sameSet := func(a, b []int) bool {
		return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
	}
	same := func(a, b replay.Blockers) bool {
		return sameSet(a.Over, b.Over) && sameSet(a.Left, b.Left) && sameSet(a.Right, b.Right)
	}
	switch shape := boards.Shape(j.Tiles); {
	case len(j.Tiles) == 0:
		return errors.New("it has no tiles")
	case ours && j.Shape != "" && j.Shape != shape:
		return fmt.Errorf("its tiles hash to the shape %s, not %.40q", shape, j.Shape)
	case ours && j.Deck != "" && j.deck == nil:
		return fmt.Errorf("the pack has no deck %q", j.Deck)
	case ours && j.SourceOrder != nil && !isPermutation(j.SourceOrder, len(j.Tiles)):
		return errors.New("its source order does not give each tile one place")
	case j.Blockers != nil && !slices.EqualFunc(j.Blockers, j.tools().checker().Blockers(), same):
		return errors.New("its blocker lists are not those of its tiles")
	}
	return nil
}

func isPermutation(order []int, n int) bool {
	sorted := slices.Compact(slices.Sorted(slices.Values(order)))
	return len(order) == n && len(sorted) == n && sorted[0] == 0 && sorted[n-1] == n-1
}

// checkMatching refuses a pack whose match lists disagree with a board's deck on which faces match.
func checkMatching(deck *faces.Deck, matcher faces.Matcher) error {
	if deck == nil {
		return nil
	}
	all := slices.Concat(deck.Groups()...)
	own, _ := faces.NewMatcher(deck.Match) // the deck has been checked
	wanted := own.Groups(all)
	for i, group := range matcher.Groups(all) {
		if group != wanted[i] {
			return fmt.Errorf("the pack's match lists and the %s deck disagree on what matches %q", deck.Name, all[i])
		}
	}
	return nil
}

// CheckBoards returns what is wrong with the pack's boards, whether or not they are dealt.
func (c *Contents) CheckBoards() (faults []error) {
	for _, b := range c.Boards {
		if err := c.judges[b.ID].fault(); err != nil {
			faults = append(faults, fmt.Errorf("board %q: %w", b.ID, err))
		}
	}
	return faults
}

func (c *Contents) judgeOf(d *Deal) (*judge, error) {
	j := c.judges[d.Board]
	if j == nil {
		return nil, fmt.Errorf("the pack has no board %.60q", d.Board)
	}
	if len(d.Faces) != len(j.Tiles) {
		return nil, fmt.Errorf("%s for %s", spell.Count(len(d.Faces), "face"), spell.Count(len(j.Tiles), "tile"))
	}
	return j, nil
}

// Standing returns the tiles of a deal that have not left, with numbers that are equal for those that match.
func (c *Contents) Standing(d *Deal) (tiles []boards.Tile, groups []int, err error) {
	j, err := c.judgeOf(d)
	if err != nil {
		return nil, nil, err
	}
	all := c.Matcher.Groups(d.Faces)
	for tile, group := range all {
		if group != faces.NoGroup {
			tiles = append(tiles, j.Tiles[tile])
			groups = append(groups, group)
		}
	}
	if tiles == nil {
		return nil, nil, errors.New("it has no tiles left")
	}
	if d.Rules.HasTray() { // counts may be odd, since the tray holds some tiles
		return tiles, groups, j.fault()
	}
	return tiles, groups, cmp.Or(j.fault(), faces.CheckEven(d.Faces, all))
}

// Solver returns the solver for a deal's board, rules and marks.
func (c *Contents) Solver(d *Deal) (*solve.Solver, error) {
	j, err := c.judgeOf(d)
	if err != nil {
		return nil, err
	}
	tools := j.tools()
	solver, err := tools.solver()
	if err = cmp.Or(err, j.MarksOf(d).Check(len(j.Tiles))); err != nil {
		return nil, fmt.Errorf("board %q: %w", d.Board, err)
	}
	if d.Marks != nil {
		return solver.Under(d.Rules, d.Marks), nil
	}
	known, isKnown := tools.solvers.Load(d.Rules)
	if !isKnown {
		known, _ = tools.solvers.LoadOrStore(d.Rules, solver.Under(d.Rules, j.Marks))
	}
	return known.(*solve.Solver), nil
}

// Solve decides a deal of this pack.
func (c *Contents) Solve(d *Deal, o solve.Options) (solve.Result, error) {
	solver, err := c.Solver(d)
	if err != nil {
		return solve.Result{}, err
	}
	p, err := c.Position(d)
	if err != nil {
		return solve.Result{}, err
	}
	return solver.SolvePosition(c.Matcher.Groups(p.Faces), p.Held, o)
}

// ErrBadBoard is Verify's error for a deal on a board that CheckBoards faults.
var ErrBadBoard = errors.New("its board is faulty")

// Verify checks a deal's deck and its other claims, and replays its solution, or solves a
// deal that has none. If that runs out of budget, the error is prove.ErrUndecided.
func (c *Contents) Verify(d *Deal, budget int64) error {
	j, err := c.judgeOf(d)
	if err != nil {
		return err
	}
	if j.fault() != nil {
		return ErrBadBoard
	}
	p, err := c.Position(d)
	if err != nil {
		return err
	}
	groups := c.Matcher.Groups(p.Faces)
	checker := func() *replay.Checker { return j.tools().checker().Marked(p.Marks) }
	// The replay comes first, since a move says best where a deal was altered.
	isReplayed := false
	if d.Rules.HasTray() && d.Picks != nil {
		err = checker().SolvesTray(d.Rules, d.Picks, groups, p.Held)
		isReplayed = true
	} else if !d.Rules.HasTray() && d.Solution != nil {
		err = checker().Solves(d.Solution, groups)
		isReplayed = true
	}
	if err != nil && d.hasOtherRules { // its solution was never meant for these
		err, isReplayed = nil, false
	}
	if err == nil && (!isReplayed || p.Marks != nil) {
		err = faces.CheckSets(p.Faces, groups, d.Rules.MatchSize())
	}
	if err == nil {
		err = d.checkFaces(j.deck, p.Marks, groups)
	}
	if err == nil && c.Format == Format {
		err = c.checkClaims(d, j.Board)
	}
	if err == nil && c.Format == Format && d.Fair {
		err = c.checkFairness(d, checker(), groups, p.Marks.Goals() != nil)
	}
	if err != nil || isReplayed {
		return err
	}
	result, err := c.Solve(d, solve.Options{Budget: budget})
	switch {
	case err != nil || result.Solvable == boards.Yes:
		return err
	case result.Solvable == boards.Undecided:
		return prove.ErrUndecided
	}
	return errors.New("it can't be won: " + result.Reason(p.Faces))
}

// Describe names a deal in a message, such as `deal 3 (turtle, seed 44)`.
func (d *Deal) Describe(number int) string {
	parts := slices.DeleteFunc([]string{d.Board, d.Date, d.Track}, func(part string) bool { return part == "" })
	if d.Level > 0 {
		parts = append(parts, fmt.Sprint("level ", d.Level))
	}
	if d.Seed != "" {
		parts = append(parts, "seed "+d.Seed)
	}
	if len(parts) == 0 {
		return fmt.Sprintf("deal %d", number)
	}
	return fmt.Sprintf("deal %d (%.200s)", number, strings.Join(parts, ", "))
}
