package solve_test

import (
	"fmt"
	"log"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/validate/solve"
)

func Example() {
	solver, err := solve.New([]boards.Tile{{X: 0}, {X: 2}, {X: 4}, {X: 6}})
	if err != nil {
		log.Fatal(err)
	}
	var equalFaces faces.Matcher
	result, err := solver.Solve(equalFaces.Groups([]string{"a", "b", "a", "b"}), solve.Options{})
	fmt.Println(result.Solvable, result.Cause, err)
	// Output: no side <nil>
}
