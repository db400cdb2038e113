package pack

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/player"
	"github.com/mahsmith/mahsmith/gen/random"
)

// This file checks what a deal of ours says about itself. In another game's pack the same keys may mean anything.

// checkClaims makes every check that costs no more than a replay.
func (c *Contents) checkClaims(d *Deal, b *Board) error {
	if d.malformed != nil {
		return d.malformed
	}
	if c.Version == Version && c.choice == (RuleChoice{}) && (d.isNewest() || b.Marks != nil) {
		return errors.New("it has a tray or marks, so its pack must have version 2, or older readers would misread it")
	}
	if err := d.checkScattered(b); err != nil {
		return err
	}
	tiles := b.Tiles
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

// checkScattered checks that a deal has all its board's marks, and as many scattered ones as its options say.
func (d *Deal) checkScattered(b *Board) error {
	if d.Marks == nil && d.Options == nil {
		return nil
	}
	marks := b.MarksOf(d)
	for _, m := range b.Marks {
		if marks.Of(m.Tile).Meaning() != m.Meaning() {
			return fmt.Errorf("it lacks the mark that its board has on tile %d", m.Tile)
		}
	}
	for name, test := range map[string]func(boards.Mark) bool{
		"down":  func(m boards.Mark) bool { return m.Down },
		"goals": func(m boards.Mark) bool { return m.Goal },
		"locks": func(m boards.Mark) bool { return m.Lock != "" },
	} {
		count := strconv.Itoa(len(marks.Where(test)) - len(b.Marks.Where(test)))
		if cmp.Or(d.Options[name], count) != count {
			return errors.New("its marks are not as many as its options say")
		}
	}
	return nil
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
	case d.Picks != nil && !slices.Equal(again.Picks, d.Picks):
		return errors.New("its seed and options give other picks")
	case !again.Marks.Equal(d.Marks):
		return errors.New("its seed and options give other marks")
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
	recipe := fmt.Sprint(d.Recipe(), d.Rules)
	if known, ok := j.tools().makers.Load(recipe); ok {
		return known.(*Maker), nil
	}
	maker, err := NewMaker(&boards.Board{ID: j.ID, Tiles: j.Tiles, Marks: j.Marks, Rules: d.Rules}, o, false)
	if err == nil {
		j.tools().makers.Store(recipe, maker)
	}
	return maker, err
}
