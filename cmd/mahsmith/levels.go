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
	command.Flags = append(command.Flags,
		offering([]string{"half", "whole"}, parsedFlag("unit", &c.levels.Unit, parseUnit,
			"in level files, a tile's `SIZE`, such as 96 or 4x6; or half or whole, for what one step is")),
		parsedFlag("marks", &c.levels.Marks, parseMarks,
			"in level files, which `VALUES` of a tile to keep as its mark, such as face=type,down=hidden"),
		switchFlag("snap", &c.levels.Snap, "in level files, snap to half tiles even if that changes what blocks what"),
	)
	if !slices.Contains(namesOf(command.Flags), "columns") {
		command.Flags = append(command.Flags, parsedFlag("columns", &c.levels.Columns, parseColumns, columnsUsage))
	}
}

func parseUnit(text string) (string, error) { return text, formats.Options{Unit: text}.Check() }

func parseMarks(text string) (string, error) { return text, formats.Options{Marks: text}.Check() }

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

// noteUnread says once that a command has judged the levels without the values on their tiles.
func (c *console) noteUnread(list []*boards.Board) {
	if i := slices.IndexFunc(list, func(b *boards.Board) bool { return formats.Unread(b) != "" }); i >= 0 {
		c.notef("%s: %s", label(list[i]), formats.Unread(list[i]))
	}
}

// warnOfAssumptions keeps a guess about a file from passing in silence. Validate has them among its findings.
func (c *console) warnOfAssumptions(list []*boards.Board) {
	for _, b := range list {
		for _, found := range b.Source.Diagnostics {
			if found.Code == boards.CodeAssumed || found.Code == boards.CodeSnapped {
				c.warn(label(b), found.Message)
			}
		}
	}
}
