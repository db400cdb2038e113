package rate_test

import (
	"context"
	"errors"
	"reflect"
	"testing"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/gen/rate"
)

func rated(t *testing.T, b *boards.Board, o rate.Options) *rate.Report {
	t.Helper()
	r, err := rate.Board(t.Context(), b, o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestTheTurtleAgreesWithThePublishedStudy(t *testing.T) {
	r := rated(t, library.Get("turtle"), rate.Options{})
	for name, c := range map[string][3]float64{
		"unwinnable": {r.Unwinnable.Rate, 0.030, 0.012}, "stacked": {r.Stacked.Rate, 0.0155, 0.009},
		"random":             {r.RandomWins.Rate, 0.402, 0.03},
		"careful":            {r.CarefulWins.Rate, 0.614, 0.15},
		"on shuffles":        {r.RandomShuffleWins.Rate, 0.059, 0.016},
		"moves after losing": {float64(r.MovesAfterLosing.Median), 22, 3},
		"ten earlier":        {r.LostTenEarlier.Rate, 0.84, 0.05},
		"left when lost":     {float64(r.LeftWhenLost.Median), 84, 8},
		"left when stuck":    {float64(r.LeftWhenStuck.Median), 36, 6},
		"beyond a shuffle":   {r.BeyondShuffle.Rate, 0.056, 0.025},
	} {
		t.Log(name, c)
		if c[0] < c[1]-c[2] || c[0] > c[1]+c[2] {
			t.Errorf("%s is %v, not within %v of %v", name, c[0], c[2], c[1])
		}
	}
}

func TestJobsChangeNothing(t *testing.T) {
	one := rated(t, library.Get("blitz"), rate.Options{Games: 100, Shuffles: 50, Jobs: 1})
	four := rated(t, library.Get("blitz"), rate.Options{Games: 100, Shuffles: 50, Jobs: 4})
	if one.RandomWins.Of != 100 || !reflect.DeepEqual(one, four) {
		t.Errorf("%+v\n%+v", one, four)
	}
}

func TestABoardThatIsNeverLost(t *testing.T) {
	r := rated(t, boardtest.Tower(0, 8), rate.Options{Games: 100, Shuffles: 100})
	want := (rate.Share{Count: 100, Of: 100, Rate: 1, Low: 0.963, High: 1})
	if r.RandomWins != want || r.Sections()[1].Rows[0].Sample != "none" {
		t.Errorf("%+v", r)
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := rate.Board(ctx, library.Get("turtle"), rate.Options{Progress: func(int, int) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}
