package fit

import (
	"errors"
	"path/filepath"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/files"
)

// A Request fits boards and writes them. With neither InPlace nor Dir, it writes nothing.
type Request struct {
	Tiles   int
	InPlace bool   // change each board's own TOML file
	Dir     string // or write ID.toml here
	Force   bool   // even over another board

	Rules string // one of boards.RuleNames, in place of each board's own; the written board names them
	Slots int
}

// Board fits one board, and returns the file that holds the result, if there is one.
func (r Request) Board(b *boards.Board) (result *Result, path string, err error) {
	if b.Err() != nil {
		return nil, "", b.Err()
	}
	if r.InPlace && !isTOMLFile(b) {
		return nil, "", errors.New("only a TOML file can be changed in place; give a folder to write it into")
	}
	file, err := asTOML(b)
	if err != nil {
		return nil, "", err
	}
	rules, err := file.Board.Rules.With(r.Rules, r.Slots)
	if err == nil && rules.Name() != file.Board.Rules.Name() {
		file, err = file.WithRules(rules.Name())
	}
	if err != nil {
		return nil, "", err
	}
	result, err = Setting{Rules: rules, Marks: file.Board.Marks, Of: file.Board}.To(file.Tiles(), r.Tiles)
	if err != nil || !r.InPlace && r.Dir == "" {
		return result, "", err
	}
	data, err := file.WithTiles(result.Tiles)
	if err != nil {
		return nil, "", err
	}
	path = b.Source.File
	if !r.InPlace {
		path = filepath.Join(r.Dir, b.ID+".toml")
		if err := files.CheckVacant(path, data); err != nil && !r.Force {
			return nil, "", err
		}
	}
	_, err = files.Write{Durable: true}.Bytes(path, data)
	return result, path, err
}

func isTOMLFile(b *boards.Board) bool {
	return b.Source.File != "" && b.Source.Format == boardfile.FormatName
}

// asTOML reads a board's own file where it can, so that its comments are kept.
func asTOML(b *boards.Board) (*boardfile.File, error) {
	read := func() ([]byte, error) { return boardfile.Marshal(b) }
	if isTOMLFile(b) {
		read = func() ([]byte, error) { return files.Read(b.Source.File) }
	}
	data, err := read()
	if err != nil {
		return nil, err
	}
	file := boardfile.Parse(b.Source.File, data)
	return file, file.Board.Err()
}
