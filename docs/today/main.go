// Today loads a day of a baked calendar and plays it to the end, as a game's server might.
//
//	go run ./docs/today DIR [DATE [TRACK]]
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"time"

	"github.com/mahsmith/mahsmith/gen/daily"
	"github.com/mahsmith/mahsmith/gen/play"
	"github.com/mahsmith/mahsmith/validate/solve"
)

func main() {
	flag.Parse()
	if err := run(flag.Arg(0), cmp.Or(flag.Arg(1), time.Now().Format(time.DateOnly)), flag.Arg(2)); err != nil {
		log.Fatal(err)
	}
}

func run(dir, day, track string) error {
	date, err := daily.ParseDate(day)
	if err != nil {
		return err
	}
	p, err := daily.Load(dir, date, track)
	if err != nil {
		return err
	}
	board := p.Boards[0]
	game, err := play.New(play.Setup{Tiles: board.Tiles, Match: p.Match, Dealt: p.Deals[0].Faces})
	if err != nil {
		return err
	}
	fmt.Printf("%v: %s, %d tiles, %d free\n", date, board.Name, game.Left(), len(game.Free()))

	hint, err := game.Hint(solve.DefaultBudget)
	if err != nil {
		return err
	}
	for _, move := range hint.Solution {
		game.Tap(move[0], time.Now())
		game.Tap(move[1], time.Now())
	}
	fmt.Printf("%d tiles left, %d points\n", game.Left(), game.Score)
	return nil
}
