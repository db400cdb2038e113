package dealer1

import "testing"

func TestABandRulesOutOnlyWhatChanceCannotExplain(t *testing.T) {
	band := Band{Low: 4000, High: 5000}
	for _, c := range []struct {
		wins, games int
		ruledOut    bool
	}{
		{0, 0, false},
		{45, 100, false},
		{25, 100, false},
		{24, 100, true},
		{65, 100, false},
		{66, 100, true},
		{2080, 4000, false},
		{2120, 4000, true},
		{4000, 4000, true},
	} {
		if got := band.RulesOut(Tally{Games: c.games, Wins: c.wins}); got != c.ruledOut {
			t.Errorf("%d wins in %d games: ruled out is %v", c.wins, c.games, got)
		}
	}
}
