package recipe_test

import (
	"fmt"

	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/recipe"
)

func ExampleTable_Apply() {
	var options gen.Options
	fmt.Println(recipe.Deal.Apply(&options, recipe.Given{"depth": "2"}, "."), options.Fair)
	fmt.Println(recipe.Deal.Apply(&options, recipe.Given{"depth": "2", "fair": "false"}, "."))
	// Output:
	// <nil> true
	// depth: it needs fair, which is turned off; leave out one of the two
}
