package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/editor/project"
)

type listing struct {
	ID       string        `json:"id"`
	Name     string        `json:"name"`
	Category string        `json:"category"`
	Author   string        `json:"author"`
	File     string        `json:"file"`
	Format   string        `json:"format"`
	Count    int           `json:"count"`
	Layers   int           `json:"layers"`
	Width    float64       `json:"width"`
	Height   float64       `json:"height"`
	Shape    string        `json:"shape"`
	Tiles    []boards.Tile `json:"tiles"`
}

func listCommand(c *console) *cli.Command {
	var asJSON bool
	return &cli.Command{
		Name: "list", Usage: "list boards", ArgsUsage: "[BOARD...]",
		Description: examples("Without a BOARD, lists the built-in library. A board need only be readable.",
			"list --category classic", "list turtle --json"),
		Flags: []cli.Flag{jsonFlag(&asJSON), categoryFlag()},
		Action: func(ctx *cli.Context) error {
			list, err := c.identifiedBoards(ctx)
			rows := [][]string{{"ID", "NAME", "CATEGORY", "TILES", "LAYERS", "WIDTH", "HEIGHT"}}
			for _, b := range list {
				width, height := boards.Size(b.Tiles)
				switch {
				case b.Err() != nil:
					c.failBoard(b, b.Err())
				case asJSON:
					err = c.sayJSON(listing{
						b.ID, b.Name, b.Category, b.Author, b.Source.File, b.Source.Format, len(b.Tiles), b.Layers(),
						width, height, boards.Shape(b.Tiles), b.Tiles,
					})
				default:
					rows = append(rows, []string{
						b.ID, b.Name, b.Category, strconv.Itoa(len(b.Tiles)), strconv.Itoa(b.Layers()),
						fmt.Sprint(width), fmt.Sprint(height),
					})
				}
			}
			if len(rows) > 1 {
				c.table(rows)
			}
			if file, _ := project.Find("."); file != "" && ctx.NArg() == 0 {
				c.pointToOwnBoards(file)
			}
			return err
		},
	}
}

func (c *console) pointToOwnBoards(projectFile string) {
	if p, err := project.Read(projectFile); err == nil {
		own := load.PathsFrom(p.Dir, p.BoardNames())
		c.notef("These are the built-in boards. For the project's own: mahsmith list %s", strings.Join(own, " "))
	}
}
