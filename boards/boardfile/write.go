package boardfile

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
)

// Marshal writes a board as a new, tidy file.
func Marshal(b *boards.Board) ([]byte, error) {
	var head strings.Builder
	if b.Rules.HasTray() || len(b.Marks) > 0 {
		fmt.Fprintf(&head, "format = %d\n", NewestVersion)
	} else {
		fmt.Fprintf(&head, "format = %d\n", Version)
	}
	for _, field := range [][2]string{
		{"name", b.Name}, {"category", b.Category}, {"author", b.Author}, {"description", b.Description},
		{"deck", b.Deck},
	} {
		if field[1] != "" {
			fmt.Fprintf(&head, "%s = %s\n", field[0], tomldoc.Quote(field[1]))
		}
	}
	if len(b.Tags) > 0 {
		tags := make([]string, len(b.Tags))
		for i, tag := range b.Tags {
			tags[i] = tomldoc.Quote(tag)
		}
		fmt.Fprintf(&head, "tags = [%s]\n", strings.Join(tags, ", "))
	}
	if b.Order != 0 {
		fmt.Fprintf(&head, "order = %d\n", b.Order)
	}
	if b.Rules.HasTray() {
		fmt.Fprintf(&head, "rules = %q\n", b.Rules.Name())
	}
	if usual, _ := boards.RulesNamed(b.Rules.Name(), 0); b.Rules.Slots != usual.Slots {
		fmt.Fprintf(&head, "slots = %d\n", b.Rules.Slots)
	}
	meta, err := spellMeta(b.Meta)
	if err != nil {
		return nil, err
	}
	if len(b.Marks) > 0 {
		meta += "\n[marks]\n"
	}
	f := Parse(b.ID+".toml", []byte(head.String()+meta))
	letters := map[boards.Tile]string{}
	for _, m := range b.Marks {
		f, letters[b.Tiles[m.Tile]], err = f.WithMark(m)
		if err != nil {
			return nil, err
		}
	}
	return f.WithMarkedTiles(b.Tiles, letters)
}

// byLayer cuts sorted tiles into at least the given number of layers.
func byLayer(tiles []letteredTile, layers int) [][]letteredTile {
	if len(tiles) > 0 {
		layers = max(layers, tiles[len(tiles)-1].Z+1)
	}
	cut := make([][]letteredTile, layers)
	for _, t := range tiles {
		cut[t.Z] = append(cut[t.Z], t)
	}
	return cut
}

// maxGridSize keeps a board of the most layers well inside the size of a file.
const maxGridSize = boards.MaxFileSize / boards.MaxLayers * 3 / 4

// spellLayer returns the entry that holds one layer's tiles: a grid, unless the
// tiles are so far apart that it would be all dots, or overlap, which no grid shows.
func spellLayer(tiles []letteredTile, sparse bool) (key, value string) {
	_, high := boards.Bounds(placesOf(tiles))
	_, err := rules.NewGraph(placesOf(tiles))
	_, overlap := errors.AsType[*rules.OverlapError](err)
	if !overlap && (!sparse || (high.X+3)*(high.Y/2+1) <= maxGridSize) {
		return "grid", "'''\n" + drawGrid(tiles) + "'''"
	}
	var list strings.Builder
	for i, t := range tiles {
		if i == 0 || t.Y != tiles[i-1].Y {
			list.WriteString("\n ")
		}
		if t.letter == "" {
			fmt.Fprintf(&list, " [%d, %d],", t.X, t.Y)
		} else {
			fmt.Fprintf(&list, " [%d, %d, %q],", t.X, t.Y, t.letter)
		}
	}
	return "tiles", "[" + list.String() + "\n]"
}

// drawGrid draws the tiles of one layer, none of them left of or above 0, as rows
// of equal length.
func drawGrid(tiles []letteredTile) string {
	if len(tiles) == 0 {
		return ""
	}
	_, high := boards.Bounds(placesOf(tiles))
	row := append(bytes.Repeat([]byte{'.'}, high.X+2), '\n')
	picture := bytes.Repeat(row, high.Y/2+1)
	for _, t := range tiles {
		copy(picture[t.Y/2*len(row)+t.X:], [...]string{"[]", "()"}[t.Y%2])
		copy(picture[t.Y/2*len(row)+t.X+1:], t.letter)
	}
	return string(picture)
}
