package load_test

import (
	"fmt"

	"github.com/mahsmith/mahsmith/boards/load"
)

func ExampleBoards() {
	found, _ := load.Boards("turtle", "turtel")
	for _, b := range found {
		fmt.Println(b.ID, len(b.Tiles), b.Err())
	}
	// Output:
	// turtle 144 <nil>
	// turtel 0 no such file, folder or built-in board; did you mean "turtle"?
}
