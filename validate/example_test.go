package validate_test

import (
	"fmt"

	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/validate"
)

func ExampleBoard() {
	file := boardfile.Parse("stack.toml", []byte(`layer = [{ grid = "[]" }, { grid = "[]" }]`))
	report := validate.Board(file.Board)
	fmt.Println(report.Count, report.Emptiable, report.Diagnostics[0].Code, report.Diagnostics[0].Tiles)
	// Output: 2 no not-emptiable [0 1]
}
