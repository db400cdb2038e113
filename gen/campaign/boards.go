package campaign

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/gen/record"
)

// This file keeps the folder of the levels' boards.

// stageBoard writes a copy of a level's board into the campaign's folder, unless a designer has edited the copy.
func (p *planner) stageBoard(s *slot, hashes map[string]string) error {
	id := s.board.ID
	path := p.sources.pathOf(id)
	own, isOurs := p.sources.own(id), p.sources.isOurs(id)
	known := slices.DeleteFunc(slices.Clone(p.written[id]), func(hash string) bool { return hash == "" })
	if own != nil && (s.board.Source.File == path || !isOurs) && len(known) > 0 {
		hashes[id] = known[0]
		if isOurs {
			hashes[id] = hashOf(own.Source.Text)
		}
		return nil
	}
	data, err := textOf(s.board)
	if err == nil && (isOurs || own.Source.Text == string(data)) {
		hashes[id] = hashOf(string(data))
		p.change.KeepText(path, data)
	}
	return err
}

func textOf(b *boards.Board) ([]byte, error) {
	copied := *b
	if faces.BuiltIn(copied.Deck) == nil { // the path would not hold from another folder
		copied.Deck = ""
	}
	return boardfile.Marshal(&copied)
}

// stageUnused removes the copies that no level needs. The boards of a branch that lost a merge, and any that a
// designer has touched, can't be made again, so they go into the spare folder instead.
func (p *planner) stageUnused(droppedLines []int) error {
	isUsed := p.usedFiles(droppedLines)
	lost := map[string]*boards.Board{} // by shape
	losers := p.dropped
	if p.Keep != "" { // settling the list can cost any level its board
		losers = slices.Concat(losers, p.levels)
	}
	for _, level := range losers {
		isKept := func(s *slot) bool { return s.board.Design() == level.Shape }
		if level.single != nil && !slices.ContainsFunc(p.slots, isKept) {
			lost[level.Shape] = boardOf(level.single)
		}
	}
	var paths []string
	files.Walk(filepath.Join(p.Home, boardsFolder), func(path string, err error) {
		if err == nil && filepath.Ext(path) == ".toml" && !isUsed[fileKey(path)] {
			paths = append(paths, path)
		}
	})
	for _, path := range slices.Sorted(maps.Keys(p.moved)) {
		if filepath.Dir(path) == filepath.Join(p.Home, boardsFolder) && !isUsed[fileKey(path)] {
			paths = append(paths, path)
		}
	}
	for _, path := range paths {
		id := strings.TrimSuffix(filepath.Base(path), ".toml")
		data, _ := p.read(path) // one that can't be read is not ours
		shape := boardfile.Parse(path, data).Board.Design()
		isLosers := slices.ContainsFunc(losers, func(level shipped) bool { return level.Shape == shape })
		switch {
		case isLosers:
			delete(lost, shape)
			p.setAside(id, data)
		case path == p.sources.pathOf(id) && p.sources.isOurs(id):
		case p.Tidy:
			p.setAside(id, data)
		default:
			p.warn("no level uses %s", path)
			continue
		}
		p.Unused = append(p.Unused, path)
		p.change.Remove(path)
	}
	for _, level := range losers {
		if b := lost[level.Shape]; b != nil {
			delete(lost, level.Shape)
			data, err := textOf(b)
			if err != nil {
				return err
			}
			p.setAside(b.ID, data)
		}
	}
	return nil
}

// fileKey is the same for every spelling that a system may take for one file.
func fileKey(path string) string { return strings.ToLower(norm.NFC.String(record.RealPath(path))) }

// usedFiles returns the board files that are still needed: by a level, by the pool, or by a line of the list for a
// level beyond the campaign's end.
func (p *planner) usedFiles(droppedLines []int) map[string]bool {
	isUsed := map[string]bool{}
	used := slices.Clone(p.sources.pool)
	for _, s := range p.slots {
		used = append(used, s.board)
		isUsed[fileKey(p.sources.pathOf(s.board.ID))] = true
		isUsed[fileKey(p.sources.pathOf(s.Board))] = true
	}
	for number, waiting := range p.list.wanted {
		if number <= len(p.slots) || slices.Contains(droppedLines, number) || waiting.Board == "" {
			continue
		}
		if b, err := p.sources.find(waiting.Board); err == nil {
			used = append(used, b)
		}
	}
	for _, b := range used {
		isUsed[fileKey(b.Source.File)] = true
	}
	return isUsed
}

func (p *planner) setAside(id string, data []byte) {
	name := id
	pathOf := func() string { return filepath.Join(p.Home, spareFolder, name+".toml") }
	isTaken := func() bool {
		there := p.change.HashOf(pathOf())
		return there != "" && there != record.Hash(data) || slices.Contains(p.spared, name)
	}
	for n := 2; isTaken(); n++ {
		name = fmt.Sprintf("%s-%d", id, n)
	}
	p.spared = append(p.spared, name)
	p.change.Keep(pathOf(), data)
	p.warn("no level uses the board %s, so it is kept as %s; --pin LEVEL=%s gives it one", id, pathOf(), name)
}
