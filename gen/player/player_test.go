package player_test

import (
	"slices"
	"testing"

	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/player"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate/replay"
)

// A game must go the same way for as long as two tiles whose faces were swapped both stay covered.
func TestTheCrowdPlaysLegallyAndNeverPeeks(t *testing.T) {
	matcher, _ := faces.NewMatcher(faces.Standard().Match)
	for i, b := range library.All() {
		if b.Rules.HasTray() || b.Marks != nil {
			continue
		}
		graph, _ := rules.NewGraph(b.Tiles)
		dealer, _ := gen.NewDealer(b, gen.Options{})
		deal, _ := dealer.Deal(1)
		p, checker := player.New(graph), replay.New(b.Tiles)
		blockers := checker.Blockers()
		for seed := range random.Seed(8) {
			groups := matcher.Groups(deal.Faces)
			p.Sit(groups)
			moves := slices.Clone(p.Play(player.Crowd, random.New(seed, uint64(i))))
			gone := make([]bool, len(groups))
			var covered []int
			for k, move := range moves {
				areFree := checker.IsFree(move[0], gone) && checker.IsFree(move[1], gone)
				if groups[move[0]] != groups[move[1]] || !areFree {
					t.Fatalf("%s: move %d is not legal", b.ID, k)
				}
				for tile := 0; k == len(moves)/3 && tile < len(gone); tile++ {
					if slices.ContainsFunc(blockers[tile].Over, func(over int) bool { return !gone[over] }) {
						covered = append(covered, tile)
					}
				}
				gone[move[0]], gone[move[1]] = true, true
			}
			for k := range len(covered) / 2 {
				groups[covered[2*k]], groups[covered[2*k+1]] = groups[covered[2*k+1]], groups[covered[2*k]]
			}
			p.Sit(groups)
			again := p.Play(player.Crowd, random.New(seed, uint64(i)))
			if !slices.Equal(again[:len(moves)/3], moves[:len(moves)/3]) {
				t.Fatalf("%s: covered faces changed the game", b.ID)
			}
		}
	}
}

func TestAFitFindsThePlayersWhoAlwaysWin(t *testing.T) {
	var outcomes []player.Outcome
	for wins := range 21 {
		poll := &player.Poll{}
		for who := range poll {
			poll[who] = player.Tally{Games: 20, Wins: wins}
		}
		outcomes = append(outcomes, player.Outcome{Poll: poll, Attempts: 1000, Wins: 400 + 30*wins})
	}
	if low, high := player.FitAudience(outcomes).Reach(); low < 3700 || low > 4100 || high < 9800 {
		t.Errorf("the reach is %d to %d, not about 40 to 100%%", low, high)
	}
	few := []player.Outcome{{Poll: outcomes[4].Poll, Attempts: 2, Wins: 2}}
	if low, _ := player.FitAudience(few).Reach(); low > 1000 {
		t.Errorf("two games moved the least win rate to %d", low)
	}
}
