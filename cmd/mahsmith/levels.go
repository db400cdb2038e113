package main

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/formats"
	"github.com/mahsmith/mahsmith/gen/recipe"
)

const columnsUsage = "in level files whose positions have no names, their `ORDER`, such as z,x,y; or grid"

// addLevelFlags is for every command that takes a board.
func (c *console) addLevelFlags(command *cli.Command) {
	command.Flags = append(command.Flags, choiceFlag("unit", &c.levels.Unit, []string{"half", "whole"},
		"in level files, a step of x or y is a `UNIT` tile: half or whole (default: worked out)"))
	if !slices.Contains(namesOf(command.Flags), "columns") {
		command.Flags = append(command.Flags, parsedFlag("columns", &c.levels.Columns, parseColumns, columnsUsage))
	}
}

func parseColumns(text string) (string, error) { return text, formats.Options{Columns: text}.Check() }

// gridColumnsFlag takes both meanings of the word, and may be given once for each.
func (c *console) gridColumnsFlag(inARow *int) cli.Flag {
	parse := func(text string) (_ struct{}, err error) {
		if strings.ContainsFunc(text, unicode.IsLetter) && strings.Contains(text, ",") || text == "grid" {
			c.levels.Columns, err = parseColumns(text)
		} else {
			*inARow, err = recipe.Between(1, math.MaxInt32)(text)
		}
		return struct{}{}, err
	}
	return parsedFlag(
		"columns", new(struct{}), parse, "put `N` boards in a row; or, as elsewhere, the order in level files",
	)
}

// warnOfAssumptions keeps a guess about a file from passing in silence. Validate has them among its findings.
func (c *console) warnOfAssumptions(list []*boards.Board) {
	for _, b := range list {
		for _, found := range b.Source.Diagnostics {
			if found.Code == boards.CodeAssumed {
				c.warn(label(b), found.Message)
			}
		}
	}
}
