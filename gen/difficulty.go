package gen

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/gen/player"
	"github.com/mahsmith/mahsmith/validate/replay"
)

// A Difficulty is a place in a board's own range of deals. Empty means any deal.
type Difficulty string

// The difficulties, by how often a random player wins.
const (
	Easy   Difficulty = "easy"
	Medium Difficulty = "medium"
	Hard   Difficulty = "hard"
)

// ParseDifficulty reads easy, medium, hard, or any for none.
func ParseDifficulty(text string) (Difficulty, error) {
	switch d := Difficulty(strings.ToLower(text)); d {
	case Easy, Medium, Hard:
		return d, nil
	case "any", "":
		return "", nil
	}
	return "", fmt.Errorf("there is no difficulty %q: give easy, medium, hard or any", text)
}

// A Band is a range of a player's win rate, in wins per player.Scale games.
type Band struct{ Low, High int }

var bandForm = regexp.MustCompile(`^ *(\d*\.?\d+)%? *: *(\d*\.?\d+)%? *$`)

// ParseBand reads LOW:HIGH in percent, such as 20:35, or as shares, such as 0.2:0.35.
func ParseBand(text string) (*Band, error) {
	refusal := fmt.Errorf("a win rate is LOW:HIGH in percent from 0 to 100, such as 20:35, not %q", text)
	parts := bandForm.FindStringSubmatch(text)
	if parts == nil {
		return nil, refusal
	}
	low, _ := new(big.Rat).SetString(parts[1])
	high, _ := new(big.Rat).SetString(parts[2])
	if low.Cmp(high) >= 0 || high.Cmp(big.NewRat(100, 1)) > 0 {
		return nil, refusal
	}
	unit := big.NewRat(player.Scale, 100)
	if strings.Contains(text, ".") && !strings.Contains(text, "%") && high.Cmp(big.NewRat(1, 1)) <= 0 {
		unit.SetInt64(player.Scale)
	}
	scaled := func(r *big.Rat) int {
		r.Mul(r, unit)
		return int(new(big.Int).Quo(r.Num(), r.Denom()).Int64())
	}
	return &Band{scaled(low), scaled(high)}, nil
}

func (b Band) String() string { return percent(b.Low) + ":" + percent(b.High) }

func percent(rate int) string { return fmt.Sprintf("%g%%", float64(rate)*100/player.Scale) }

// Aim names the difficulty or the band that is asked for, if any.
func (o Options) Aim() string {
	if o.WinRate != nil {
		return o.WinRate.String()
	}
	return string(o.Difficulty)
}

// Check refuses options that no board could meet.
func (o Options) Check() error {
	if err := CheckDealer(o.Dealer); err != nil {
		return err
	}
	if o.Difficulty != "" && !slices.Contains([]Difficulty{Easy, Medium, Hard}, o.Difficulty) {
		return fmt.Errorf("there is no difficulty %q", o.Difficulty)
	}
	switch b := o.WinRate; {
	case o.Depth != nil && !o.Fair:
		return errors.New("only a fair deal has a depth")
	case o.Depth != nil && (*o.Depth < 0 || *o.Depth > replay.MostKinds):
		return fmt.Errorf("a depth is from 0 to %d, not %d", replay.MostKinds, *o.Depth)
	case o.Player < player.Random || o.Player > player.Crowd:
		return fmt.Errorf("there is no player %d", o.Player)
	case o.Audience != player.Audience{} && o.Player != player.Crowd:
		return errors.New("only the crowd can be fitted to an audience")
	case o.Audience.Check() != nil:
		return o.Audience.Check()
	case b != nil && o.Difficulty != "":
		return errors.New("give a difficulty or a win rate, not both")
	case b != nil && (b.Low < 0 || b.Low > b.High || b.High > player.Scale):
		return fmt.Errorf("%v is no range of win rates", b)
	case min(o.Slots, o.Kinds, o.Down, o.Goals, o.Locks) < 0:
		return errors.New("slots, kinds and marks can't be fewer than none")
	case o.Rules == "": // they are the board's
		return nil
	}
	r, err := boards.RulesNamed(o.Rules, o.Slots)
	return cmp.Or(err, o.checkWith(r))
}

// checkWith refuses options that some rules have no use for.
func (o Options) checkWith(r boards.Rules) error {
	switch {
	case r.HasTray() && o.Fair:
		return fmt.Errorf("the rules %s have no fair deals, so turn fair off; each deal can still be won, but with "+
			"a tray a player must pick tiles before their partners are in view", r.Name())
	case r.HasTray() && o.Apart:
		return fmt.Errorf("the rules %s lift one tile at a time, so there are no pairs to keep apart", r.Name())
	}
	return nil
}

// A BandError says that the search for a win rate ended outside the band.
type BandError struct {
	Band    Band
	Reached int // the nearest rate, in wins per player.Scale games
}

func (e *BandError) Error() string {
	return fmt.Sprintf("no deal with a win rate of %s to %s was found; the nearest reached was %s",
		percent(e.Band.Low), percent(e.Band.High), percent(e.Reached))
}
