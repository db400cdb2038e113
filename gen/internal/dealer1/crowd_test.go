package dealer1

import (
	"testing"

	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate"
)

func BenchmarkCrowd(b *testing.B) {
	board := library.Get("goblet")
	g, _ := rules.NewGraph(board.Tiles)
	hand := NewBoard(g, validate.Board(board).Order, Options{Deck: faces.Standard()}).NewHand()
	crowd := NewCrowd(g, nil)
	source := random.New(1, 2)
	seed := random.Seed(0)
	for b.Loop() {
		seed++
		deal, _ := hand.Deal(seed, make([]string, len(board.Tiles)))
		crowd.Sit(deal.Groups)
		wholeCrowd.Tally(source, 1000, 0, func(who int) int { return crowd.Play(who, source, nil) })
	}
}
