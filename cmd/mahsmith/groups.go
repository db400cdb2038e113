package main

import (
	"slices"

	"github.com/urfave/cli/v2"
)

// This file sorts the flags of a command by purpose, for its help and for the reference in docs/commands.md.

// A flagGroup is a heading in the help. The help shows the flags that are in no group first, and then the groups in
// the order of their names.
type flagGroup struct {
	heading string
	names   []string
}

const (
	picturesHeading = "Pictures"
	shippedHeading  = "Changing what has shipped"
)

var flagGroups = []flagGroup{
	{"Boards to read", []string{"category", "columns", "unit", "marks", "snap"}},
	{shippedHeading, []string{"retune", "reroll", "swap", "pin", "rebake-from", "keep"}},
	{"Difficulty", []string{"difficulty", "win-rate", "player", "fair", "depth", "apart", "breathers", "results"}},
	{"Pack contents", []string{
		"solutions", "solutions-out", "blockers", "thumbnails", "source-order", "meta", "flat", "per",
	}},
	{picturesHeading, []string{
		"size", "scale", "background", "theme", "tileset", "font", "shade", "layers", "max-texture",
	}},
	{"Rules and tiles", []string{"rules", "slots", "deck", "kinds", "blitz", "down", "goals", "locks"}},
	{"Running", []string{"force", "jobs", "budget", "dealer"}},
}

// ownFlagGroups come before flagGroups, for a command in which a name has a meaning of its own.
var ownFlagGroups = map[string][]flagGroup{
	"build":    {{shippedHeading, []string{"campaign"}}},
	"validate": {{"House rules", []string{"frame", "tiles", "layers", "free", "twins"}}},
	"invent":   {{"Shape", []string{"layers", "family", "letters", "silhouette", "avoid", "symmetry", "frame"}}},
	"grid":     {{picturesHeading, []string{"columns", "no-captions"}}},
	"faces":    {{picturesHeading, []string{"columns", "bare"}}},
}

// headingOf returns "" for a flag that is in no group.
func headingOf(command, flag string) string {
	for _, group := range slices.Concat(ownFlagGroups[command], flagGroups) {
		if slices.Contains(group.names, flag) {
			return group.heading
		}
	}
	return ""
}

// groupFlags leaves a short list of flags as it is.
func groupFlags(command *cli.Command) {
	const mostUngrouped = 12
	if len(command.Flags) <= mostUngrouped {
		return
	}
	for i, flag := range command.Flags {
		grouped := annotated(flag)
		grouped.heading = headingOf(command.Name, flag.Names()[0])
		command.Flags[i] = grouped
	}
}
