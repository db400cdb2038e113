package main

import "github.com/urfave/cli/v2"

func editCommand(c *console) *cli.Command { return &cli.Command{Name: "edit"} }
