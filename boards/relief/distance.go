package relief

import (
	"encoding/binary"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
)

// Near is the distance below which two boards pass for versions of one design.
const Near = 0.2

// outlineWeight is what a tile's mere presence counts for, in layers: the eye takes in the outline before the heights.
const outlineWeight = 2

// A Look is a shape made ready to be compared.
type Look struct {
	views  []view // the shape, and those of its mirror images that differ
	mass   int
	layers []int // the area that stands at least so high, for a quick bound
}

// A view holds each point's weight, and the centre of those weights.
type view struct {
	*Map
	momentX, momentY int
	columns, rows    []int32 // the weight in each, for a quick bound
	padded           []uint8 // the weights, with a clear word after each row
}

// LookOf prepares a shape, wherever it lies.
func LookOf(tiles []boards.Tile) *Look {
	m := Of(boards.Canonical(tiles))
	look := &Look{}
	for i, level := range m.levels {
		if level == 0 {
			continue
		}
		m.levels[i] += outlineWeight
		look.mass += int(m.levels[i])
		for z := range int(m.levels[i]) {
			if z == len(look.layers) {
				look.layers = append(look.layers, 0)
			}
			look.layers[z]++
		}
	}
	across := m.flippedAcross()
	for _, image := range []*Map{m, across, m.turned(), across.turned()} {
		if !slices.ContainsFunc(look.views, func(v view) bool { return slices.Equal(v.levels, image.levels) }) {
			look.views = append(look.views, viewOf(image))
		}
	}
	return look
}

func viewOf(m *Map) view {
	v := view{Map: m, columns: make([]int32, m.Width), rows: make([]int32, m.Height)}
	for row := range slices.Chunk(m.levels, max(m.Width, 1)) {
		v.padded = append(append(v.padded, row...), make([]uint8, wordSize)...)
	}
	for i, weight := range m.levels {
		v.columns[i%m.Width] += int32(weight)
		v.rows[i/m.Width] += int32(weight)
		v.momentX += i % m.Width * int(weight)
		v.momentY += i / m.Width * int(weight)
	}
	return v
}

// Distance is the share of their joint bulk that two shapes do not have in common, when one is laid over the other,
// centre on centre and mirrored as fits best. It runs from 0, for the same look, to 1.
func (a *Look) Distance(b *Look) float64 { return a.DistanceUpTo(b, 1) }

// IsNear reports whether the distance is below Near.
func (a *Look) IsNear(b *Look) bool { return a.mass > 0 && a.DistanceUpTo(b, Near) < Near }

// DistanceUpTo returns the distance or a limit, whichever is less. The lower the limit, the faster it is.
func (a *Look) DistanceUpTo(b *Look, limit float64) float64 {
	if a.mass == 0 || b.mass == 0 {
		return min(float64(a.mass+b.mass), 1, limit)
	}
	// Only a bulk in common of more than this can come below the limit.
	common := int(float64(a.mass+b.mass)*(1-limit)/(2-limit)) - 1
	mostInCommon := 0
	for z := range min(len(a.layers), len(b.layers)) {
		mostInCommon += min(a.layers[z], b.layers[z])
	}
	first := &a.views[0]
	for i := 0; i < len(b.views) && mostInCommon > common; i++ {
		second := &b.views[i]
		top, bottom := shifts(first.momentY, a.mass, second.momentY, b.mass)
		for dy := top; dy <= bottom; dy++ {
			byRows := sharedWeight(first.rows, second.rows, dy)
			if byRows <= common {
				continue
			}
			left, right := shifts(first.momentX, a.mass, second.momentX, b.mass)
			for dx := left; dx <= right; dx++ {
				if sharedWeight(first.columns, second.columns, dx) > common {
					common = overlap(first, second, dx, dy, byRows, common)
				}
			}
		}
	}
	joint := a.mass + b.mass - common
	return min(float64(joint-common)/float64(joint), limit)
}

// shifts returns the whole steps on either side of the one that would bring two centres together.
func shifts(momentA, massA, momentB, massB int) (low, high int) {
	gap := int64(momentA)*int64(massB) - int64(momentB)*int64(massA)
	unit := int64(massA) * int64(massB)
	whole := int(gap / unit)
	switch {
	case gap%unit > 0:
		return whole, whole + 1
	case gap%unit < 0:
		return whole - 1, whole
	}
	return whole, whole
}

// sharedWeight is the most that two views can have in common, by their rows or columns, once b is moved.
func sharedWeight(a, b []int32, by int) int {
	a, b = a[min(max(by, 0), len(a)):], b[min(max(-by, 0), len(b)):]
	var sum int32
	for i := range min(len(a), len(b)) {
		sum += min(a[i], b[i])
	}
	return int(sum)
}

// overlap returns the bulk that a and b share once b is moved, or else toBeat if that is more. It starts from what
// they share by rows, and puts each row right.
func overlap(a, b *view, dx, dy, byRows, toBeat int) int {
	left := max(dx, 0)
	right := min(a.Width, b.Width+dx)
	for y := max(dy, 0); byRows > toBeat && y < min(a.Height, b.Height+dy); y++ {
		byRows -= int(min(a.rows[y], b.rows[y-dy]))
		for x := left; x < right; x += wordSize {
			byRows += sumOfLesser(a.padded[y*(a.Width+wordSize)+x:], b.padded[(y-dy)*(b.Width+wordSize)+x-dx:])
		}
	}
	return max(byRows, toBeat)
}

const wordSize = 8

// sumOfLesser compares the first eight weights of two lists at once. Weights are below 128.
func sumOfLesser(first, second []uint8) int {
	const highBits, evenBytes, eachPair = 0x8080808080808080, 0x00ff00ff00ff00ff, 0x0001000100010001
	a, b := binary.LittleEndian.Uint64(first), binary.LittleEndian.Uint64(second)
	whereBIsLess := ((a | highBits) - b) & highBits >> 7 * 0xff
	lesser := a ^ (a^b)&whereBIsLess
	return int((lesser&evenBytes + lesser>>8&evenBytes) * eachPair >> 48)
}
