package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/formats"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/validate/prove"
	"github.com/mahsmith/mahsmith/validate/solve"
)

type solving struct {
	*console
	solve.Options
	choice pack.RuleChoice
	asJSON bool
	jobs   int
	counts [3]int // by verdict
}

type answer struct {
	Deal     int            `json:"deal"`
	Board    string         `json:"board"`
	Date     string         `json:"date,omitempty"`
	Seed     string         `json:"seed,omitempty"`
	Solvable boards.Verdict `json:"solvable"`
	Solution []boards.Move  `json:"solution,omitzero"`
	Picks    []int          `json:"picks,omitzero"`
	Reason   string         `json:"reason,omitempty"`
	Cause    solve.Cause    `json:"cause,omitempty"`
	Tiles    []int          `json:"tiles,omitempty"`
	Steps    int64          `json:"steps"`

	name string
	err  error
}

func solveCommand(c *console) *cli.Command {
	s := &solving{console: c}
	return &cli.Command{
		Name: "solve", Usage: "decide whether deals can be won", ArgsUsage: "PACK-OR-BOARD...",
		Description: examples(
			"Takes other games' packs too, and boards that set every face. "+
				"Each deal gets a replayed solution, or the reason why there is none.",
			"solve pack.json --json", "solve pack.json --rules holder",
		),
		Flags: append([]cli.Flag{jsonFlag(&s.asJSON), budgetFlag(&s.Budget, solve.DefaultBudget), jobsFlag(&s.jobs)},
			flagsOf(ruleOptions)...),
		Action: func(ctx *cli.Context) (err error) {
			if s.choice, err = readRules(ctx); err != nil {
				return err
			}
			if ctx.NArg() == 0 {
				return usagef("solve needs a pack: a file, a folder, or - for standard input")
			}
			for _, name := range packNames(ctx) {
				if list := s.levelsIn(name); list != nil {
					s.levelsAsTheyAre(list)
					continue
				}
				found := false
				for _, file := range c.packFiles(name) {
					found = c.eachPack(file, func(in *bufio.Reader) error { return s.file(file, in) }) || found
				}
				if !found {
					c.fail(name, errors.New("there are no packs here"))
				}
			}
			if total := s.counts[boards.Yes] + s.counts[boards.No] + s.counts[boards.Undecided]; total > 1 {
				c.notef("%s: %d can be won, %d can't, %d without a verdict",
					spell.Count(total, "deal"), s.counts[boards.Yes], s.counts[boards.No], s.counts[boards.Undecided])
			}
			return nil
		},
	}
}

// levelsIn returns the boards that a name stands for, unless it has packs.
func (s *solving) levelsIn(name string) []*boards.Board {
	if name == "-" || slices.ContainsFunc(s.packFiles(name), packFile.isPack) {
		return nil
	}
	list, skipped := load.BoardsWith(s.levels, name)
	isDamagedPack := func(b *boards.Board) bool { return strings.Contains(b.Source.Text, `"boards"`) }
	isRead := func(b *boards.Board) bool { return b.Err() == nil || formats.NeedsUnit(b) }
	if slices.ContainsFunc(list, isDamagedPack) || s.levels.Marks == "" && !slices.ContainsFunc(list, isRead) {
		return nil
	}
	s.noteUnread(list)
	s.noteSkipped(skipped)
	return list
}

func (s *solving) levelsAsTheyAre(list []*boards.Board) {
	s.warnOfAssumptions(list)
	for _, b := range list {
		single, err := pack.OfSetFaces(b)
		if err == nil {
			err = s.file(packFile{path: label(b)}, bufio.NewReader(bytes.NewReader(single.JSON())))
		}
		if err != nil {
			s.failBoard(b, err)
		}
	}
}

func (s *solving) file(file packFile, in *bufio.Reader) (fatal error) {
	for a := range batch.Map(s.jobs, s.choice.Deals(in, &fatal), s.decide) {
		words := "can be won"
		s.counts[a.Solvable]++
		switch {
		case a.err != nil:
			s.fail(file.String(), fmt.Errorf("%s: %w", a.name, a.err))
			words = "can't be read"
		case a.Solvable == boards.No:
			s.status = exitFailed
			words = "can't be won: " + a.Reason
		case a.Solvable == boards.Undecided:
			s.mark(prove.ErrUndecided)
			words = a.Reason
		}
		if !s.asJSON {
			s.sayf("%s: %s: %s", file, a.name, words)
		} else if err := s.sayJSON(a); err != nil {
			return err
		}
	}
	return fatal
}

func (s *solving) decide(entry pack.Entry) answer {
	deal, err := entry.Decode()
	var r solve.Result
	if err == nil {
		r, err = entry.Solve(deal, s.Options)
	}
	a := answer{
		entry.Number, deal.Board, deal.Date, deal.Seed, r.Solvable, r.Solution, r.Picks, "", r.Cause, r.Tiles, r.Steps,
		deal.Describe(entry.Number), err,
	}
	if err != nil {
		a.Reason = err.Error()
	} else if r.Solvable != boards.Yes {
		a.Reason = r.Reason(deal.Faces)
		a.Solution = nil
	}
	return a
}
