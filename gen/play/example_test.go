package play_test

import (
	"fmt"
	"log"
	"time"

	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/gen/play"
)

func Example() {
	setup, err := play.Deal(library.Get("turtle"), nil, 42)
	if err != nil {
		log.Fatal(err)
	}
	game, err := play.New(setup)
	if err != nil {
		log.Fatal(err)
	}
	pair := game.OpenPairs()[0]
	game.Tap(pair[0], time.Now())
	event := game.Tap(pair[1], time.Now())
	fmt.Println(event.Kind, event.Points, game.Left())
	// Output: matched 240 142
}
