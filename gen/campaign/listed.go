package campaign

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
)

// This file lets a tool show the level list, and edit it as a designer would.

// A Listed level is what the next bake will make of one line of the list.
type Listed struct {
	Number  int
	Name    string        // of its board, as the line has it; empty if the bake is to choose one
	Board   *boards.Board // from the file that a designer would edit; nil if it can't be found
	WinRate int           // -1 leaves it to the ramp
	Pin     bool
	Shipped int  // the number of the shipped level that the line gives, or 0 if it will be dealt
	Drifted bool // its board has been edited since that shipped
	ByHand  bool // a designer set what has shipped, so retuning leaves it alone
}

// Listed returns a line for each level that has shipped.
func (f *Folder) Listed() ([]Listed, error) {
	sources, err := newSources(f)
	if err != nil {
		return nil, err
	}
	all := make([]Listed, len(f.levels))
	for i, level := range f.levels {
		l, isListed := f.list.wanted[i+1]
		if !isListed {
			l = level.line
		}
		listed := Listed{Number: i + 1, Name: l.Board, WinRate: l.WinRate, Pin: l.pin}
		listed.Shipped = 1 + slices.IndexFunc(f.levels, func(s shipped) bool { return s.gives(l) })
		if l.Board != "" {
			listed.Board, _ = sources.find(l.Board) // a bake says what is wrong
		}
		if listed.Shipped > 0 {
			was := f.levels[listed.Shipped-1]
			listed.ByHand = was.ByHand
			own := sources.own(was.ID)
			if own != nil && (listed.Board == nil || listed.Board.Source.File == "" || own.Design() != was.Shape) {
				listed.Board = own
			}
			listed.Drifted = listed.Board != nil && listed.Board.Design() != was.Shape
		}
		all[i] = listed
	}
	return all, nil
}

// Ramps returns the ramps of the win rate and of the tile count, both as curves.
func (f *Folder) Ramps() (winRate, tiles Curve) {
	r := f.request.Recipe
	if sources, err := newSources(f); err == nil && r.tileCounts() == nil {
		r.Tiles = sources.sizes()
	}
	shipped := f.levels
	curveOf := func(option string, straight Ramp, valueOf func(Aim) int) Curve {
		points := slices.Clone(r.Curves[option])
		if points == nil {
			points = Curve{{1, straight.From}, {0, straight.To}}
			if last := len(shipped); last > 1 && last < r.Levels { // new levels go on from there; see aims
				points = slices.Insert(points, 1, Point{last, valueOf(shipped[last-1].Aim)})
			}
		}
		for i := range points {
			points[i].Level = cmp.Or(points[i].Level, r.Levels)
		}
		return slices.CompactFunc(points, func(a, b Point) bool { return a.Level == b.Level })
	}
	return curveOf(winRateOption, cmp.Or(r.WinRate, Ramp{90, 20}), func(a Aim) int { return a.WinRate }),
		curveOf(tilesOption, r.Tiles, func(a Aim) int { return a.Tiles })
}

func lineIn(list *tomldoc.Document, level int) (*tomldoc.Node, error) {
	node := list.Find("levels", strconv.Itoa(level))
	if node == nil {
		return nil, fmt.Errorf("level %d has no line in %s; a build writes one", level, ListName)
	}
	return node, nil
}

// SetInList gives one key of a level's line a value, written as TOML. The empty value removes the key.
func SetInList(list *tomldoc.Document, level int, key, value string) (*tomldoc.Document, error) {
	if _, err := lineIn(list, level); err != nil {
		return nil, err
	}
	if value == "" {
		return list.Delete("levels", strconv.Itoa(level), key)
	}
	return list.Set(value, "levels", strconv.Itoa(level), key)
}

// MoveInList gives a level another number, and moves those between by one. The comment after a line goes with it.
func MoveInList(list *tomldoc.Document, from, to int) (*tomldoc.Document, error) {
	var spans []tomldoc.Span
	var texts []string
	first := min(from, to)
	for level := first; level <= max(from, to); level++ {
		node, err := lineIn(list, level)
		if err != nil {
			return nil, err
		}
		span := tomldoc.Span{Start: node.Start, End: list.LineEnd(node.End)}
		spans = append(spans, span)
		texts = append(texts, list.Text[span.Start:span.End])
	}
	moving := texts[from-first]
	texts = slices.Insert(slices.Delete(texts, from-first, from-first+1), to-first, moving)
	textAt := map[tomldoc.Span]string{}
	for i, span := range spans {
		textAt[span] = texts[i]
	}
	slices.SortFunc(spans, func(a, b tomldoc.Span) int { return a.Start - b.Start })
	var text []byte
	done := 0
	for _, span := range spans {
		text = append(text, list.Text[done:span.Start]+textAt[span]...)
		done = span.End
	}
	return list.Replace(tomldoc.Span{End: done}, string(text))
}
