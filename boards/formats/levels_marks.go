package formats

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/formats/internal/level"
	"github.com/mahsmith/mahsmith/boards/spell"
)

// A markSource says which of a file's values on a tile becomes which part of its mark.
type markSource struct{ part, name string }

var markParts = []string{"face", "down", "goal", "lock", "key", "meta"}

func isSet(m boards.Mark) bool { return m != boards.Mark{} }

// parseMarks reads face=type,down,points. A name that is no part of a mark goes into its meta.
func parseMarks(text string) (sources []markSource, err error) {
	if text == "" {
		return nil, nil
	}
	for item := range strings.SplitSeq(text, ",") {
		part, name, hasBoth := strings.Cut(item, "=")
		source := markSource{strings.ToLower(strings.TrimSpace(part)), strings.TrimSpace(name)}
		if !hasBoth {
			source.name = strings.TrimSpace(part)
		}
		if !hasBoth && !slices.Contains(markParts, source.part) {
			source.part = "meta"
		}
		if source.name == "" || !slices.Contains(markParts, source.part) {
			return nil, fmt.Errorf("marks are given as in face=type,down=hidden, where before the = stands %s; not %q",
				spell.List(markParts, "or"), item)
		}
		sources = append(sources, source)
	}
	return sources, nil
}

// takeData makes marks of the values that were asked for, and notes the others as unread.
func (l *layout) takeData(one *level.Level, asked []markSource) {
	if asked == nil && one.Form == level.Map {
		asked, _ = parseMarks(one.Fields["marks"]) // a designer may mean something else by the word
	}
	unread := map[string]bool{}
	for _, spot := range one.Spots {
		var m boards.Mark
		for _, name := range slices.Sorted(maps.Keys(spot.Data)) {
			value := spot.Data[name]
			isRead := false
			for _, source := range asked {
				if strings.EqualFold(source.name, name) {
					source.set(&m, value)
					isRead = true
				}
			}
			isPicture := one.Form == level.Map && name == "tile"
			tellsNothing := isPicture && (value == one.Spots[0].Data[name] || one.Fields["marks"] != "")
			if !isRead && isOn(value) && !tellsNothing {
				unread[name] = true
			}
		}
		l.marks = append(l.marks, m)
	}
	l.Source.Unread = slices.Sorted(maps.Keys(unread))
	isMarked := slices.ContainsFunc(l.marks, isSet)
	if asked != nil && !isMarked && len(unread) > 0 && one.Fields["marks"] == "" {
		l.warn(boards.CodeAssumed, boards.Place{}, "no tile has what --marks names, so none is marked; they have %s",
			spell.List(l.Source.Unread, "and"))
	}
}

// isOn is false for the values with which games say that a tile does not have something.
func isOn(value string) bool {
	number, err := strconv.ParseFloat(value, 64)
	if err == nil {
		return number > 0
	}
	return !slices.Contains([]string{"", "false", "no", "none", "null", "~"}, strings.ToLower(value))
}

func (s markSource) set(m *boards.Mark, value string) {
	if !isOn(value) && (value != "0" || s.part != "face" && s.part != "meta") { // games count faces from 0
		return
	}
	switch s.part {
	case "face":
		m.Face = value
	case "down":
		m.Down = true
	case "goal":
		m.Goal = true
	case "lock":
		m.Lock = value
	case "key":
		m.Key = value
	default:
		meta, _ := cmp.Or[any](m.Meta, map[string]any{}).(map[string]any)
		meta[s.name] = value
		if number, err := strconv.ParseInt(value, 10, 64); err == nil {
			meta[s.name] = number
		}
		m.Meta = meta
	}
}

// placeMarks gives the board, which has its tiles, their marks.
func (l *layout) placeMarks() {
	for tile, written := range l.Source.Order {
		if written < len(l.marks) && isSet(l.marks[written]) {
			l.marks[written].Tile = tile
			l.Marks = append(l.Marks, l.marks[written])
		}
	}
}

// Unread warns of what a level file says about its tiles that a board made from it does not have, or returns "".
func Unread(b *boards.Board) string {
	names := b.Source.Unread
	if len(names) == 0 {
		return ""
	}
	return fmt.Sprintf("the tiles' values for %s are left out; to keep them as marks, name them in --marks, "+
		"as in --marks face=%s", spell.List(names, "and"), names[0])
}
