package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/formats"
	"github.com/mahsmith/mahsmith/render/scene"
)

// stream writes what fill produces to a file, whole or not at all, or else to standard output.
func (c *console) stream(path string, force bool, fill func(io.Writer) error) error {
	if path == "" || path == "-" {
		c.lively = c.lively && !c.watched // a bar would tear the output
		return fill(c.out)
	}
	if err := spareBoard(path, force); err != nil {
		return err
	}
	return files.Write{}.Stream(path, fill)
}

// save writes a picture or a page, unless the file holds just that already.
func save(path string, data []byte, force bool) (changed bool, err error) {
	if err := spareBoard(path, force); err != nil {
		return false, err
	}
	return files.Write{}.Bytes(path, data)
}

// spareBoard keeps a slip in --out from costing a board.
func spareBoard(path string, force bool) error {
	if info, err := os.Stat(path); force || err != nil || !info.Mode().IsRegular() || extension(path) == "png" {
		return nil //nolint:nilerr // the write will say what is wrong
	}
	if data, _ := files.Read(path); len(data) > 0 && formats.Read(path, data) != nil {
		return fmt.Errorf("%s is a board; give --force to overwrite it", path)
	} else if extension(path) == "toml" {
		return errTaken(path)
	}
	return nil
}

func errTaken(path string) error {
	return fmt.Errorf("%s is there already; give --force to overwrite it", path)
}

// spareOther refuses to put data at path if that would replace something else.
func spareOther(path string, data []byte, force bool) error {
	if _, err := os.Lstat(path); !force && err == nil {
		if there, err := files.Read(path); err != nil || !bytes.Equal(there, data) {
			return errTaken(path)
		}
	}
	return nil
}

func write(path string, data []byte) error {
	_, err := files.Write{}.Bytes(path, data)
	return err
}

func extension(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}

// beside returns path with another ending in place of its extension.
func beside(path, ending string) string { return strings.TrimSuffix(path, filepath.Ext(path)) + ending }

func encode(s *scene.Scene, format string) ([]byte, error) {
	if format == "png" {
		return s.PNG()
	}
	return s.SVG(), nil
}

// savePicture goes by the path's extension.
func savePicture(path string, s *scene.Scene, force bool) (changed bool, err error) {
	data, err := encode(s, extension(path))
	if err != nil {
		return false, err
	}
	return save(path, data, force)
}
