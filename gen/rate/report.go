package rate

import (
	"fmt"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/gen/random"
)

// A Report is how hard a board is.
type Report struct {
	ID     string       `json:"id"`
	Name   string       `json:"name"`
	Tiles  int          `json:"tiles"`
	Layers int          `json:"layers"`
	Seed   random.Seed  `json:"seed"`
	Rules  boards.Rules `json:"rules,omitzero"`

	// On built deals, one game to a deal.
	RandomWins  Share  `json:"random_wins"`
	CarefulWins Share  `json:"careful_wins"`
	CrowdWins   Share  `json:"crowd_wins"`
	WeakWins    Share  `json:"crowd_weak_wins"`   // its weakest quarter's
	StrongWins  Share  `json:"crowd_strong_wins"` // and its strongest quarter's
	DealWinRate Spread `json:"deal_win_rate"`     // in percent, over deals that are played GamesADeal times

	// On the random player's lost games.
	LeftWhenStuck Spread    `json:"left_when_stuck"`
	BeyondShuffle Share     `json:"beyond_shuffle"`
	Heat          []float64 `json:"heat"` // for each tile, the share of those games that leave it
	// The losing move is the one after which the deal can't be won.
	MovesAfterLosing Spread `json:"moves_after_losing"`
	LostTenEarlier   Share  `json:"lost_ten_earlier"`
	LeftWhenLost     Spread `json:"left_when_lost"`

	// On plain shuffles.
	Unwinnable        Share `json:"shuffles_unwinnable"`
	Stacked           Share `json:"shuffles_stacked"`
	RandomShuffleWins Share `json:"shuffles_random_wins"`

	// Undecided counts the questions that ran out of budget. Each is left out of the figure that it was asked for.
	Undecided int `json:"undecided"`
}

// A Row is one figure of a report, in words.
type Row struct{ Label, Value, Interval, Sample string }

// A Section is some rows under a heading.
type Section struct {
	Heading string
	Rows    []Row
}

// Sections returns the report as a table.
func (r *Report) Sections() []Section {
	rates := r.DealWinRate.row(
		fmt.Sprintf("Median deal's win rate (range %d to %d%%)", r.DealWinRate.Least, r.DealWinRate.Most),
		"%",
		fmt.Sprintf("deals x %d games", GamesADeal),
	)
	sections := []Section{
		{"Built deals", []Row{
			r.RandomWins.row("Random player wins"),
			r.CarefulWins.row("Careful player wins"),
			r.CrowdWins.row("The crowd wins"),
			r.WeakWins.row("Its weakest quarter wins"),
			r.StrongWins.row("Its strongest quarter wins"),
			rates,
		}},
		{"The random player's losses", []Row{
			r.LeftWhenStuck.row("Median tiles left when stuck", "", "games"),
			r.BeyondShuffle.row("No shuffle could save it"),
			r.MovesAfterLosing.row("Median moves from losing move to stuck", "", "games"),
			r.LostTenEarlier.row("Lost 10 or more moves earlier"),
			r.LeftWhenLost.row("Median tiles left after the losing move", "", "games"),
		}},
		{
			"Plain shuffles",
			[]Row{
				r.Unwinnable.row("Can't be won"),
				r.Stacked.row("A kind is stacked on itself"),
				r.RandomShuffleWins.row("Random player wins"),
			},
		},
	}
	if r.Rules.HasTray() { // these two have a meaning only for pairs
		sections[1].Rows = slices.Delete(sections[1].Rows, 1, 2)
		sections[2].Rows = slices.Delete(sections[2].Rows, 1, 2)
	}
	if r.Undecided > 0 {
		sections = append(sections, Section{
			"Left out", []Row{{"Undecided within the budget", fmt.Sprint(r.Undecided), "", ""}},
		})
	}
	return sections
}
