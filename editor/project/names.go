package project

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/gen/names"
	"github.com/mahsmith/mahsmith/gen/pack"
)

// This file takes the names of boards and levels from the project's table of translations.

func (b *build) readNames() {
	file := b.project.namesFile
	var data []byte
	var err error
	if file != "" {
		data, err = b.change.Read(file)
	}
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		b.names, err = names.Parse(data)
	}
	if err != nil {
		b.add(file, boards.Diagnose(err))
		b.names, _ = names.Parse(nil)
	}
}

func (b *build) boardNamesOf(id string, _ int) pack.Names { return b.names.Of(id) }

var numbering = regexp.MustCompile(`-\d+$`)

// calendarNames returns a board's translations. A page adds a number to the id of a board that changed shape in the
// middle of a month, so an unknown id is looked up without its number.
func (b *build) calendarNames(id string, _ int) pack.Names {
	if b.names.Has(id) || slices.ContainsFunc(b.used, func(board *boards.Board) bool { return board.ID == id }) {
		return b.names.Of(id)
	}
	return b.names.Of(numbering.ReplaceAllString(id, ""))
}

// keyOfLevel is the row that names a level: one for its number if there is one, and else that of its board.
func (b *build) keyOfLevel(campaign, id string, level int) string {
	keys := []string{fmt.Sprint(campaign, ":", level)}
	if campaign == b.campaigns[0].section.name {
		keys = append(keys, fmt.Sprint("level ", level), fmt.Sprint(level))
	}
	if i := slices.IndexFunc(keys, b.names.Has); i >= 0 {
		return keys[i]
	}
	return id
}

func (b *build) levelNames(campaign string) pack.Translator {
	return func(id string, level int) pack.Names { return b.names.Of(b.keyOfLevel(campaign, id, level)) }
}

// stageNames writes the rows that are missing, and reports the cells that are empty.
func (b *build) stageNames() {
	file := b.project.namesFile
	if file == "" {
		return
	}
	var keys []string
	need := func(key, name string) {
		b.names.Add(key, name)
		keys = append(keys, key)
	}
	for _, board := range b.used {
		need(board.ID, board.Name)
	}
	for _, j := range b.campaigns {
		for _, level := range j.levels() {
			need(b.keyOfLevel(j.section.name, level.Board.ID, level.Number), level.Board.Name)
		}
	}
	if data := b.names.Encode(); data != nil {
		b.change.Keep(file, data)
	}
	keys = slices.Compact(slices.Sorted(slices.Values(keys)))
	for _, language := range b.names.Languages {
		gaps := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return b.names.Of(key)[language] != "" })
		const most = 10
		shown := slices.Clone(gaps[:min(len(gaps), most)])
		if len(gaps) > most {
			shown = append(shown, fmt.Sprint(len(gaps)-most, " more"))
		}
		if len(gaps) > 0 {
			b.failCheck(file, boards.Errorf(CodeUntranslated, boards.Place{}, "the column %s lacks %s: %s",
				language, spell.Count(len(gaps), "name"), spell.List(shown, "and")))
		}
	}
}
