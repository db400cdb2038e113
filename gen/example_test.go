package gen_test

import (
	"fmt"
	"log"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/gen"
)

func ExampleDealer() {
	dealer, err := gen.NewDealer(library.Get("turtle"), gen.Options{Difficulty: gen.Hard})
	if err != nil {
		log.Fatal(err)
	}
	deal, err := dealer.Deal(42)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(deal.Faces[:4], len(deal.Solution), "moves; won", deal.Measured.Wins, "of", deal.Measured.Games)
	// Output: [9s 8p 6z 2p] 72 moves; won 57 of 2000
}

func ExampleReshuffle() {
	stack := []boards.Tile{{Z: 0}, {Z: 1}}
	_, err := gen.Reshuffle(stack, []string{"1m", "1m"}, nil, 1)
	fmt.Println(err)
	// Output: these spots can't be emptied
}
