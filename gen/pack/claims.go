package pack

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/player"
	"github.com/mahsmith/mahsmith/gen/random"
)

// This file checks what a deal of ours says about itself. In another game's pack the same keys may mean anything.

// checkClaims makes every check that costs no more than a replay.
func (c *Contents) checkClaims(d *Deal, tiles []boards.Tile) error {
	if d.malformed != nil {
		return d.malformed
	}
	if d.Date != "" {
		if _, err := time.Parse(time.DateOnly, d.Date); err != nil {
			return fmt.Errorf("%.30q is not a date", d.Date)
		}
	}
	if d.Apart {
		for number, move := range d.Solution {
			if shareAnEdge(tiles[move[0]], tiles[move[1]]) {
				return fmt.Errorf(`it says "apart", and move %d, [%d,%d], takes tiles that share an edge`,
					number+1, move[0], move[1])
			}
		}
	}
	if err := c.checkRefills(d); err != nil {
		return err
	}
	return d.checkDifficulty()
}

// shareAnEdge asks whether half a step along one axis would make two tiles overlap.
func shareAnEdge(a, b boards.Tile) bool {
	return b.Overlaps(a.Moved(1, 0)) || b.Overlaps(a.Moved(-1, 0)) || b.Overlaps(a.Moved(0, 1)) ||
		b.Overlaps(a.Moved(0, -1))
}

var plainFaces = faces.Plain()

func (c *Contents) checkRefills(d *Deal) error {
	if d.Refills == nil {
		return nil
	}
	if len(d.Refills) != gen.RefillCount {
		return fmt.Errorf("its refills are %d faces, and must be %d", len(d.Refills), gen.RefillCount)
	}
	seed, err := random.ParseSeed(d.Seed)
	fromSeed := err == nil && gen.CheckDealer(c.Dealer) == nil
	if fromSeed && slices.Equal(d.Refills, gen.Refills(seed)) {
		return nil
	}
	for i, face := range d.Refills {
		if !slices.Contains(plainFaces, face) {
			return fmt.Errorf("refill %d is %.30q, which is not one of the 34 plain faces", i+1, face)
		}
	}
	if fromSeed {
		return errors.New("its refills are not those of its seed")
	}
	return nil
}

func (d *Deal) checkDifficulty() error {
	if d.Difficulty == "" && d.Options == nil {
		return nil
	}
	o, err := d.options()
	if err != nil || o.WinRate == nil || d.Games == 0 {
		return err
	}
	// The recorded games are fresh ones, so they may miss the band by their sampling error, but not by five times that.
	const slack = 6 * player.Scale / 100
	rate := player.Tally{Games: d.Games, Wins: d.Wins}.Rate()
	if rate < o.WinRate.Low-slack || rate > o.WinRate.High+slack {
		return fmt.Errorf("its win rate of %d%% is far from its band, %v", 100*d.Wins/d.Games, o.WinRate)
	}
	return nil
}

// Redeal deals a deal's seed again with the options that it names, and refuses it if anything differs. That
// proves what no replay can, such as a difficulty, and takes as long as dealing did.
func (c *Contents) Redeal(d *Deal) error {
	maker, err := c.makerOf(d)
	if err != nil {
		return fmt.Errorf("it can't be dealt again: %w", err)
	}
	seed, err := random.ParseSeed(d.Seed)
	if err != nil {
		return fmt.Errorf("it can't be dealt again: %w", err)
	}
	again, err := maker.Deal(seed)
	switch {
	case err != nil:
		return fmt.Errorf("its seed gives no deal: %w", err)
	case !slices.Equal(again.Faces, d.Faces):
		return errors.New("its seed and options give other faces")
	case d.Solution != nil && !reflect.DeepEqual(again.Solution, d.Solution):
		return errors.New("its seed and options give another solution")
	case again.Wins != d.Wins || again.Games != d.Games:
		return fmt.Errorf("its seed and options give %d wins in %d games, not %d in %d",
			again.Wins, again.Games, d.Wins, d.Games)
	}
	return nil
}

func (c *Contents) makerOf(d *Deal) (*Maker, error) {
	j, err := c.judgeOf(d)
	if err != nil {
		return nil, err
	}
	if j.deck == nil {
		return nil, errors.New("the pack is not ours, or names no deck")
	}
	o, err := d.options()
	if err != nil {
		return nil, err
	}
	o.Deck = j.deck
	o.Dealer = c.Dealer
	recipe := d.Recipe()
	if known, ok := j.tools().makers.Load(recipe); ok {
		return known.(*Maker), nil
	}
	maker, err := NewMaker(&boards.Board{ID: j.ID, Tiles: j.Tiles}, o, false)
	if err == nil {
		j.tools().makers.Store(recipe, maker)
	}
	return maker, err
}
