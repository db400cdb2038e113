package formats

import (
	"os"
	"path/filepath"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
)

// A Conversion asks for boards to be written into a folder in one format.
type Conversion struct {
	Format string // one of Names
	Dir    string
	Prefix string  // see Prefixed
	Force  bool    // replace files that are there with other contents
	Levels Options // for JSON and CSV
}

// Convert writes one board's files, or none if any would replace something else. A board that is alone in the file
// that it came from may replace that file.
func (c Conversion) Convert(b *boards.Board, alone bool) (*Export, error) {
	if b.Err() != nil {
		return nil, b.Err()
	}
	export, err := c.Levels.Write(Prefixed(b, c.Prefix), c.Format)
	if err != nil {
		return nil, err
	}
	// A level file is not replaced if values on its tiles would be lost.
	inPlace := alone && Unread(b) == "" && (b.Marks == nil || !IsLevel(b)) && isSameFile(b.Source.File,
		filepath.Join(c.Dir, export.Files[0].Name))
	if !c.Force && !inPlace {
		for _, file := range export.Files {
			if err := files.CheckVacant(filepath.Join(c.Dir, file.Name), file.Data); err != nil {
				return nil, err
			}
		}
	}
	for _, file := range export.Files {
		if _, err := (files.Write{}).Bytes(filepath.Join(c.Dir, file.Name), file.Data); err != nil {
			return nil, err
		}
	}
	if unread := Unread(b); unread != "" {
		export.warn("%s", unread)
	}
	if c.Format == boardfile.FormatName {
		if _, err := faces.Find(b.Deck, c.Dir); err != nil {
			export.warn("the copy can't be dealt: %v", err)
		}
	}
	return export, nil
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
