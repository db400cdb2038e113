package rate

import (
	"fmt"
	"math"
	"slices"

	"github.com/mahsmith/mahsmith/gen/player"
)

// z95 is the normal deviate of a 95% interval.
const z95 = 1.96

// leastSample is the smallest whose extremes hold its median 95 times in 100. Below it no interval is shown.
const leastSample = 6

func interval(sample int, text string) string {
	if sample < leastSample {
		return "too few"
	}
	return text
}

// A Share is a count out of a sample, with Wilson's 95% interval.
type Share struct {
	Count int     `json:"count"`
	Of    int     `json:"of"`
	Rate  float64 `json:"rate"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

func share(count, of int) Share {
	if of == 0 {
		return Share{High: 1}
	}
	n := float64(of)
	p := float64(count) / float64(of)
	middle := p + z95*z95/(2*n)
	reach := z95 * math.Sqrt(p*(1-p)/n+z95*z95/(4*n*n))
	rounded := func(x float64) float64 { return math.Abs(math.Round(x*1e4) / 1e4) }
	return Share{
		count, of, rounded(p), rounded((middle - reach) / (1 + z95*z95/n)), rounded((middle + reach) / (1 + z95*z95/n)),
	}
}

func shareOf(t player.Tally) Share { return share(t.Wins, t.Games) }

func (s Share) row(label string) Row {
	if s.Of == 0 {
		return Row{label, "-", "", "none"}
	}
	return Row{
		label,
		fmt.Sprintf("%.1f%%", 100*s.Rate),
		interval(s.Of, fmt.Sprintf("%.1f to %.1f", 100*s.Low, 100*s.High)),
		fmt.Sprintf("%d of %d", s.Count, s.Of),
	}
}

// A Spread sums up whole numbers: their median with its 95% interval, and a histogram.
type Spread struct {
	Of        int   `json:"of"`
	Median    int   `json:"median"`
	Low       int   `json:"low"`
	High      int   `json:"high"`
	Least     int   `json:"least"`
	Most      int   `json:"most"`
	BinWidth  int   `json:"bin_width"`
	Histogram []int `json:"histogram"` // bin i counts the values from i × BinWidth
}

// spread takes values from 0 to top.
func spread(values []int, top int) Spread {
	const bins = 20
	s := Spread{Of: len(values), BinWidth: max(1, (top+bins-1)/bins)}
	s.Histogram = make([]int, max(1, (top+s.BinWidth-1)/s.BinWidth))
	if s.Of == 0 {
		return s
	}
	slices.Sort(values)
	reach := int(math.Ceil(z95 * math.Sqrt(float64(s.Of)) / 2))
	s.Median = values[s.Of/2]
	s.Low = values[max(s.Of/2-reach, 0)]
	s.High = values[min(s.Of/2+reach, s.Of-1)]
	if s.Of < leastSample {
		s.Low = 0
		s.High = top
	}
	s.Least, s.Most = values[0], values[s.Of-1]
	for _, value := range values {
		s.Histogram[min(value/s.BinWidth, len(s.Histogram)-1)]++
	}
	return s
}

func (s Spread) row(label, unit, sample string) Row {
	if s.Of == 0 {
		return Row{label, "-", "", "none"}
	}
	return Row{
		label,
		fmt.Sprint(s.Median, unit),
		interval(s.Of, fmt.Sprintf("%d to %d", s.Low, s.High)),
		fmt.Sprintf("%d %s", s.Of, sample),
	}
}
