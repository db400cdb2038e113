package formats

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/formats/internal/level"
	"github.com/mahsmith/mahsmith/boards/formats/internal/tiled"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/boards/spell"
)

// levels is a format for one reading.
type levels struct {
	Options
	format   string
	hasNone  bool
	isLoose  bool // what was found is in a form that much else has too
	isLikely bool // of a file that was not chosen: some of it has the shape of a board, even if it can't be read
}

func (r *levels) game() game { return game{format: r.format, name: "level"} }

func (r *levels) read(in *input) error {
	parsed, err := r.parsed()
	if err != nil {
		return err
	}
	found, err := r.find(in.text, parsed.Options)
	if fault, ok := errors.AsType[*level.Error](err); ok {
		return in.errorAt(fault.At, "%s", fault.Message)
	}
	if err != nil {
		return in.errorAt(0, "%v", err)
	}
	r.hasNone = found == nil
	for _, one := range found {
		r.isLoose = r.isLoose || r.format != CSVFormat && r.Columns == "" &&
			(one.Flat || one.Form == level.Heights && r.format == JSONFormat)
		l := in.begin()
		l.Name = one.Fields["name"]
		l.Author = one.Fields["author"]
		l.Category = one.Fields["category"]
		if faces.BuiltIn(one.Fields["deck"]) != nil {
			l.Deck = one.Fields["deck"]
		}
		if one.Fields["shape"] != "" || len(found) > 1 {
			l.ownID = one.Fields["id"]
		}
		l.fail(r.addSpots(l, one, parsed))
	}
	return nil
}

func (r *levels) find(text string, o level.Options) ([]*level.Level, error) {
	if r.format == TiledFormat {
		one, err := tiled.Read(text)
		return []*level.Level{one}, err
	}
	o.YAML = r.format == yamlFormat
	return level.Read(text, o)
}

func (r *levels) addSpots(l *layout, one *level.Level, parsed parsedOptions) error {
	if len(one.Spots) > boards.MaxTiles {
		return boards.ErrTooManyTiles
	}
	if len(one.Spots) == 0 {
		return nil
	}
	for _, spot := range one.Spots {
		if math.Abs(math.Remainder(spot.Values[level.Z]-one.Spots[0].Values[level.Z], 1)) > 0.01 {
			return l.in.errorAt(spot.At, "%s is not a place for a tile: layers go by whole numbers", spellSpot(spot))
		}
	}
	size, unclear := r.sizeOf(l, one, parsed.size)
	placed := level.Place(one.Spots, size)
	r.isLikely = r.isLikely || !r.Chosen && looksLikeABoard(placed.Tiles)
	if unclear != nil {
		return unclear
	}
	if err := l.noteSnapping(one, placed, r.Snap); err != nil {
		return err
	}
	for _, doubt := range one.Doubts {
		l.warn(boards.CodeAssumed, l.in.Place(doubt.At), "%s", doubt.Message)
	}
	for i, t := range placed.Tiles {
		l.add(t.X, t.Y, t.Z, one.Spots[i].At)
	}
	l.takeData(one, parsed.marks)
	return nil
}

// needsUnit begins the message for positions whose scale can't be known.
const needsUnit = "the size of a tile is not plain from these positions"

// sizeOf returns a tile's size in the file's steps. With an error, it is only the likeliest.
func (r *levels) sizeOf(l *layout, one *level.Level, given level.Size) (level.Size, error) {
	cell := cmp.Or(one.Cell, level.Whole)
	if strings.ContainsAny(r.Unit, "0123456789") {
		given = level.Size{given[level.X] / cell[level.X], given[level.Y] / cell[level.Y]}
	}
	if size := cmp.Or(given, one.Size); size != (level.Size{}) {
		return size, nil
	}
	scale := level.ScaleOf(one.Spots)
	switch one.Form {
	case level.Layers, level.Heights, level.Map:
		const few = 8 // so few may well lie apart
		if len(one.Spots) < few && !one.LacksSize || level.Touches(one.Spots, level.Whole) {
			return level.Whole, nil
		}
	default:
		// In what Write makes, tiles may lie half a tile apart all over.
		isOurs := ownCSV.MatchString(l.in.text) && scale.Size == level.Half &&
			(scale.Touches || scale.Likely == level.Size{3, 3})
		if scale.IsPlain || isOurs {
			return scale.Size, nil
		}
	}
	likely := level.Size{scale.Likely[level.X] * cell[level.X], scale.Likely[level.Y] * cell[level.Y]}
	other := "--unit half if a step is half a tile"
	if one.Form > level.Unnamed || likely == level.Half || scale.Size == level.Whole && likely != level.Whole {
		other = "--unit whole if a step is a whole tile"
	}
	return scale.Likely, l.in.errorAt(one.Spots[0].At, "%s; it is likely --unit %v, or else give %s",
		needsUnit, likely, other)
}

func (l *layout) noteSnapping(one *level.Level, placed level.Placing, force bool) error {
	if placed.Moved == 0 {
		return nil
	}
	moved := fmt.Sprintf("%s lay between half tiles and moved by at most %.2g of a tile",
		spell.Count(placed.Moved, "tile"), placed.Most)
	if placed.Clash == nil {
		l.warn(boards.CodeSnapped, boards.Place{}, "%s; the snapping leaves what blocks what unchanged", moved)
		return nil
	}
	first, second := one.Spots[placed.Clash[0]], one.Spots[placed.Clash[1]]
	if force {
		l.warn(boards.CodeSnapped, l.in.Place(first.At), "%s; the snapping changes whether %s blocks %s",
			moved, spellPlace(one, first), spellPlace(one, second))
		return nil
	}
	return l.in.errorAt(first.At, "%s is not a place for a tile: snapping it to half tiles would change whether it "+
		"blocks %s; move it, check --unit, or give --snap to snap it anyway",
		spellPlace(one, first), spellPlace(one, second))
}

// spellPlace is spellSpot in pixels where a level is a map.
func spellPlace(one *level.Level, spot level.Spot) string {
	for axis, size := range cmp.Or(one.Cell, level.Whole) {
		spot.Values[axis] *= size
	}
	return spellSpot(spot)
}

func spellSpot(spot level.Spot) string {
	return fmt.Sprintf("(%s, %s) on layer %s",
		level.Digits(spot.Values[level.X]), level.Digits(spot.Values[level.Y]), level.Digits(spot.Values[level.Z]))
}

// looksLikeABoard tells tiles from a project's other points: few overlap, most touch another, and most rest on
// something.
func looksLikeABoard(all []boards.Tile) bool {
	const fewest = 4
	taken := map[boards.Tile]bool{}
	var tiles []boards.Tile
	for _, t := range all {
		quarters := []boards.Tile{t, t.Moved(1, 0), t.Moved(0, 1), t.Moved(1, 1)}
		if t.CheckLimit() == nil && !slices.ContainsFunc(quarters, func(q boards.Tile) bool { return taken[q] }) {
			tiles = append(tiles, t)
			for _, quarter := range quarters {
				taken[quarter] = true
			}
		}
	}
	tiles = boards.Canonical(tiles)
	g, err := rules.NewGraph(tiles)
	if err != nil || len(tiles) < fewest || 4*len(tiles) < 3*len(all) {
		return false
	}
	touching, resting := 0, 0
	for tile, t := range tiles {
		touching += min(len(g.Left[tile])+len(g.Right[tile])+len(g.Above[tile])+len(g.Below[tile]), 1)
		if t.Z == 0 || slices.ContainsFunc(g.Below[tile], func(under int) bool { return tiles[under].Z == t.Z-1 }) {
			resting++
		}
	}
	return 2*touching > len(tiles) && 4*resting > 3*len(tiles)
}
