package main

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/formats"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/gen/batch"
)

type conversion struct {
	to, out string
	force   bool
	jobs    int
	sharing map[string]int // how many boards each file holds
}

func convertCommand(c *console) *cli.Command {
	var v conversion
	return &cli.Command{
		Name: "convert", Usage: "write boards in another game's format, or in ours", ArgsUsage: "BOARD... --to FORMAT --out DIR",
		Description: examples("Writes a file for each board. One that does not fit the format is refused, with the limit.",
			"convert turtle --to kmahjongg --out layouts", "convert layouts --to toml --out imported"),
		Flags: []cli.Flag{
			parsedFlag("to", &v.to, oneOf(formats.Names()...), "`FORMAT`: "+strings.Join(formats.Names(), ", ")),
			outFlag(&v.out, "write into `DIR`"), categoryFlag(), forceFlag(&v.force), jobsFlag(&v.jobs),
		},
		Action: func(ctx *cli.Context) error {
			if err := need(ctx, "to", "out"); err != nil {
				return err
			}
			list, err := c.boards(ctx)
			if err == nil {
				v.run(c, list)
			}
			return err
		},
	}
}

func (v *conversion) run(c *console, list []*boards.Board) {
	v.sharing = map[string]int{}
	for _, b := range list {
		v.sharing[b.Source.File]++
	}
	type result struct {
		warnings []string
		err      error
	}
	done, failed, progress := 0, 0, c.progress("converting")
	for r := range batch.Map(v.jobs, slices.Values(list), func(b *boards.Board) (r result) {
		r.warnings, r.err = v.write(b)
		return r
	}) {
		for _, warning := range r.warnings {
			c.warn(label(list[done]), warning)
		}
		if r.err != nil {
			c.failBoard(list[done], r.err)
			failed++
		}
		done++
		progress(done, len(list))
	}
	c.notef("converted %d of %s to %s in %s; %d failed", done-failed, spell.Count(done, "board"), v.to, v.out, failed)
}

func (v *conversion) write(b *boards.Board) (warnings []string, err error) {
	if b.Err() != nil {
		return nil, b.Err()
	}
	export, err := formats.Write(b, v.to)
	if err != nil {
		return nil, err
	}
	// A board may replace the file that it came from, if nothing else was in it.
	source, sourceErr := os.Stat(b.Source.File)
	target, targetErr := os.Stat(filepath.Join(v.out, export.Files[0].Name))
	inPlace := cmp.Or(sourceErr, targetErr) == nil && os.SameFile(source, target) && v.sharing[b.Source.File] == 1
	for _, file := range export.Files {
		if err := spareOther(filepath.Join(v.out, file.Name), file.Data, v.force || inPlace); err != nil {
			return nil, err
		}
	}
	for _, file := range export.Files {
		if err := write(filepath.Join(v.out, file.Name), file.Data); err != nil {
			return nil, err
		}
	}
	if v.to == boardfile.FormatName {
		if _, deckErr := faces.Find(b.Deck, v.out); deckErr != nil {
			export.Warnings = append(export.Warnings, "the copy can't be dealt: "+deckErr.Error())
		}
	}
	return export.Warnings, nil
}
