package gen

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/gen/player"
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

// A Band is a range of a random player's win rate, in wins per player.Scale games.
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

func (o Options) check() error {
	if o.Difficulty != "" && !slices.Contains([]Difficulty{Easy, Medium, Hard}, o.Difficulty) {
		return fmt.Errorf("there is no difficulty %q", o.Difficulty)
	}
	switch b := o.WinRate; {
	case b != nil && o.Difficulty != "":
		return errors.New("give a difficulty or a win rate, not both")
	case b != nil && (b.Low < 0 || b.Low > b.High || b.High > player.Scale):
		return fmt.Errorf("%v is no range of win rates", b)
	}
	return nil
}

// recordedGames measure a chosen deal to about two points either way.
const recordedGames = 2000

// heats are the rounds of picking: so many deals each play so many more games.
var heats = [...]struct{ deals, games int }{{128, 24}, {32, 96}, {8, 256}}

func (h *hand) measure(l *layout, games int) player.Tally {
	if h.player == nil {
		h.player = player.New(h.graph)
	}
	h.player.Sit(h.groupsOf(l))
	return h.player.Tally(player.Random, &h.source, games)
}

type candidate struct {
	layout
	player.Tally
}

// closerTo orders tallies by how near they are to a win rate. Where wins don't
// tell, as on a board that is hardly ever won, the tiles left over do.
func closerTo(rate int, a, b player.Tally) int {
	byWins := func(t player.Tally) int { return max(t.Rate()-rate, rate-t.Rate()) }
	byTiles := func(t player.Tally) int {
		if t.Rate() >= rate && rate < player.Scale {
			return -t.MeanLeft()
		}
		return t.MeanLeft()
	}
	return cmp.Or(byWins(a)-byWins(b), byTiles(a)-byTiles(b))
}

// pick builds many deals and returns the one that order puts first. Order sees the first heat's pooled games.
func (h *hand) pick(order func(a, b, pooled player.Tally) int) (*layout, error) {
	field := make([]candidate, heats[0].deals)
	for i := range field {
		if err := h.build(&field[i].layout); err != nil {
			return nil, err
		}
	}
	var pooled player.Tally
	for number, heat := range heats {
		field = field[:heat.deals]
		for i := range field {
			if field[i].Add(h.measure(&field[i].layout, heat.games)); number == 0 {
				pooled.Add(field[i].Tally)
			}
		}
		slices.SortStableFunc(field, func(a, b candidate) int { return order(a.Tally, b.Tally, pooled) })
	}
	return &field[0].layout, nil
}

func (h *hand) pickByDifficulty(d Difficulty) (*layout, error) {
	return h.pick(func(a, b, pooled player.Tally) int {
		switch d {
		case Easy:
			return closerTo(player.Scale, a, b)
		case Hard:
			return closerTo(0, a, b)
		}
		offMean := func(t player.Tally) int { return max(t.MeanLeft()-pooled.MeanLeft(), pooled.MeanLeft()-t.MeanLeft()) }
		offRate := func(t player.Tally) int { return max(t.Rate()-pooled.Rate(), pooled.Rate()-t.Rate()) }
		return cmp.Or(offRate(a)-offRate(b), offMean(a)-offMean(b))
	})
}
