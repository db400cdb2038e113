package daily_test

import (
	"fmt"
	"os"

	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/gen/daily"
)

func ExampleBake() {
	dir, _ := os.MkdirTemp("", "daily")
	defer os.RemoveAll(dir)
	key, _ := daily.NewKey("a long random text")
	first, _ := daily.ParseDate("2027-01-01")
	track := &daily.Track{Pool: []daily.Entry{{Board: library.Get("turtle")}}}
	result, err := daily.Bake(daily.Request{Dir: dir, Key: key, Schedule: daily.Schedule{track}, First: first,
		Last: first + 6})
	fmt.Println(result.Index.Last, err)
	// Output: 2027-01-07 <nil>
}
