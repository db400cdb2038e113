// Package stock chooses the kinds and the faces of a deal that has a tray, marks, or a set number of kinds, and
// scatters marks. It is part of dealer 1, and sealed like it.
package stock

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate/fill"
	"github.com/mahsmith/mahsmith/validate/prove"
)

// A Stock is the kinds that one board can be dealt: those of its set faces, and then the deck's others.
type Stock struct {
	fill.Problem
	Groups [][]string // by kind

	setKinds   int
	lists      int // the kinds at the end that are a deck's match lists
	match      int
	usualKinds int
	sizes      []int // of each kind, where the faces are those of a game in play
}

// OfRest returns the stock for reshuffling a position. Its faces may change places, except for those that are set or in
// the tray. Groups are as faces.Matcher numbers them.
func OfRest(g *rules.Graph, r boards.Rules, marks boards.Marks, dealt []string, groups, held []int) *Stock {
	s := &Stock{match: r.MatchSize()}
	s.Problem = fill.Problem{Graph: g, Rules: r, Marks: marks, Held: held, Kinds: slices.Clone(groups)}
	stays := func(tile int) bool { return marks.Of(tile).Face != "" || slices.Contains(held, tile) }
	kindOf := map[int]int{}
	for _, isSet := range []bool{true, false} {
		s.setKinds = len(s.Groups)
		for tile, group := range groups {
			if group == faces.NoGroup || stays(tile) != isSet {
				continue
			}
			if _, isKnown := kindOf[group]; !isKnown {
				kindOf[group] = len(s.Groups)
				s.Groups, s.sizes = append(s.Groups, nil), append(s.sizes, 0)
			}
			kind := kindOf[group]
			s.Kinds[tile] = kind
			s.sizes[kind]++
			if !isSet {
				s.Kinds[tile] = fill.Open
				s.Groups[kind] = append(s.Groups[kind], dealt[tile])
			}
		}
	}
	if s.MayLeaveTilesInTray() { // the search must then tell all kinds apart
		s.setKinds = len(s.Groups)
	}
	s.Supply = make([]int, s.setKinds+1)
	for kind, loose := range s.Groups {
		s.Supply[min(kind, s.setKinds)] += len(loose)
	}
	return s
}

// New returns a board's stock. The graph is as rules.NewGraph gives it, without rules or marks applied.
func New(g *rules.Graph, r boards.Rules, marks boards.Marks, deck *faces.Deck) *Stock {
	s := &Stock{match: r.MatchSize()}
	s.Problem, s.Groups = fill.ForDeck(g, r, marks, deck)
	s.setKinds = len(s.Groups)
	for i, group := range deck.Groups() {
		if slices.ContainsFunc(s.Groups[:s.setKinds], func(set []string) bool { return set[0] == group[0] }) {
			continue
		}
		s.Groups = append(s.Groups, group)
		if deck.Bonus() && i >= len(deck.Faces) {
			s.lists++
		}
	}
	fromDeck, size := len(s.Kinds), s.match*deck.Copies/2
	for _, m := range marks {
		if m.Face != "" && s.Supply[s.Kinds[m.Tile]] == 0 {
			fromDeck--
		}
	}
	own := len(s.Groups) - len(deck.Faces) - len(deck.Match)
	s.usualKinds = min(own+(fromDeck+size-1)/size, len(s.Groups))
	if s.match > 2 {
		// With more kinds than this, few of a deep board's deals are won without seeing under the tiles.
		s.usualKinds = min(s.usualKinds, own+2*r.Slots)
	}
	return s
}

// MostKinds is how many a deal can have, by its deck and by its size.
func (s *Stock) MostKinds() int { return min(len(s.Groups), len(s.Kinds)/s.match) }

// UsualKinds returns the default number of kinds, at which each kind has as many matches as the deck has pairs of it.
// For triples it is capped at two kinds for each slot of the tray.
func (s *Stock) UsualKinds() int { return s.usualKinds }

// ErrKindsAreSet is wrapped by the error for a number of kinds that a board's set faces rule out.
var ErrKindsAreSet = errors.New("the board sets faces")

// kindsAroundSetFaces returns the least and the most kinds that the set faces leave room for.
func (s *Stock) kindsAroundSetFaces() (least, most int) {
	sizes := make([]int, s.setKinds)
	for _, kind := range s.Kinds {
		if kind != fill.Open {
			sizes[kind]++
		}
	}
	matches, canTakeTheRest := len(s.Kinds)/s.match, false
	for kind, size := range sizes {
		least += min(size, 1)
		matches -= (size + s.match - 1) / s.match
		canTakeTheRest = canTakeTheRest || size > 0 && s.Supply[kind] > 0
	}
	most = least + matches
	if matches > 0 && !canTakeTheRest {
		least++
	}
	return least, most
}

// CheckKinds refuses a number of kinds that no deal could have.
func (s *Stock) CheckKinds(kinds int) error {
	least, most := s.kindsAroundSetFaces()
	switch {
	case kinds == 0:
	case s.Marks.Faces() != nil && kinds < least:
		return fmt.Errorf("%w, so a deal has at least %d kinds, not %d", ErrKindsAreSet, least, kinds)
	case s.Marks.Faces() != nil && kinds > most:
		return fmt.Errorf("%w, so a deal has at most %d kinds, not %d", ErrKindsAreSet, most, kinds)
	case kinds > len(s.Groups):
		return fmt.Errorf("the deck has only %d kinds, not %d; ask for fewer, or use a larger deck", len(s.Groups),
			kinds)
	case kinds > s.MostKinds():
		return fmt.Errorf("%d tiles have room for %d kinds, not %d; ask for fewer, or add tiles",
			len(s.Kinds), s.MostKinds(), kinds)
	}
	return nil
}

// Plan returns how many open tiles each kind gets. It covers every open tile, and uses the requested number of kinds if
// the set faces allow that. Given has each tile's kind, or fill.Open.
func (s *Stock) Plan(source *random.Source, given []int, kinds int) (supply []int) {
	all := make([]int, 3*len(s.Groups))
	supply, sizes, turns := all[:len(s.Groups)], all[len(s.Groups):][:len(s.Groups)], all[2*len(s.Groups):][:0]
	open := 0
	for _, kind := range given {
		if kind == fill.Open {
			open++
		} else if kind != fill.Gone {
			sizes[kind]++
		}
	}
	for kind, size := range s.sizes {
		supply[kind] = size - sizes[kind]
	}
	if s.sizes != nil {
		return supply
	}
	for kind := range s.Groups {
		supply[kind] = (s.match - sizes[kind]%s.match) % s.match
		open -= supply[kind]
		if kind >= s.setKinds || s.Supply[kind] > 0 {
			turns = append(turns, kind)
		} else {
			kinds--
		}
	}
	setInDeck := len(turns) - (len(s.Groups) - s.setKinds)
	random.Shuffle(source, turns[setInDeck:len(turns)-s.lists]) // flowers and seasons are used last
	turns = turns[:min(max(kinds, setInDeck, 1), len(turns))]
	for level := 0; open > 0; level += s.match {
		for _, kind := range turns {
			if open > 0 && sizes[kind]+supply[kind] <= level {
				supply[kind] += s.match
				open -= s.match
			}
		}
	}
	return supply
}

// searchBudget is four times the validator's, so that a board which it passes can be dealt.
const searchBudget = 4 * prove.DefaultBudget

// Search finds some way to win around the marks. It leaves the kinds that it did not need to choose fill.Open.
func (s *Stock) Search(source *random.Source) (fill.Result, error) {
	result, err := Search(s.Problem, source)
	for tile, kind := range result.Kinds {
		if kind == s.setKinds {
			result.Kinds[tile] = fill.Open
		}
	}
	return result, err
}

// ErrNoDeal says that no faces could win.
var ErrNoDeal = errors.New("no deal can be won with these marks")

// Search is Stock.Search for any problem. If a short random search is undecided, it repeats the validator's search with
// the full budget.
func Search(p fill.Problem, source *random.Source) (fill.Result, error) {
	result := p.Search(source, searchBudget/16)
	if result.Verdict == boards.Undecided {
		result = p.Search(nil, searchBudget)
	}
	return result, map[boards.Verdict]error{boards.No: ErrNoDeal, boards.Undecided: prove.ErrUndecided}[result.Verdict]
}

// Lay gives a search's open tiles their kinds from a supply, match by match in the order in which they leave.
func Lay(source *random.Source, found fill.Result, supply []int, match int) {
	var turns []int
	for kind, count := range supply {
		turns = append(turns, slices.Repeat([]int{kind}, count/match)...)
	}
	random.Shuffle(source, turns)
	laid := 0
	for _, tile := range WithTheRest(found.Picks, found.Kinds) {
		if found.Kinds[tile] == fill.Open {
			found.Kinds[tile] = turns[laid/match]
			laid++
		}
	}
}

// WithTheRest returns some picks, and then the tiles that stay on the board once they have won.
func WithTheRest(picks, kinds []int) []int {
	isPicked := make([]bool, len(kinds))
	for _, tile := range picks {
		isPicked[tile] = true
	}
	all := slices.Clone(picks)
	for tile, kind := range kinds {
		if !isPicked[tile] && kind != fill.Gone {
			all = append(all, tile)
		}
	}
	return all
}

// Name writes the face of each tile that is set or was open. A kind with several faces uses them in turn.
func (s *Stock) Name(kinds []int, into []string) {
	next := make([]uint16, len(s.Groups))
	for tile, kind := range kinds {
		if s.Kinds[tile] != fill.Open {
			continue
		}
		group := s.Groups[kind]
		into[tile] = group[0]
		if len(group) > 1 {
			into[tile] = group[int(next[kind])%len(group)]
			next[kind]++
		}
	}
	for _, m := range s.Marks {
		if m.Face != "" && s.sizes == nil {
			into[m.Tile] = m.Face
		}
	}
}

// Shuffled lays the given number of kinds in plain random order, around the set faces.
func (s *Stock) Shuffled(kinds int, seed random.Seed) []int {
	source := random.New(seed, random.Hash("shuffled"))
	var loose []int
	for kind, count := range s.Plan(source, s.Kinds, cmp.Or(kinds, s.UsualKinds())) {
		loose = append(loose, slices.Repeat([]int{kind}, count)...)
	}
	random.Shuffle(source, loose)
	groups := slices.Clone(s.Kinds)
	for tile, kind := range groups {
		if kind == fill.Open {
			groups[tile], loose = loose[0], loose[1:]
		}
	}
	return groups
}
