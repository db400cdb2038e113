package level

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A finder looks through a tree from the top, and takes the first form that fits each part.
type finder struct {
	Options
	levels []*Level
	doubt  error // why something that looked like a level was not taken
}

func (f *finder) search(n *node, around []*node) error {
	around = append(around, n)
	if n.isLeaf {
		return nil
	}
	found, err := f.levelAt(n, around)
	if err != nil {
		return err
	}
	if found != nil {
		found.Fields = fieldsOf(around)
		stated, _ := ParseSize(found.Fields["unit"]) // a game may mean something else by the word
		found.Size = cmp.Or(found.Size, stated)
		f.levels = append(f.levels, found)
		return nil
	}
	for _, child := range n.children {
		if err := f.search(child, around); err != nil {
			return err
		}
	}
	return nil
}

// fieldsOf collects the texts around a list. The nearest count.
func fieldsOf(around []*node) map[string]string {
	fields := map[string]string{}
	for _, n := range around {
		for _, child := range n.children {
			key := strings.ToLower(child.key)
			if strings.HasSuffix(key, "name") || key == "title" {
				key = "name"
			}
			if child.isLeaf && key != "" {
				fields[key] = child.text
			}
		}
	}
	return fields
}

var cellKey = regexp.MustCompile(`^\(?-?[\d.]+([_,:;x| ] ?-?[\d.]+){1,2}\)?$`)

func (f *finder) levelAt(n *node, around []*node) (*Level, error) {
	if list, err := f.positions(n, around, 2); list != nil || err != nil {
		return list, err
	}
	if layered := f.layersOfPositions(n, around); layered != nil {
		return layered, nil
	}
	isCell := func(child *node) bool { return cellKey.MatchString(child.key) }
	if f.doubt == nil && len(n.children) > 1 && n.every(isCell) {
		f.doubt = errorAt(n.at, "cells with keys such as %q are a form that mahsmith does not read; "+
			"give it a list of positions", n.children[0].key)
	}
	if len(f.Columns) > 0 {
		return nil, nil
	}
	return f.grids(n), nil
}

// positions reads a node whose children are positions. Those that have keys count only if there are so many.
func (f *finder) positions(n *node, around []*node, fewest int) (*Level, error) {
	items := slices.DeleteFunc(slices.Clone(n.children), func(child *node) bool { return child.isLeaf })
	first := slices.IndexFunc(items, func(item *node) bool {
		return f.valuesOf(item)[X] != nil && f.valuesOf(item)[Y] != nil
	})
	columns, size := f.Columns, Size{}
	if isOurs(around) {
		columns, size = []Axis{X, Y, Z}, Half
	}
	switch {
	case first >= 0 && size == Size{}:
		// A size or an offset may lie beside the list, or in XML among its items.
		key := mostCommonKey(items)
		items = slices.DeleteFunc(items, func(item *node) bool { return item.key != key })
		if len(items) < fewest && key != "" {
			return nil, nil
		}
		l, err := levelOf(items, Named, f.valuesOf)
		if l != nil && len(items) > 0 && strings.Contains(strings.ToLower(f.valuesOf(items[0])[X].key), "half") {
			l.Size = Half
		}
		return l, err
	case len(columns) == 0 || !slices.ContainsFunc(items, isRow) ||
		n.children[0].key != "" && len(items) < len(n.children):
		return nil, nil
	}
	for _, item := range items {
		if len(item.children) != len(columns) {
			return nil, errorAt(item.at,
				"this position has %d values, and --columns names %d; put _ for one that is no part of it",
				len(item.children), len(columns))
		}
	}
	l, err := levelOf(items, Unnamed, func(item *node) [3]*node { return inOrder(item.children, columns) })
	if l != nil {
		l.Size = size
	}
	return l, err
}

func mostCommonKey(items []*node) (key string) {
	counts := map[string]int{}
	for _, item := range items {
		counts[item.key]++
		if counts[item.key] > counts[key] {
			key = item.key
		}
	}
	return key
}

// isRow reports whether a node is a list of values, of which at least two are numbers.
func isRow(n *node) bool {
	numbers := 0
	for _, child := range n.children {
		if child.isNumber() {
			numbers++
		}
	}
	isList := n.every(func(child *node) bool { return child.isLeaf && child.key == "" })
	return numbers > 1 && (isList || numbers == len(n.children))
}

// isOurs reports whether a list is the tiles of a pack's board, or of a line of list --json.
func isOurs(around []*node) bool {
	last := len(around) - 1
	if last < 2 || around[last].key != "tiles" {
		return false
	}
	fields := fieldsOf(around[last-1 : last])
	return fields["shape"] != "" || fields["id"] != "" && around[last-2].key == "boards"
}

func inOrder(values []*node, columns []Axis) (byAxis [3]*node) {
	for i, axis := range columns[:min(len(columns), len(values))] {
		if axis != Ignored {
			byAxis[axis] = values[i]
		}
	}
	return byAxis
}

var positionKey = regexp.MustCompile(`(?i)pos|coord|loc|cell|grid|^at$`)

// valuesOf finds an object's x, y and z by their names, in it or in a part of it such as "position".
func (f *finder) valuesOf(item *node) (byAxis [3]*node) {
	ranks := [3]int{math.MaxInt, math.MaxInt, math.MaxInt}
	consider := func(n *node) {
		if axis, rank := AxisOf(n.key); n.isLeaf && axis != Ignored && rank < ranks[axis] {
			byAxis[axis], ranks[axis] = n, rank
		}
	}
	for _, child := range item.children {
		consider(child)
		if child.isLeaf || !positionKey.MatchString(child.key) || len(child.children) > 3 {
			continue
		}
		for _, part := range child.children {
			consider(part)
		}
		if isRow(child) && child.children[0].key == "" {
			for axis, value := range inOrder(child.children, f.Columns) {
				byAxis[axis] = cmp.Or(value, byAxis[axis])
			}
		}
	}
	return byAxis
}

func levelOf(items []*node, form Form, valuesOf func(*node) [3]*node) (*Level, error) {
	l := &Level{Form: form, Flat: true}
	for _, item := range items {
		spot := Spot{At: item.at}
		values := valuesOf(item)
		spot.addData(item, "", values)
		for axis, value := range values {
			if value == nil && Axis(axis) == Z { // a serialiser may leave out a 0
				continue
			}
			if value == nil {
				return nil, errorAt(item.at, "this position has no %s", names[axis][0])
			}
			number, ok := value.number()
			if !ok {
				return nil, errorAt(value.at, "its %s is %.30q, which is not a number", names[axis][0], value.text)
			}
			spot.Values[axis] = number
			l.Flat = l.Flat && Axis(axis) != Z
		}
		l.Spots = append(l.Spots, spot)
	}
	return l, nil
}

// addData notes the values of an item that are no part of its position. One in a part of it is called part.name.
func (s *Spot) addData(n *node, prefix string, position [3]*node) {
	for i, child := range n.children {
		name := prefix + cmp.Or(child.key, strconv.Itoa(i+1))
		switch {
		case !child.isLeaf:
			s.addData(child, name+".", position)
		case slices.Contains(position[:], child):
		case s.Data == nil:
			s.Data = map[string]string{name: child.text}
		default:
			s.Data[name] = child.text
		}
	}
}

var offsetWord = regexp.MustCompile(`(?i)offset|shift`)

// offsetOf returns how far a layer says that it is moved, as in offsetX or in offset: {x, y}.
func offsetOf(layer *node) (offset [2]float64) {
	for _, child := range layer.children {
		if !offsetWord.MatchString(child.key) {
			continue
		}
		for i, part := range append(slices.Clone(child.children), child) {
			axis, _ := AxisOf(offsetWord.ReplaceAllString(part.key, ""))
			if part.key == "" {
				axis = Axis(i)
			}
			if value, isNumber := part.number(); isNumber && axis < Z {
				offset[axis] = value
			}
		}
	}
	return offset
}

// layersOfPositions reads a node whose children each are, or hold, a flat list: its layers, from the bottom unless
// they are numbered. Flat lists that have names of their own are boards instead.
func (f *finder) layersOfPositions(n *node, around []*node) *Level {
	var whole *Level
	parts := slices.DeleteFunc(slices.Clone(n.children), func(child *node) bool {
		return child.isLeaf && child.text != ""
	})
	for index, part := range parts {
		var layer *Level
		for _, list := range append([]*node{part}, part.children...) {
			if layer == nil && (list == part || list.key != "") {
				layer = f.layerAt(list, append(around, part, list))
			}
		}
		name := strings.ToLower(fieldsOf([]*node{part})["name"])
		switch {
		case len(part.children) == 0:
			continue
		case layer == nil || !layer.Flat ||
			name != "" && !strings.Contains(name+strings.ToLower(part.key+n.key), "layer"):
			return nil
		}
		z := f.numberOfLayer(part, index)
		if whole == nil {
			whole = &Level{Form: layer.Form, Flat: len(parts) == 1}
		}
		offset := offsetOf(part)
		if offset != [2]float64{} && whole.Doubts == nil {
			whole.Doubts = []Error{{part.at, "each layer's offset was added to its positions, in the same unit"}}
		}
		for _, spot := range layer.Spots {
			spot.Values = [3]float64{spot.Values[X] + offset[X], spot.Values[Y] + offset[Y], z}
			whole.Spots = append(whole.Spots, spot)
		}
	}
	if whole != nil && whole.Flat { // the search goes on down to the one list, and to the texts around it
		return nil
	}
	return whole
}

// layerAt reads a list of positions, or a grid of 0 and 1 that has a key. The search will come to any fault.
func (f *finder) layerAt(list *node, around []*node) *Level {
	layer, _ := f.positions(list, around, 1)
	isInLayer := slices.ContainsFunc(around, func(n *node) bool { return layerWord.MatchString(n.key) })
	if g := gridOf(list); layer == nil && len(f.Columns) == 0 && isInLayer && list.key != "" && g.isLayer() {
		layer = &Level{Form: Layers, Flat: true}
		g.addTo(layer, 0)
	}
	return layer
}

var layerWord = regexp.MustCompile(`(?i)layer`)

func (f *finder) numberOfLayer(part *node, index int) float64 {
	for _, n := range []*node{f.valuesOf(part)[Z], leaf("", part.key, 0)} {
		if n != nil && n.isNumber() {
			z, _ := n.number()
			return z
		}
	}
	return float64(index)
}
