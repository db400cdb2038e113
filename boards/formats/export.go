package formats

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/boards/spell"
)

// A game is what one format can hold and its program can play.
type game struct {
	format, name, extension string
	width, height, layers   int // the field, in half tiles; 0 for no limit
	mostTiles               int
}

// An Export is a board written in some format.
type Export struct {
	Files    []File   `json:"files"` // the layout first, then any companion
	Warnings []string `json:"warnings"`
}

// A File has a plain name, with no folder in it.
type File struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

func (e *Export) warn(format string, args ...any) {
	e.Warnings = append(e.Warnings, fmt.Sprintf(format, args...))
}

func (e *Export) warnOfLost(b *boards.Board, format string) {
	if b.Marks != nil {
		e.warn("%s can't hold marks, so those of %s are left out", format, spell.Count(len(b.Marks), "tile"))
	}
	if b.Rules.HasTray() {
		e.warn("%s does not say that the board is for the rules %s", format, b.Rules.Name())
	}
}

// checkName refuses a format that is not among Names.
func checkName(name string) error {
	if !slices.Contains(Names(), name) {
		return fmt.Errorf("there is no format %q: give %s%s",
			name, spell.List(Names(), "or"), spell.Suggest(name, Names()))
	}
	return nil
}

// Write exports a board with every tile in its place, or refuses it and names
// the limit that it does not fit.
func Write(b *boards.Board, formatName string) (*Export, error) {
	if err := errors.Join(checkName(formatName), b.Err()); err != nil {
		return nil, err
	}
	if formatName == boardfile.FormatName {
		data, err := ownForm(b)
		return &Export{Files: []File{{boards.SafeID(b.ID) + ".toml", data}}}, err
	}
	if slices.Contains(levelFormats, formatName) {
		return Options{}.Write(b, formatName)
	}
	f := foreign[slices.IndexFunc(foreign, func(f format) bool { return f.game().format == formatName })]
	graph, err := rules.NewGraph(b.Tiles)
	if err != nil {
		return nil, err
	}
	out := &Export{Files: []File{{Name: boards.SafeID(b.ID) + f.game().extension}}}
	if err := f.game().admit(b); err != nil {
		return nil, err
	}
	if err := f.write(b, out); err != nil {
		return nil, err
	}
	if back := Read(out.Files[0].Name, out.Files[0].Data); len(back) != 1 || !slices.Equal(back[0].Tiles, b.Tiles) {
		return nil, fmt.Errorf("the %s file would not read back as this board", f.game().name)
	}
	out.warnOfClash(b, formatName)
	out.warnOfLost(b, f.game().name)
	if strings.HasPrefix(formatName, "kmahjongg") {
		out.warnOfDetached(graph)
	}
	if covers := graph.DistantCovers(); len(covers) > 0 {
		player := f.game().name
		if formatName == "gnome" {
			player += " before version 47"
		}
		out.warn(
			"%s lets only the next layer cover a tile, so it will play this board differently: %v hangs over %v "+
				"without blocking it (%s in all)",
			player, b.Tiles[covers[0].Upper], b.Tiles[covers[0].Lower], spell.Count(len(covers), "such cover"))
	}
	return out, nil
}

// ownForm keeps the comments of a board that came from a file of ours.
func ownForm(b *boards.Board) ([]byte, error) {
	if b.Source.Format == boardfile.FormatName {
		file := boardfile.Parse(b.ID+".toml", []byte(b.Source.Text))
		if slices.Equal(file.Board.Tiles, b.Tiles) && file.Board.Name == b.Name {
			return file.Tidy()
		}
		if renamed, err := file.WithField("name", b.Name); err == nil && slices.Equal(file.Board.Tiles, b.Tiles) {
			return renamed.Tidy()
		}
	}
	return boardfile.Marshal(b)
}

func (g game) admit(b *boards.Board) error {
	_, high := boards.Bounds(b.Tiles)
	count := len(b.Tiles)
	switch {
	case count == 0 || count%2 == 1:
		return fmt.Errorf("%s needs an even number of tiles, at least 2, and the board has %d", g.name, count)
	case g.mostTiles > 0 && count > g.mostTiles:
		return fmt.Errorf("%s has a limit of %d tiles, and the board has %d", g.name, g.mostTiles, count)
	case g.width > 0 && high.X+2 > g.width:
		return fmt.Errorf("%s has a field %d half tiles wide, and the board's width is %d", g.name, g.width, high.X+2)
	case g.height > 0 && high.Y+2 > g.height:
		return fmt.Errorf("%s has a field %d half tiles high, and the board's height is %d", g.name, g.height, high.Y+2)
	case g.layers > 0 && b.Layers() > g.layers:
		return fmt.Errorf("%s has a limit of %d layers, and the board has %d", g.name, g.layers, b.Layers())
	}
	return nil
}

// oneLine keeps text from ending the line or the field that holds it.
func oneLine(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n")))
}

// rows groups sorted tiles by layer and y.
func rows(tiles []boards.Tile) (all [][]boards.Tile) {
	for i, t := range tiles {
		if i == 0 || t.Y != tiles[i-1].Y || t.Z != tiles[i-1].Z {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], t)
	}
	return all
}

// runs splits a row where its tiles don't touch.
func runs(row []boards.Tile) (all [][]boards.Tile) {
	start := 0
	for i := range row {
		if i+1 == len(row) || row[i+1].X != row[i].X+2 {
			all = append(all, row[start:i+1])
			start = i + 1
		}
	}
	return all
}
