package level

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Size is a tile's width and height, in the steps that a file counts in. It is zero where that is not known.
type Size [2]float64

// The sizes that have names, which say what one step is.
var (
	Half  = Size{2, 2}
	Whole = Size{1, 1}
)

var sizeText = regexp.MustCompile(`^(\d*\.?\d+)(?:px)?(?:\s*[x×]\s*(\d*\.?\d+)(?:px)?)?$`)

// ParseSize reads half, whole, 96 or 4x6.
func ParseSize(text string) (Size, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if named, isNamed := (map[string]Size{"": {}, "half": Half, "whole": Whole})[text]; isNamed {
		return named, nil
	}
	var size Size
	if parts := sizeText.FindStringSubmatch(text); parts != nil {
		size[X], _ = strconv.ParseFloat(parts[1], 64) // the pattern has checked both
		size[Y], _ = strconv.ParseFloat(cmp.Or(parts[2], parts[1]), 64)
	}
	if min(size[X], size[Y]) <= 0 || max(size[X], size[Y]) > 1e9 {
		return Size{}, fmt.Errorf("a unit is half, whole or a tile's size, such as 96 or 4x6; not %q", text)
	}
	return size, nil
}

func (s Size) String() string {
	switch {
	case s == Half:
		return "half"
	case s == Whole:
		return "whole"
	case s[X] == s[Y]:
		return Digits(s[X])
	}
	return Digits(s[X]) + "x" + Digits(s[Y])
}

// Digits writes a number without an exponent or the noise of arithmetic.
func Digits(value float64) string { return strconv.FormatFloat(rounded(value), 'f', -1, 64) }

func rounded(value float64) float64 { return math.Round(value*1e6)/1e6 + 0 }

// A Scale is what positions alone show about the size of their tiles.
type Scale struct {
	Size    Size // half or whole, whichever fits better
	Likely  Size // the size at which most neighbours touch
	Touches bool // at the Size, two tiles of a layer meet, if only at a corner
	IsPlain bool
}

// ScaleOf takes a step for half a tile or a whole one, and checks that tiles then lie against each other.
func ScaleOf(spots []Spot) Scale {
	places := map[[3]float64]bool{}
	hasFractions := false
	for _, spot := range spots {
		at := [3]float64{rounded(spot.Values[X]), rounded(spot.Values[Y]), spot.Values[Z]}
		places[at] = true
		hasFractions = hasFractions || at[X] != math.Trunc(at[X]) || at[Y] != math.Trunc(at[Y])
	}
	crowded := 0
	for at := range places {
		if hasNeighbour(places, at) {
			crowded++
		}
	}
	s := Scale{Size: Half, IsPlain: true}
	if hasFractions || crowded > 0 {
		s.Size = Whole
		// A few overlaps are more likely slips in a file of half tiles.
		s.IsPlain = hasFractions || 2*crowded >= len(places)
	}
	s.Touches = Touches(spots, s.Size)
	sides := [2]bool{sharesSide(places, s.Size, X), sharesSide(places, s.Size, Y)}
	isStepped := s.Size == Half && hasManyCorners(places, Half)
	s.Likely = Size{pitch(places, X), pitch(places, Y)}
	isOneStack := s.Likely == Size{} && !differ(places, X) && !differ(places, Y)
	s.IsPlain = s.IsPlain && (s.Touches || isOneStack)
	for _, axis := range []Axis{X, Y} {
		step := s.Likely[axis]
		// Tiles that lie side by side one way, and evenly apart the other, are more likely oblong.
		isSpaced := sides[1-axis] && !sides[axis] && !isStepped && isMultiple(places, axis, step/2)
		if step != 0 && (isSpaced || step < 0.9*s.Size[axis]) {
			s.IsPlain = false
		}
	}
	s.Likely = Size{cmp.Or(s.Likely[X], s.Likely[Y], s.Size[X]), cmp.Or(s.Likely[Y], s.Likely[X], s.Size[Y])}
	return s
}

// hasNeighbour looks for a place that is one step away, straight or diagonally.
func hasNeighbour(places map[[3]float64]bool, at [3]float64) bool {
	for _, dx := range []float64{-1, 0, 1} {
		for _, dy := range []float64{-1, 0, 1} {
			if (dx != 0 || dy != 0) && places[[3]float64{at[X] + dx, at[Y] + dy, at[Z]}] {
				return true
			}
		}
	}
	return false
}

func sharesSide(places map[[3]float64]bool, size Size, axis Axis) bool {
	for at := range places {
		for _, aside := range []float64{-0.5, 0, 0.5} {
			other := at
			other[axis] = rounded(at[axis] + size[axis])
			other[1-axis] = rounded(at[1-axis] + aside*size[1-axis])
			if places[other] {
				return true
			}
		}
	}
	return false
}

// hasManyCorners reports whether tiles often meet corner to corner, as rows do that climb like stairs.
func hasManyCorners(places map[[3]float64]bool, size Size) bool {
	corners := 0
	for at := range places {
		for _, dx := range []float64{-size[X], size[X]} {
			if places[[3]float64{rounded(at[X] + dx), rounded(at[Y] + size[Y]), at[Z]}] {
				corners++
			}
		}
	}
	return 5*corners > len(places)
}

// Touches reports whether any two tiles of a layer meet, if only at a corner.
func Touches(spots []Spot, size Size) bool {
	const slack = 0.02
	for i, a := range spots {
		for _, b := range spots[:i] {
			dx := math.Abs(a.Values[X]-b.Values[X]) / size[X]
			dy := math.Abs(a.Values[Y]-b.Values[Y]) / size[Y]
			if a.Values[Z] == b.Values[Z] && math.Abs(max(dx, dy)-1) < slack {
				return true
			}
		}
	}
	return false
}

// pitch returns the distance that is most common between neighbours in a row or a column, or 0 if there are none.
func pitch(places map[[3]float64]bool, axis Axis) float64 {
	lines := map[[2]float64][]float64{}
	for at := range places {
		line := [2]float64{at[1-axis], at[Z]}
		lines[line] = append(lines[line], at[axis])
	}
	counts := map[float64]int{}
	for _, line := range lines {
		slices.Sort(line)
		for i := 1; i < len(line); i++ {
			counts[rounded(line[i]-line[i-1])]++
		}
	}
	steps := slices.Sorted(maps.Keys(counts))
	most := slices.Max(append(slices.Collect(maps.Values(counts)), 0))
	// Where gaps are more common than neighbours, the shorter distance is still the tile's.
	for _, step := range steps {
		if 4*counts[step] >= most {
			return step
		}
	}
	return 0
}

func differ(places map[[3]float64]bool, axis Axis) bool {
	values := map[float64]bool{}
	for at := range places {
		values[at[axis]] = true
	}
	return len(values) > 1
}

// isMultiple reports whether all places lie whole steps apart along an axis.
func isMultiple(places map[[3]float64]bool, axis Axis, step float64) bool {
	lowest := math.Inf(1)
	for at := range places {
		lowest = min(lowest, at[axis])
	}
	for at := range places {
		if math.Abs(math.Remainder(at[axis]-lowest, step)) > step/50 {
			return false
		}
	}
	return true
}
