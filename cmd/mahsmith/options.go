package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/recipe"
)

// This file turns the tables of options into flags.

func flagsOf[T any](table recipe.Table[T]) (flags []cli.Flag) {
	for _, o := range table.Options() {
		usage := o.Usage
		if o.Default != "" {
			usage += " (default: " + o.Default + ")"
		}
		if o.Kind == recipe.Switch {
			flags = append(flags, switchFlag(o.Flag(), nil, usage))
		} else {
			flags = append(flags,
				offering(o.Choices, &cli.StringFlag{Name: o.Flag(), Usage: usage, Hidden: o.IsHidden}))
		}
	}
	return flags
}

func flagNamesOf[T any](table recipe.Table[T]) []string { return namesOf(flagsOf(table)) }

// givenOf returns the options of a table that are on the command line.
func givenOf[T any](ctx *cli.Context, table recipe.Table[T]) recipe.Given {
	given := recipe.Given{}
	for _, o := range table.Options() {
		switch {
		case !ctx.IsSet(o.Flag()):
		case o.Kind == recipe.Switch:
			given[o.Name] = strconv.FormatBool(ctx.Bool(o.Flag()))
		default:
			given[o.Name] = ctx.String(o.Flag())
		}
	}
	return given
}

// readFlags lays a table's flags over a value.
func readFlags[T any](ctx *cli.Context, table recipe.Table[T], into *T) error {
	given := givenOf(ctx, table)
	return asFlagError(table.Apply(into, given, "."), given)
}

// asFlagError makes a bad option wrong usage, unless it is a file that can't be read.
func asFlagError(err error, given recipe.Given) error {
	fault, isFault := errors.AsType[*recipe.Error](err)
	if !isFault {
		return err
	}
	isDeckName := fault.Option.Name == "deck" && filepath.Ext(given["deck"]) == ""
	if fault.Option.Kind == recipe.Path && !isDeckName {
		return fault.Err
	}
	return usageError{fmt.Errorf("--%s: %w", fault.Option.Flag(), fault.Err)}
}

func (c *console) warnOfPlayer(ctx *cli.Context, o gen.Options) {
	if o.Aim() == "" {
		c.warnIdle(ctx, "without --difficulty or --win-rate", "player")
	}
}

var ruleOptions = recipe.Deal.Only("rules", "slots")

// readRules is for the commands that take the rules, and no other option of a deal.
func readRules(ctx *cli.Context) (pack.RuleChoice, error) {
	var o gen.Options
	err := readFlags(ctx, ruleOptions, &o)
	return pack.RuleChoice{Rules: o.Rules, Slots: o.Slots}, err
}

// withRules gives boards the rules that the flags ask for, in place of their own.
func withRules(list []*boards.Board, name string, slots int) error {
	for _, b := range list {
		rules, err := b.Rules.With(name, slots)
		if err != nil {
			return usagef("--slots: %s: %v", b.ID, err)
		}
		b.Rules = rules
	}
	return nil
}
