package campaign

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/relief"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen/internal/dealer1"
	"github.com/mahsmith/mahsmith/gen/invent"
	"github.com/mahsmith/mahsmith/gen/player"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate"
)

// A chooser finds boards for the levels whose lines name none.
type chooser struct {
	*planner
	inventor *invent.Inventor
	looks    map[*boards.Board]*relief.Look
	glances  map[*boards.Board]*relief.Glance
	offered  []*boards.Board // the boards of the pool that suit the ramp and the frame
}

func (p *planner) newChooser(open []*slot) (*chooser, error) {
	if err := p.sources.checkPool(); err != nil {
		return nil, err
	}
	c := &chooser{planner: p, looks: map[*boards.Board]*relief.Look{}, glances: map[*boards.Board]*relief.Glance{}}
	frame := p.frame()
	sizes := p.ramp().tileCounts()
	for _, b := range p.sources.pool {
		isInRange := slices.Min(sizes) <= len(b.Tiles) && len(b.Tiles) <= slices.Max(sizes)
		if isInRange && frame.Holds(b.Tiles) && p.suitsRules(b) {
			c.offered = append(c.offered, b)
		}
	}
	random.Shuffle(random.New(p.Seed, random.Hash("pool")), c.offered)
	if !p.invents() {
		c.shareOutSizes(slices.DeleteFunc(slices.Clone(open), func(s *slot) bool { return s.icon != nil }))
		return c, nil
	}
	var err error
	c.inventor, err = invent.New(invent.Request{Tiles: open[0].tiles, Frame: frame, Rules: p.rules(),
		FirstDesigns: p.firstDesigns})
	if err != nil {
		return nil, err
	}
	c.inventor.Avoid(c.offered...)
	c.inventor.Avoid(p.boards()...)
	c.inventor.Avoid(p.others...)
	return c, nil
}

// suitsRules reports whether a board's tile count is a multiple of the match size, under the recipe's rules or else the
// board's own.
func (r Recipe) suitsRules(b *boards.Board) bool {
	rules, _ := b.Rules.With(r.options().Rules, 0) // the name was checked when it was parsed
	return len(b.Tiles)%rules.MatchSize() == 0
}

func (r Recipe) frame() invent.Frame {
	return cmp.Or(r.Frame, invent.Frame{Width: r.House.Frame.Width, Height: r.House.Frame.Height})
}

func (p *planner) boards() (list []*boards.Board) {
	for _, s := range p.slots {
		if s.board != nil {
			list = append(list, s.board)
		}
	}
	return list
}

// shareOutSizes changes the open levels' tile counts to sizes that the pool has, so that the levels still grow.
func (c *chooser) shareOutSizes(open []*slot) {
	rest := slices.DeleteFunc(slices.Clone(c.offered), c.isTaken)
	if len(rest) < len(open) {
		return
	}
	bySize := slices.Clone(open)
	slices.SortStableFunc(bySize, func(a, b *slot) int { return b.tiles - a.tiles })
	var sizes []int
	for _, s := range bySize {
		nearest := slices.MinFunc(rest, func(a, b *boards.Board) int { return s.offBy(a) - s.offBy(b) })
		rest = slices.DeleteFunc(rest, func(b *boards.Board) bool { return b == nearest })
		sizes = append(sizes, len(nearest.Tiles))
	}
	slices.Sort(sizes)
	for i, s := range bySize {
		s.tiles = sizes[len(sizes)-1-i]
	}
}

func (s *slot) offBy(b *boards.Board) int { return max(len(b.Tiles)-s.tiles, s.tiles-len(b.Tiles)) }

func (c *chooser) lookOf(b *boards.Board) *relief.Look {
	if c.looks[b] == nil {
		c.looks[b] = relief.LookOf(b.Tiles)
	}
	return c.looks[b]
}

// isTaken reports whether some level has this board, or a near twin of it.
func (c *chooser) isTaken(b *boards.Board) bool {
	return slices.ContainsFunc(c.slots, func(s *slot) bool {
		return s.board != nil && c.lookOf(b).IsNear(c.lookOf(s.board))
	})
}

// isElsewhere reports whether another campaign has this board, or a near twin of it.
func (c *chooser) isElsewhere(b *boards.Board) bool {
	return slices.ContainsFunc(c.others, func(other *boards.Board) bool { return c.lookOf(b).IsNear(c.lookOf(other)) })
}

// familyOf returns a board's first tag, which is where package invent records the family.
func familyOf(b *boards.Board) string {
	if b == nil || len(b.Tags) == 0 {
		return ""
	}
	return b.Tags[0]
}

func (c *chooser) familiesBeside(s *slot) (families []string) {
	for _, other := range c.slots[max(s.number-2, 0):min(s.number+1, len(c.slots))] {
		if family := familyOf(other.board); other != s && family != "" {
			families = append(families, family)
		}
	}
	return families
}

// boardsNear returns the boards that a level-select screen would show together with this level.
func (c *chooser) boardsNear(s *slot) (near []*boards.Board) {
	const reach = 8
	for _, other := range c.slots[max(s.number-1-reach, 0):min(s.number+reach, len(c.slots))] {
		if other != s && other.board != nil {
			near = append(near, other.board)
		}
	}
	return near
}

// isNameTaken reports whether another board has this name, or a nearby level's name has the same first word.
func (c *chooser) isNameTaken(s *slot, name string) bool {
	firstWord, _, _ := strings.Cut(name, " ")
	beginsSo := func(b *boards.Board) bool { return strings.HasPrefix(b.Name, firstWord+" ") }
	hasIt := func(b *boards.Board) bool { return b.Name == name }
	return slices.ContainsFunc(c.boardsNear(s), beginsSo) ||
		slices.ContainsFunc(slices.Concat(c.boards(), c.others, c.offered), hasIt)
}

// wasThere reports whether the level has already shipped with this board.
func (c *chooser) wasThere(s *slot, b *boards.Board) bool {
	return s.number <= c.settled && c.levels[s.number-1].Shape == b.Design()
}

func (c *chooser) choose(ctx context.Context, s *slot) (*boards.Board, error) {
	if s.icon != nil {
		return c.fromIcon(ctx, s)
	}
	b := c.fromPool(s)
	switch {
	case b != nil:
		return b, nil
	case c.invents():
		return c.invent(ctx, s)
	}
	return nil, fmt.Errorf("the pool has %d boards that suit the tiles and the frame, and each is in another level or "+
		"is a near twin of one; add boards, or let the rest be invented with --invent, or invent = true",
		len(c.offered))
}

func (c *chooser) glanceOf(b *boards.Board) *relief.Glance {
	if c.glances[b] == nil {
		c.glances[b] = relief.GlanceOf(b.Tiles)
	}
	return c.glances[b]
}

// fromPool takes the board nearest in size, or nil. One of a neighbour's family, or that looks like a level close
// by, is a last resort.
func (c *chooser) fromPool(s *slot) *boards.Board {
	beside, near := c.familiesBeside(s), c.boardsNear(s)
	costs := map[*boards.Board]int{}
	for _, b := range c.offered {
		costs[b] = s.offBy(b)
		looksAlike := func(other *boards.Board) bool { return c.glanceOf(b).Distance(c.glanceOf(other)) < relief.Alike }
		if slices.Contains(beside, familyOf(b)) {
			costs[b] += s.tiles/6 + 8
		} else if !c.firstDesigns && s.offBy(b) <= s.tiles/4 && slices.ContainsFunc(near, looksAlike) {
			costs[b] += 4
		}
	}
	cost := func(b *boards.Board) int { return costs[b] }
	first, last := c.slots[0].aim.Tiles, c.slots[len(c.slots)-1].aim.Tiles
	reach := max(4, max(last-first, first-last)/len(c.slots))
	nearestFirst := slices.Clone(c.offered)
	slices.SortStableFunc(nearestFirst, func(a, b *boards.Board) int { return cost(a) - cost(b) })
	var shared *boards.Board // used by another campaign, so only a fallback
	for _, b := range nearestFirst {
		if c.invents() && (cost(b) > reach || slices.Contains(beside, familyOf(b))) {
			break
		}
		switch {
		case slices.Contains(s.tried, b) || c.wasThere(s, b) || c.isTaken(b):
		case !c.isElsewhere(b):
			return b
		case !c.invents():
			shared = cmp.Or(shared, b)
		}
	}
	return shared
}

func (c *chooser) invent(ctx context.Context, s *slot) (*boards.Board, error) {
	const tries, choosyTries = 40, 8
	source := random.New(s.seed(), uint64(len(s.tried)))
	c.inventor.Tiles = s.tiles
	c.inventor.Layers = 0
	c.inventor.Shun(c.familiesBeside(s)...)
	c.inventor.Beside(c.boardsNear(s)...)
	refusal := errors.New("every one is a near twin of another level; widen the frame or the ramp")
	for try := range tries {
		b, err := c.inventor.Board(ctx, random.Seed(source.Next()))
		if err != nil {
			return nil, err
		}
		if broken := (validate.Options{House: c.House}).Board(b).Err(); broken != nil {
			refusal = broken
			if layers := c.House.Layers; !layers.Holds(b.Layers()) {
				c.inventor.Layers = min(max(b.Layers(), layers.Least), cmp.Or(layers.Most, boards.MaxLayers))
			}
			continue
		}
		if try < choosyTries && !c.suitsAim(b, s) {
			continue
		}
		if !c.isTaken(b) && !c.isElsewhere(b) && !c.wasThere(s, b) {
			b.Name = invent.Title(b, func(name string) bool { return c.isNameTaken(s, name) })
			b.ID = familyOf(b) + "-" + b.Design()[:6]
			return b, nil
		}
	}
	return nil, fmt.Errorf("none of %d invented boards of %d tiles will do: %w", tries, s.tiles, refusal)
}

// suitsAim reports whether a board can meet a level's aim in a way that is about as hard for every style of play. Only
// fair deals for the crowd need much of a board for that.
func (c *chooser) suitsAim(b *boards.Board, s *slot) bool {
	o := c.optionsAt(s.number)
	if o.Player != player.Crowd || !o.Fair && o.Depth == nil {
		return true
	}
	graph, err := rules.NewGraph(b.Tiles)
	return err == nil && dealer1.HasRoomForFairForks(graph, dealer1.Audience(o.Audience), s.WinRate*player.Scale/100)
}

func (s *slot) seed() random.Seed {
	seed, _ := random.ParseSeed(s.Seed) // the list has been read
	return seed
}
