package main

import (
	"cmp"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/editor/project"
)

func initCommand(c *console) *cli.Command {
	return &cli.Command{
		Name: "init", Usage: "start a project: its file, a few boards and a key", ArgsUsage: "[DIR]",
		Description: examples("Writes what the folder lacks, and replaces nothing.", "init my-game"),
		Action: func(ctx *cli.Context) error {
			if ctx.NArg() > 1 {
				return usagef("init takes one folder")
			}
			dir := cmp.Or(ctx.Args().First(), ".")
			start, err := project.Init(dir)
			for _, path := range start.Written {
				c.sayf("%s", path)
			}
			switch {
			case err != nil:
				return err
			case len(start.Written) == 0:
				c.notef("%s is a project already, and nothing was changed", dir)
				return nil
			case start.KeyFile != "":
				c.notef("%s is the secret behind your daily deals, and git ignores it.", start.KeyFile)
				c.notef("Keep it safe, with a copy elsewhere: without it the calendar can never be extended.")
			}
			c.notef("Next, in that folder: mahsmith edit draws boards, and mahsmith build makes the game.")
			return nil
		},
	}
}
