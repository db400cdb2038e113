package solve

import (
	"math/rand/v2"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/rules"
)

// A pairing searches as the plain solver does, over which tile pairs with which, but on a position that knows of
// locks, and only until the goals have gone. It is slower, and far shorter.
type pairing struct {
	start, position *rules.Position
	free            []int
	kinds           [][]int
	kindOf          []int
	goals           []int // or every tile that stands

	chance        *rand.Rand
	blame         []int // by kind, for the failures that it has led to
	patience      int
	steps, budget int64
	solution      []boards.Move

	// These belong to one scan.
	unpaired, left []int
	waiting        [][]int
	work, open     []int
	order, alone   []int
}

func newPairing(g *rules.Graph, groups, goals []int, budget int64) *pairing {
	isGone := func(tile int) bool { return groups[tile] == faces.NoGroup }
	p := &pairing{kindOf: make([]int, len(groups)), chance: rand.New(rand.NewPCG(1, 2)), budget: budget}
	p.start, p.free = g.StartWithout(isGone)
	p.position = p.start.Clone()
	p.kinds = slices.DeleteFunc(kindsOf(groups), func(tiles []int) bool { return isGone(tiles[0]) })
	for kind, tiles := range p.kinds {
		for _, tile := range tiles {
			p.kindOf[tile] = kind
		}
	}
	p.goals = goals
	if goals == nil {
		p.goals = slices.Concat(p.kinds...)
	}
	count := len(p.kinds)
	p.blame, p.unpaired, p.left = slices.Repeat([]int{1}, count), make([]int, count), make([]int, count)
	p.waiting = make([][]int, count)
	return p
}

const unmated = -1

// solve begins with the pairs of a guess, which may be nil.
func (p *pairing) solve(guess []boards.Move) Result {
	mates := slices.Repeat([]int{unmated}, len(p.kindOf))
	guessed := slices.Clone(mates)
	for _, move := range guess {
		guessed[move[0]], guessed[move[1]] = move[1], move[0]
	}
	p.scan(guessed)
	for patience := 4; p.solution == nil; patience += patience / 4 {
		p.patience = patience
		if !p.mayWin(mates) {
			return Result{Solvable: boards.No, Steps: p.steps}
		}
		if p.steps > p.budget && p.solution == nil {
			return Result{Steps: p.steps}
		}
	}
	return Result{Solvable: boards.Yes, Solution: p.solution, Steps: p.steps}
}

// mayWin returns false only if the pairing in mates is proved to lose. It returns true early on a solution, or when
// patience or the budget runs out. It adds any forced pairs to mates.
func (p *pairing) mayWin(mates []int) bool {
	if !p.scan(mates) {
		return false
	}
	if p.solution != nil || p.patience < 0 || p.steps > p.budget {
		return true
	}
	var best [][]int
	bestScore := -1
	for _, tile := range slices.Clone(p.alone) {
		options := p.optionsFor(tile, mates)
		kind := p.kindOf[tile]
		switch {
		case p.solution != nil:
			return true
		case len(options) == 0:
			p.blame[kind]++
			p.patience--
			return false
		case len(options) == 1:
			p.blame[kind]++
			copy(mates, options[0])
			return p.mayWin(mates)
		}
		if score := 64 * p.blame[kind] / (len(options) * len(options)); score > bestScore {
			best, bestScore = options, score
		}
	}
	first := p.chance.IntN(len(best))
	best[0], best[first] = best[first], best[0]
	return slices.ContainsFunc(best, p.mayWin)
}

// optionsFor returns mates with each partner for a tile that a scan does not rule out.
func (p *pairing) optionsFor(tile int, mates []int) (options [][]int) {
	for _, other := range p.kinds[p.kindOf[tile]] {
		if other == tile || mates[other] != unmated || p.solution != nil {
			continue
		}
		option := slices.Clone(mates)
		option[tile], option[other] = other, tile
		if p.scan(option) {
			options = append(options, option)
		}
	}
	return options
}

// scan plays at random, safe moves first. When it is stuck, it lifts a tile alone if its kind has begun to leave.
// A goal that stays even so can't be reached by any pairing. If no tile went alone, the scan is a solution.
func (p *pairing) scan(mates []int) (mayWin bool) {
	p.position.Set(p.start)
	p.work, p.open, p.order, p.alone = append(p.work[:0], p.free...), p.open[:0], p.order[:0], p.alone[:0]
	for kind, tiles := range p.kinds {
		p.waiting[kind], p.unpaired[kind] = p.waiting[kind][:0], 0
		for _, tile := range tiles {
			if mates[tile] == unmated {
				p.unpaired[kind]++
			}
		}
	}
	copy(p.left, p.unpaired)
	p.steps += int64(len(mates))
	for {
		p.playPairs(mates)
		if !slices.ContainsFunc(p.goals, p.position.Has) {
			break
		}
		begun := -1
		for kind, waiting := range p.waiting {
			if len(waiting) > 0 && p.left[kind] < p.unpaired[kind] {
				begun = kind
			}
		}
		if begun < 0 {
			return false
		}
		p.alone = append(p.alone, p.waiting[begun][0])
		p.take(begun, 1)
	}
	if len(p.alone) == 0 {
		p.solution = []boards.Move{}
		for pair := range slices.Chunk(p.order, 2) {
			p.solution = append(p.solution, boards.Move(pair))
		}
	}
	return true
}

func (p *pairing) playPairs(mates []int) {
	for len(p.work)+len(p.open) > 0 {
		if len(p.work) == 0 {
			if kind := p.draw(&p.open); len(p.waiting[kind]) >= 2 {
				p.take(kind, 2)
			}
			continue
		}
		tile := p.work[len(p.work)-1]
		p.work = p.work[:len(p.work)-1]
		if mate := mates[tile]; mate != unmated {
			if p.position.IsFree(tile) && p.position.IsFree(mate) {
				p.lift(tile)
				p.lift(mate)
			}
			continue
		}
		kind := p.kindOf[tile]
		p.waiting[kind] = append(p.waiting[kind], tile)
		if count := len(p.waiting[kind]); count == p.left[kind] {
			p.take(kind, count)
		} else if count%2 == 0 {
			p.open = append(p.open, kind)
		}
	}
}

func (p *pairing) take(kind, count int) {
	p.left[kind] -= count
	for range count {
		p.lift(p.draw(&p.waiting[kind]))
	}
}

func (p *pairing) lift(tile int) {
	p.order = append(p.order, tile)
	p.work = p.position.Lift(tile, p.work)
}

func (p *pairing) draw(from *[]int) int {
	list := *from
	i, last := p.chance.IntN(len(list)), len(list)-1
	list[i], list[last] = list[last], list[i]
	*from = list[:last]
	return list[last]
}
