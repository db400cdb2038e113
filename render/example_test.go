package render_test

import (
	"fmt"
	"log"

	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/render"
)

func ExampleBoard() {
	scene, err := render.Board(render.Picture{Board: library.Get("turtle")}, render.Options{Size: 256})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d %.5s\n", scene.Width, scene.SVG())
	// Output: 256 <?xml
}
