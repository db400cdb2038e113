package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/gen/recipe"
)

type shuffling struct {
	*console
	seed              random.Seed
	fair, flat, force bool
	out, format       string
	jobs              int
	choice            pack.RuleChoice
}

func shuffleCommand(c *console) *cli.Command {
	s := &shuffling{console: c}
	return &cli.Command{
		Name: "shuffle", Usage: "rearrange positions so that they can be won", ArgsUsage: "PACK",
		Description: examples(
			"Lays the faces that remain on the spots that remain, as a game's own shuffle does.\n"+
				"Deal k, from 0, has seed S+k.",
			"shuffle pack.json --seed 7 --out shuffled.json"),
		Flags: append([]cli.Flag{
			seedFlag(&s.seed, "start from seed `S`, a number or any text (default: 0)"),
			outFlag(&s.out, "write `FILE` (default: standard output)"),
			packFormatFlag(&s.format),
			switchFlag("fair", &s.fair, "lay them so that they can be won with no guess"),
			switchFlag("flat", &s.flat, recipe.Output.Only("flat").Options()[0].Usage),
			switchFlag("force", &s.force, "overwrite the output even if it is published, or if some positions fail"),
			jobsFlag(&s.jobs),
		}, flagsOf(ruleOptions)...),
		Action: func(ctx *cli.Context) (err error) {
			if s.choice, err = readRules(ctx); err != nil {
				return err
			}
			info, err := os.Stat(ctx.Args().First())
			if ctx.NArg() != 1 || err == nil && info.IsDir() {
				return usagef("shuffle takes one pack: a file, or - for standard input")
			}
			file := packFile{path: ctx.Args().First(), named: true}
			c.eachPack(file, func(in *bufio.Reader) error { return s.write(file, in) })
			return nil
		},
	}
}

var errNoShuffles = errors.New("no position was shuffled, so nothing was written")

func (s *shuffling) write(file packFile, in io.Reader) error {
	path, to := s.destination(s.out)
	if path == "" {
		return s.shuffle(file, in, to)
	}
	if err := load.CheckReplaceable(path); err != nil && !s.force {
		return err
	}
	err := files.Write{}.Stream(path, func(out io.Writer) error {
		if err := s.shuffle(file, in, out); err != nil {
			return err
		}
		if s.status != exitFine && !s.force && files.Exists(path) {
			return &batch.WithheldError{Path: path}
		}
		return nil
	})
	if s.isWithheld(err) {
		return nil
	}
	return err
}

func (s *shuffling) shuffle(file packFile, in io.Reader, out io.Writer) (fatal error) {
	type result struct {
		pack.Entry
		deal *pack.Deal
		err  error
	}
	one := func(entry pack.Entry) result {
		given, err := entry.Decode()
		var deal *pack.Deal
		if err == nil {
			deal, err = entry.Shuffle(given, s.seed+random.Seed(entry.Number-1), s.fair)
		}
		if errors.Is(err, gen.ErrCannotEmpty) {
			err = fmt.Errorf("no shuffle can save it: %w", err)
		}
		if err != nil {
			err = fmt.Errorf("%s: %w", given.Describe(entry.Number), err)
		}
		return result{entry, deal, err}
	}
	var writer *pack.Writer
	var contents *pack.Contents
	for r := range batch.Map(s.jobs, s.choice.Deals(in, &fatal), one) {
		if r.err != nil {
			s.fail(file.String(), r.err)
			continue
		}
		if writer == nil {
			contents = r.Contents
			header := contents.OwnHeader()
			header.Flat = header.Flat || s.flat
			writer = pack.NewWriter(out, header, cmp.Or(s.format, extension(s.out)) == "jsonl")
		}
		if r.Contents != contents {
			return errors.New("the file holds more than one pack")
		}
		if err := writer.Write(r.deal); err != nil {
			return err
		}
	}
	if writer == nil {
		return cmp.Or(fatal, errNoShuffles)
	}
	return cmp.Or(fatal, writer.Close())
}
