package dealer1

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate/prove"
)

// A better prover may find another emptying order to steer by.
func TestADealDoesNotDependOnTheProversOrder(t *testing.T) {
	chance := rand.New(rand.NewPCG(5, 6))
	differing := 0
	for range 300 {
		g, _ := rules.NewGraph(boardtest.Cramped(chance, 24).Tiles)
		proof := prove.Emptiable(g, ProverBudget)
		if proof.Verdict != boards.Yes {
			continue
		}
		solutionBy := func(order []boards.Move, apart bool) []boards.Move {
			hand := NewBoard(g, order, Options{Deck: faces.Standard(), Apart: apart}).NewHand()
			deal, _ := hand.Deal(1, make([]string, 24))
			return deal.Solution
		}
		other := solutionBy(proof.Order, false)
		if !slices.Equal(other, proof.Order) {
			differing++
		}
		if !slices.Equal(solutionBy(proof.Order, true), solutionBy(other, true)) {
			t.Fatalf("%v is dealt differently", g.Tiles)
		}
	}
	if differing < 50 {
		t.Errorf("only %d shapes were tried with two orders", differing)
	}
}

func TestTheSmallPathsPlayTheVerySameGames(t *testing.T) {
	chance := rand.New(rand.NewPCG(7, 8))
	shapes := library.All()
	for range 200 {
		shapes = append(shapes, boardtest.Cramped(chance, 2+2*chance.IntN(60)))
	}
	shapes = append(shapes, boardtest.Tower(1, 159)) // all 240 pairs are open at once
	played := 0
	for i, b := range shapes {
		g, _ := rules.NewGraph(b.Tiles)
		one, other := random.New(random.Seed(i), 0), random.New(random.Seed(i), 0)
		quick, plain := newLifter(g, nil, false), newLifter(g, nil, false)
		plain.small = nil
		if !slices.Equal(quick.liftFreely(one, nil), plain.liftFreely(other, nil)) {
			t.Fatalf("shape %d is emptied differently", i)
		}
		groups := chance.Perm(len(b.Tiles))
		for tile := range groups {
			groups[tile] /= 4
		}
		p := NewPlayer(g)
		p.Sit(groups)
		if p.isSmall {
			played++
			twin, portable := *one, *one
			for range 20 {
				if p.small.play(&twin) != p.small.portablePlay(&portable) || twin != portable {
					t.Fatalf("shape %d: the twins play different games", i)
				}
			}
		}
		got := p.Tally(false, one, 20)
		p.isSmall = false
		if want := p.Tally(false, other, 20); got != want || *one != *other {
			t.Fatalf("shape %d: %v, and not %v", i, got, want)
		}
	}
	if played < 300 {
		t.Errorf("only %d shapes were small", played)
	}
}
