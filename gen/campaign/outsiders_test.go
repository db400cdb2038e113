package campaign_test

import (
	"math"
	"math/rand/v2"

	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/validate/replay"
)

// An outsider is a player that shares no code with the crowd, and took no part in choosing any deal. Unlike the
// crowd it judges every tile anew at each move, in floating point and with normal noise.
type outsider struct {
	name                              string
	height, beneath, row, frees, edge float64
	lastPair, allFour                 float64
	noise, overlooks                  float64
}

var outsiders = []outsider{
	{name: "top down", height: 1, beneath: 0.2, lastPair: 1, allFour: 1, noise: 0.7, overlooks: 0.15},
	{name: "row ends", height: 0.2, row: 0.5, lastPair: 0.5, allFour: 0.5, noise: 0.8, overlooks: 0.2},
	{name: "tidy", height: 0.6, beneath: 0.6, row: 0.25, lastPair: 10, allFour: 10, noise: 0.5, overlooks: 0.1},
	{name: "opener", frees: 1, height: 0.3, allFour: 3, noise: 0.6, overlooks: 0.25},
	{name: "casual", height: 0.4, edge: 0.3, allFour: 1, noise: 1.5, overlooks: 0.4},
	{name: "random", noise: 1},
	{name: "sharp", height: 1, beneath: 1, row: 0.5, lastPair: 20, allFour: 20, noise: 0.3, overlooks: 0.05},
}

func (o outsider) winRate(level campaign.Level, games int) float64 {
	matcher, _ := faces.NewMatcher(level.Match)
	groups := matcher.Groups(level.Deal.Faces)
	checker := replay.New(level.Board.Tiles)
	chance := rand.New(rand.NewPCG(uint64(level.Number), uint64(len(o.name))))
	wins := 0
	for range games {
		if o.wins(level, checker, groups, chance) {
			wins++
		}
	}
	return 100 * float64(wins) / float64(games)
}

func (o outsider) wins(level campaign.Level, checker *replay.Checker, groups []int, chance *rand.Rand) bool {
	gone := make([]bool, len(groups))
	left := make([]int, len(groups)+1)
	for _, group := range groups {
		left[group]++
	}
	blocked := make([][]int, len(groups))
	for tile, b := range checker.Blockers() {
		for _, list := range [][]int{b.Over, b.Left, b.Right} {
			for _, blocker := range list {
				blocked[blocker] = append(blocked[blocker], tile)
			}
		}
	}
	free := make([][]int, len(left))
	for range len(groups) / 2 {
		for group := range free {
			free[group] = free[group][:0]
		}
		for tile := range gone {
			if checker.IsFree(tile, gone) {
				free[groups[tile]] = append(free[groups[tile]], tile)
			}
		}
		best, move := math.Inf(-1), [2]int{}
		for group, tiles := range free {
			for i, a := range tiles {
				for _, b := range tiles[:i] {
					score := o.worth(level, checker, gone, blocked, a) + o.worth(level, checker, gone, blocked, b) +
						o.noise*chance.NormFloat64()
					if left[group] == 2 {
						score += o.lastPair
					} else if left[group] == len(tiles) {
						score += o.allFour
					}
					if chance.Float64() < o.overlooks {
						score -= 1000
					}
					if score > best {
						best, move = score, [2]int{a, b}
					}
				}
			}
		}
		if math.IsInf(best, -1) {
			return false
		}
		gone[move[0]], gone[move[1]] = true, true
		left[groups[move[0]]] -= 2
	}
	return true
}

func (o outsider) worth(level campaign.Level, checker *replay.Checker, gone []bool, blocked [][]int, tile int) float64 {
	tiles := level.Board.Tiles
	t := tiles[tile]
	worth := o.height*float64(t.Z) + o.edge*math.Abs(float64(t.X-7))/2
	for other, u := range tiles {
		if o.row > 0 && !gone[other] && u.Z == t.Z && u.Y == t.Y {
			worth += o.row
		}
	}
	for _, other := range blocked[tile] {
		if gone[other] {
			continue
		}
		if tiles[other].Z < t.Z {
			worth += o.beneath
		}
		if o.frees > 0 && !checker.IsFree(other, gone) {
			gone[tile] = true
			if checker.IsFree(other, gone) {
				worth += o.frees
			}
			gone[tile] = false
		}
	}
	return worth
}

// roughness is the scatter of some win rates about their own straight line, and the neighbours 30 points apart.
func roughness(rates []float64) (scatter float64, jumps int) {
	n := float64(len(rates))
	var mean, slope, spread float64
	for _, rate := range rates {
		mean += rate / n
	}
	for i, rate := range rates {
		x := float64(i) - (n-1)/2
		slope += x * (rate - mean)
		spread += x * x
		if i > 0 && math.Abs(rate-rates[i-1]) >= 30 {
			jumps++
		}
	}
	for i, rate := range rates {
		scatter += math.Pow(rate-mean-slope/spread*(float64(i)-(n-1)/2), 2) / n
	}
	return math.Sqrt(scatter), jumps
}
