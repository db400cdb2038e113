package table_test

import (
	"fmt"
	"log"

	"github.com/mahsmith/mahsmith/gen/table"
)

func Example() {
	wall, err := table.Bake(42, table.Options{Seats: 4})
	if err != nil {
		log.Fatal(err)
	}
	game, err := table.NewGame(wall)
	for err == nil && game.Outcome == nil {
		err = game.Apply(game.Computer(table.Hard, wall.Seed))
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Winds[game.Outcome.Winner], game.Outcome.Score.Points)
	// Output: North 12
}
