package dealer1

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen/internal/stock"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate/fill"
	"github.com/mahsmith/mahsmith/validate/replay"
)

// A board with marks, or with a set number of kinds, is built around its set faces by package fill. From there on
// it is picked and changed like any other. A layout's order always has every tile, even past the last goal.

type marked struct {
	*stock.Stock
	kinds   int
	checker *replay.Checker // for fair deals
	numbers map[string]uint16
	isDown  []bool
	isPlain bool // but for tiles that lie face down
}

func (b *Board) mark() {
	o := b.options
	m := &marked{Stock: stock.New(b.graph, boards.Rules{}, o.Marks, o.Deck), numbers: map[string]uint16{}}
	m.kinds = cmp.Or(o.Kinds, m.UsualKinds())
	m.isPlain = o.Kinds == 0 && !o.Marks.HasLocks() && o.Marks.Goals() == nil && o.Marks.Faces() == nil
	if !m.isPlain {
		b.deck = number(&faces.Deck{Match: m.Groups})
	}
	for i, face := range b.deck.faces {
		m.numbers[face] = uint16(i)
	}
	if o.Apart {
		m.MayPair = func(i, j int) bool { return !shareAnEdge(b.graph.Tiles[i], b.graph.Tiles[j]) }
	}
	b.marked = m
	b.salt = random.Hash("marked " + boards.Design(b.graph.Tiles, o.Marks))
	b.lock()
}

// lock applies the marks' locks to the graph, and prepares for fair deals.
func (b *Board) lock() {
	o, m := b.options, b.marked
	m.isDown = o.Marks.Flags(len(b.graph.Tiles), func(m boards.Mark) bool { return m.Down })
	b.graph = b.graph.Under(boards.Rules{}, o.Marks)
	if o.Fair {
		b.salt ^= fairSalt
		m.checker = replay.New(b.graph.Tiles).Marked(o.Marks)
		b.shape = &fairShape{graph: b.graph, apart: o.Apart, touching: touchingTiles(b.graph.Tiles)}
		b.shape.urgencies = [2][]int{urgencies(b.graph.WithoutSides()), urgencies(b.graph)}
	}
}

// isSet reports whether a move has a tile whose face must stay.
func (m *marked) isSet(move boards.Move) bool {
	return m != nil && (m.Kinds[move[0]] != fill.Open || m.Kinds[move[1]] != fill.Open)
}

func (m *marked) allowsForks() bool { return m == nil || m.isPlain }

// RearrangeMarked reshuffles a game in play on a board with marks, and writes the faces that move into faces. If fair
// is set, the result is fair and of about the given depth.
func RearrangeMarked(rest *stock.Stock, fair bool, depth int, seed random.Seed, faces []string) (Deal, error) {
	b := &Board{options: Options{Marks: rest.Marks, Fair: fair, Depth: AnyDepth}, graph: rest.Graph}
	b.marked = &marked{Stock: rest}
	b.lock()
	h := b.NewHand()
	h.source = *random.New(seed, shapeSalt(b.graph.Tiles))
	var l layout
	var err error
	if fair {
		err = h.buildMarkedFairly(&l, styleOfDepth[max(depth, 1)])
	} else {
		err = h.buildMarked(&l)
	}
	if err != nil {
		return Deal{}, err
	}
	rest.Name(l.kinds, faces)
	return Deal{Solution: l.order, Steps: l.steps, Depth: l.depth}, nil
}

// lay fills in a layout from each tile's kind and an order, which may end at the last goal.
func (m *marked) lay(l *layout, kinds []int, order []boards.Move) {
	l.kinds = kinds
	names := make([]string, len(kinds))
	m.Name(kinds, names)
	l.order, l.pairs = withTheRest(order, kinds), l.pairs[:0]
	for _, move := range l.order {
		l.pairs = append(l.pairs, facePair{m.numbers[names[move[0]]], m.numbers[names[move[1]]]})
	}
}

// withTheRest pairs off the tiles that stay once an order has won.
func withTheRest(order []boards.Move, kinds []int) []boards.Move {
	var picks []int
	for _, move := range order {
		picks = append(picks, move[:]...)
	}
	all := stock.WithTheRest(picks, kinds)
	slices.SortStableFunc(all[len(picks):], func(a, b int) int { return kinds[a] - kinds[b] })
	return fill.Result{Picks: all}.Moves()
}

func (h *Hand) buildMarked(l *layout) error {
	m := h.marked
	found, err := m.Search(&h.source)
	if errors.Is(err, stock.ErrNoDeal) && h.options.Apart {
		return errors.New("no solution keeps its pairs apart with these marks")
	}
	if err != nil {
		return err
	}
	stock.Lay(&h.source, found, m.Plan(&h.source, found.Kinds, m.kinds), 2)
	m.lay(l, found.Kinds, found.Moves())
	return nil
}

// grade finds a deal's steps and depth with package replay, since the fast grader does not handle marks.
func (m *marked) grade(kinds []int, apart bool) (deal fairDeal, isFair bool) {
	found := m.checker.Fairness(kinds)
	deal = fairDeal{kindOf: kinds, depth: found.Depth}
	for _, step := range found.Steps {
		deal.order = append(deal.order, step.Moves...)
		deal.steps = append(deal.steps, len(step.Moves))
	}
	touches := func(move boards.Move) bool { return !m.MayPair(move[0], move[1]) }
	if found.Fair != boards.Yes || apart && slices.ContainsFunc(deal.order, touches) {
		return deal, false
	}
	deal.order = withTheRest(deal.order, kinds)
	return deal, true
}

// buildMarkedFairly lets a search choose the partners that set faces lack. The builder then empties the board in
// steps around those kinds.
func (h *Hand) buildMarkedFairly(l *layout, how style) error {
	const tries, triesASearch = 400, 10
	m, b := h.marked, h.fair.builder
	reached := AnyDepth
	b.isDown = m.isDown
	for try := range tries {
		if try%triesASearch == 0 {
			found, err := m.Search(&h.source)
			if err != nil {
				return err
			}
			b.setKinds = found.Kinds
		}
		sizes := m.Plan(&h.source, b.setKinds, m.kinds)
		for kind := range sizes {
			sizes[kind] /= 2
		}
		h.fair.takeTurns(&h.source, sizes, false)
		switch {
		case b.buildAround(&h.source, h.fair.turns, sizes, how, h.fair.effort):
			h.fair.effort /= 2
		case try >= tries/2 && m.Marks.Goals() != nil && h.buildMarked(l) == nil:
			copy(b.kindOf, l.kinds) // the way to the goals may be fair though the rest of the board can't be
		default:
			h.fair.effort++
			continue
		}
		deal, isFair := m.grade(b.kindOf, h.options.Apart)
		switch wanted := h.options.Depth; {
		case !isFair:
		case wanted == AnyDepth || deal.depth == wanted:
			m.lay(l, deal.kindOf, deal.order)
			l.steps, l.depth = deal.steps, deal.depth
			return nil
		case reached == AnyDepth || distance(deal.depth, wanted) < distance(reached, wanted):
			reached = deal.depth
		}
		if !slices.Contains(m.Kinds, fill.Open) { // there is only one deal
			break
		}
	}
	if reached == AnyDepth {
		return noneFoundWithMarks{m.Marks != nil, h.options.Kinds}
	}
	return OutOfDepth{h.options.Depth, reached}
}

// noneFoundWithMarks is ErrNoneFound where the board's shape may not be to blame.
type noneFoundWithMarks struct {
	hasMarks bool
	kinds    int
}

func (noneFoundWithMarks) Unwrap() error { return ErrNoneFound }

func (e noneFoundWithMarks) Error() string {
	message := "no fair deal was found"
	if e.hasMarks {
		message += " around the board's marks"
	}
	if e.kinds > 0 {
		return fmt.Sprintf("%s with %d kinds: all the tiles of a kind must be in view at once, so try more kinds",
			message, e.kinds)
	}
	return message + ": they may keep some kind from ever being wholly in view"
}

// buildAround is build for a board on which some tiles have their kinds.
func (b *builder) buildAround(source *random.Source, turns, sizes []int, how style, effort int) bool {
	if !b.build(source, turns, sizes, how, effort) {
		return false
	}
	for tile, kind := range b.setKinds {
		if kind != fill.Open {
			b.kindOf[tile] = kind
		}
	}
	return true
}

// liftSetPairs takes, between two steps, each set kind that is wholly in view and can be cleared by itself.
func (b *builder) liftSetPairs() {
	for i := 0; b.start == len(b.order) && i < len(b.free); i++ {
		tiles := tilesInView(b.position, b.setKinds, b.setKinds[b.free[i]], b.isDown)
		for _, move := range movesThatClear(b.position, tiles) {
			b.lift(slices.Index(b.free, move[0]), slices.Index(b.free, move[1]))
			b.start++
			i = -1
		}
	}
}

// tilesInView returns the standing tiles of a set kind, or nil unless all of them are in view.
func tilesInView(position *rules.Position, kindOf []int, kind int, isDown []bool) (tiles []int) {
	if kind == fill.Open {
		return nil
	}
	for tile, its := range kindOf {
		if its != kind || !position.Has(tile) {
			continue
		}
		if position.Covers(tile) > 0 || isDown != nil && isDown[tile] && !position.IsFree(tile) {
			return nil
		}
		tiles = append(tiles, tile)
	}
	return tiles
}

// movesThatClear returns moves that take all the tiles of one kind, or nil. With four tiles it tries every first move,
// and with more it only takes them as they come.
func movesThatClear(position *rules.Position, tiles []int) []boards.Move {
	for i, a := range tiles {
		for _, b := range tiles[:i] {
			if !position.IsFree(a) || !position.IsFree(b) {
				continue
			}
			move := boards.Move{b, a}
			rest := slices.DeleteFunc(slices.Clone(tiles), func(tile int) bool { return tile == a || tile == b })
			if len(rest) == 0 {
				return []boards.Move{move}
			}
			after := position.Clone()
			after.Lift(a, after.Lift(b, nil))
			if later := movesThatClear(after, rest); later != nil {
				return slices.Insert(later, 0, move)
			}
			if len(tiles) > 4 {
				return nil
			}
		}
	}
	return nil
}
