package validate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/validate/fill"
	"github.com/mahsmith/mahsmith/validate/replay"
)

// This file proves a board that has a tray or marks.

// checkMarks reports what is wrong with the marks themselves, and whether all is well.
func (c *check) checkMarks() bool {
	marks := c.board.Marks
	before := len(c.Diagnostics)
	var said []string
	for _, m := range marks {
		if m.Lock != "" && marks.Keys(m.Lock) == nil && !slices.Contains(said, m.Lock) {
			said = append(said, m.Lock)
			c.report(boards.Errorf(boards.CodeNoKey, c.board.PlaceOf(m.Tile),
				"the tile at %s has the lock %q, and no tile has that key", c.where(m.Tile), m.Lock).
				About(marks.Where(func(other boards.Mark) bool { return other.Lock == m.Lock })...).
				WithHint("give some tile the key %q, or take the lock off", m.Lock))
		}
	}
	if err := marks.Check(c.Count); err != nil && said == nil {
		c.report(boards.Errorf(boards.CodeBadValue, boards.Place{}, "%v", err))
	}
	return len(c.Diagnostics) == before
}

func (c *check) proveVariant() {
	b := c.board
	deck := c.Deck
	if deck == nil && b.Marks.Faces() != nil {
		var err error
		if deck, err = load.Deck(b); err != nil {
			c.report(boards.Errorf(boards.CodeBadDeck, boards.Place{}, "%v", err))
			return
		}
	}
	problem, groups := fill.ForDeck(c.graph, c.rules, b.Marks, cmp.Or(deck, faces.Standard()))
	c.Emptiable = boards.No
	if !c.checkLocks() || !c.checkSetFaces(problem) {
		return
	}
	result := problem.Search(nil, c.Budget)
	c.Emptiable, c.Steps = result.Verdict, result.Steps
	switch result.Verdict {
	case boards.Yes:
		c.replayVariant(result)
	case boards.No:
		c.explainLoss(problem, groups)
	case boards.Undecided:
		c.explainUndecided()
	}
}

func (c *check) replayVariant(result fill.Result) {
	checker := replay.New(c.board.Tiles).Marked(c.board.Marks)
	var err error
	if c.rules.HasTray() {
		game, _ := checker.StartTray(c.rules, result.Kinds, nil) // the tray is empty
		c.Picks = game.UpToWin(result.Picks)
		err = checker.SolvesTray(c.rules, c.Picks, result.Kinds, nil)
	} else {
		c.Order = checker.UpToWin(result.Moves())
		err = checker.Solves(c.Order, result.Kinds)
	}
	if err != nil {
		panic("validate: the order around the marks does not replay: " + err.Error())
	}
}

// checkLocks finds a lock that could not be opened even if tiles needed no partners, and that the win needs.
func (c *check) checkLocks() bool {
	graph := c.graph.Under(c.rules, c.board.Marks)
	comesFree := fill.Reachable(graph, -1)
	stays := func(tile int) bool { return !comesFree[tile] }
	goals := c.board.Marks.Goals()
	if goals == nil && !slices.Contains(comesFree, false) || goals != nil && !slices.ContainsFunc(goals, stays) {
		return true
	}
	var keys, locked []int
	for _, lock := range graph.Locks {
		if i := slices.IndexFunc(lock.Keys, stays); i >= 0 {
			keys, locked = append(keys, lock.Keys[i]), append(locked, lock.Tiles...)
		}
	}
	key := keys[0]
	name := c.board.Marks.Of(key).Key
	reason := "behind a lock that can't be opened before it has gone"
	for _, tile := range locked {
		if c.board.Marks.Of(tile).Lock == name && c.board.Tiles[tile].Covers(c.board.Tiles[key]) {
			reason = "under its own lock, at " + c.where(tile)
		}
	}
	if c.board.Marks.Of(key).Lock == name {
		reason = "on a tile that has its own lock"
	}
	c.report(boards.Errorf(boards.CodeLockedKey, c.board.PlaceOf(key), "the key %q at %s lies %s", name, c.where(key),
		reason).About(slices.Sorted(slices.Values(slices.Concat(keys, locked)))...).
		WithHint("move the key to a tile that can leave before the locked ones"))
	return false
}

// checkSetFaces finds a kind whose tiles can't come to a whole number of matches.
func (c *check) checkSetFaces(p fill.Problem) bool {
	match := c.rules.MatchSize()
	open := len(tilesOfKind(p, fill.Open))
	isSound := true
	for kind, supply := range p.Supply {
		tiles := tilesOfKind(p, kind)
		owed := (match - len(tiles)%match) % match
		reason := "the deck has no more of it"
		if supply > 0 {
			reason = "too few tiles are left without a set face"
			open -= owed
		}
		if owed == 0 || supply > 0 && open >= 0 {
			continue
		}
		isSound = false
		last := tiles[len(tiles)-1]
		c.report(boards.Errorf(boards.CodeSetFaces, c.board.PlaceOf(last),
			"the face %q is set on %s, which can't leave in matches of %d, and %s",
			c.board.Marks.Of(last).Face, spell.Count(len(tiles), "tile"), match, reason).
			About(tiles...).WithHint("set it on %d more, or on %d fewer", owed, match-owed))
	}
	return isSound
}

func tilesOfKind(p fill.Problem, kind int) (tiles []int) {
	for tile, its := range p.Kinds {
		if its == kind {
			tiles = append(tiles, tile)
		}
	}
	return tiles
}

// explainLoss reports why no deal can be won. It blames the shape if that is at fault, otherwise as few set faces as it
// can, and if no face is to blame, the goals or the locks.
func (c *check) explainLoss(p fill.Problem, groups [][]string) {
	const share = 100 // of the budget, for each question
	b := c.board
	if c.blamesShape() {
		return
	}
	var blamed []string
	for kind, group := range groups {
		if !slices.Contains(p.Kinds, kind) {
			continue
		}
		looser := p
		looser.Kinds = slices.Clone(p.Kinds)
		for _, tile := range tilesOfKind(p, kind) {
			looser.Kinds[tile] = fill.Open
		}
		if looser.Search(nil, c.Budget/share).Verdict == boards.No {
			p = looser
		} else {
			blamed = append(blamed, fmt.Sprintf("%q", group[0]))
		}
	}
	if blamed != nil {
		const mostNamed = 6
		if len(blamed) > mostNamed {
			blamed = append(blamed[:mostNamed], "others")
		}
		tiles := b.Marks.Where(func(m boards.Mark) bool { return p.Kinds[m.Tile] != fill.Open })
		c.report(boards.Errorf(boards.CodeSetFaces, b.PlaceOf(slices.Max(tiles)),
			"no deal can be won with %s where set, as at %s", spell.List(blamed, "and"), c.where(slices.Max(tiles))).
			About(tiles...).WithHint("move or take off some of these faces, so that matching ones can come free in " +
			"time"))
		return
	}
	tiles, what := b.Marks.Goals(), "its goals can't all be matched"
	if tiles == nil {
		tiles = b.Marks.Where(func(m boards.Mark) bool { return m.Lock+m.Key != "" })
		what = "the board can't be emptied with its locks"
	}
	c.report(boards.Errorf(boards.CodeNotEmptiable, b.PlaceOf(slices.Max(tiles)),
		"%s: some tiles come free only one after another, and too few others can be their partners", what).
		About(tiles...).WithHint("move these marks, or add loose tiles that can be partners"))
}

// blamesShape reports whether a classic board without goals can't be emptied even without its marks. If so, it adds
// that diagnostic.
func (c *check) blamesShape() bool {
	if c.rules.HasTray() || c.board.Marks.Goals() != nil {
		return false
	}
	result := replayed(c.graph, c.Budget)
	if result.Verdict == boards.No {
		c.Emptiable = boards.No
		c.NoMend = true // a mend would be proved without the marks
		c.report(c.explain(result.Obstruction))
	}
	return result.Verdict == boards.No
}

func (c *check) explainUndecided() {
	if c.blamesShape() {
		return
	}
	c.report(boards.Errorf(boards.CodeUndecided, boards.Place{},
		"undecided: neither a deal that wins with these marks nor a proof that there is none was found in %d steps",
		c.Budget).WithHint("set fewer faces, or raise the budget"))
}

// reportUnevenCount reports a tile count that is not a multiple of the match size. With a tray, any shape of the right
// count can be emptied.
func (c *check) reportUnevenCount() {
	match := c.rules.Match
	extra := c.Count % match
	var unmarked []int
	for tile := c.Count - 1; tile >= 0 && len(unmarked) < extra; tile-- {
		if len(c.graph.Above[tile]) == 0 && c.board.Marks.Of(tile).Letter == "" {
			unmarked = append(unmarked, tile)
		}
	}
	found := boards.Errorf(boards.CodeOddCount, c.board.PlaceOf(c.Count-1),
		"the board has %s, and with the rules %s they leave in matches of %d", spell.Count(c.Count, "tile"),
		c.rules.Name(), match).WithHint("add %d or remove %d; mahsmith fit --tiles %d does that", match-extra, extra,
		cmp.Or(c.Count-extra, match))
	if len(unmarked) == extra && extra < c.Count && !c.board.Marks.AffectPlay() {
		found.Mend = &boards.Mend{Remove: unmarked}
	}
	c.report(found)
}
