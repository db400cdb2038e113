package pack_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/mahsmith/mahsmith/gen/pack"
)

func ExampleEntries() {
	lines := strings.NewReader(`{"boards": [{"id": "pair", "tiles": [[0,0,0], [2,0,0]]}]}
{"board": "pair", "faces": ["a", "a"], "solution": [[0,1]]}
{"board": "pair", "faces": ["a", "b"], "solution": [[0,1]]}`)
	for entry, err := range pack.Entries(lines) {
		if err != nil {
			log.Fatal(err)
		}
		deal, err := entry.Decode()
		fmt.Println(entry.Number, err == nil && entry.Verify(deal, 0) == nil)
	}
	// Output:
	// 1 true
	// 2 false
}
