package editor

import (
	"errors"
	"fmt"
	"net/http"
	"path"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/formats"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/editor/internal/folder"
)

type upload struct {
	Name          string // with its folders, if a whole folder is imported
	Data, Desktop []byte
	Optional      bool // it lay in such a folder, and need not be a board
	Columns, Unit string
	Marks         string
	Answered      bool // the user has been asked how to read it
}

func (s *Server) importFile(_ *http.Request, u upload) (m made, err error) {
	const mostBoards = 2000
	options := formats.Options{Columns: u.Columns, Unit: u.Unit, Marks: u.Marks, Chosen: !u.Optional}
	if err := options.Check(); err != nil {
		return m, err
	}
	list := options.Read(u.Name, u.Data)
	question := questionAbout(list)
	if u.Optional && list == nil { // one that only lacks its columns is worth asking about
		options.Chosen = true
		if chosen := options.Read(u.Name, u.Data); len(chosen) == 1 && formats.NeedsColumns(chosen[0]) {
			question = questionAbout(chosen)
		}
	}
	switch {
	case question != "" && u.Columns+u.Unit == "" && !u.Answered:
		return made{Question: question}, nil
	case len(list) == 0 && u.Optional:
		return m, nil
	case len(list) == 0:
		return m, errors.New("this is not a board in any known format")
	case len(list) > mostBoards:
		return m, fmt.Errorf("the file has more than %d boards; use mahsmith convert", mostBoards)
	}
	var newcomers []folder.Newcomer
	var faults []string
	dir := path.Join(s.homeOf(place{}), safeDir(u.Name))
	desktop := formats.ReadDesktop(u.Desktop)
	for _, b := range list {
		if desktop != nil {
			desktop.Describe(b)
		}
		export, err := formats.Write(b, boardfile.FormatName)
		switch {
		case err == nil:
			newcomers = append(newcomers, folder.Newcomer{ID: b.ID, Dir: dir, Data: export.Files[0].Data})
		case len(list) == 1:
			faults = append(faults, fmt.Sprintf("%s: %v", u.Name, err))
		default:
			faults = append(faults, fmt.Sprintf("%s (%s): %v", u.Name, b.Name, err))
		}
	}
	m, err = s.make("", newcomers...)
	m.Faults = faults
	return m, err
}

// questionAbout returns what would have to be guessed about a level file, or "".
func questionAbout(list []*boards.Board) string {
	for _, b := range list {
		if formats.NeedsColumns(b) {
			return "its positions have no names"
		}
		if formats.NeedsUnit(b) {
			_, likely, _ := strings.Cut(b.Err().Error(), "--unit ")
			likely, _, _ = strings.Cut(likely, ",")
			return "the size of a tile is not plain from it, and is likely " + likely
		}
		if names := b.Source.Unread; names != nil {
			return "its tiles also have " + spell.List(names, "and") + ", which can be kept as marks"
		}
		for _, found := range b.Source.Diagnostics {
			if found.Code == boards.CodeAssumed {
				doubt, _, _ := strings.Cut(found.Message, "; ")
				return doubt
			}
		}
	}
	return ""
}

func safeDir(name string) string {
	parts := strings.Split(name, "/")
	dir := "."
	for _, part := range parts[:len(parts)-1] {
		dir = path.Join(dir, boards.SafeID(part))
	}
	return dir
}
