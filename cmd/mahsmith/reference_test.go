//go:build unix

package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards/boardtest"
)

var placeholder = regexp.MustCompile("`([^`]*)`")

// entryOf is a flag's line in the reference.
func entryOf(flag cli.Flag) string {
	described := flag.(cli.DocGenerationFlag)
	typed := "--" + flag.Names()[0]
	found := placeholder.FindStringSubmatch(described.GetUsage())
	if found != nil {
		typed += " " + found[1]
	}
	spellings := "`" + typed + "`"
	for _, alias := range flag.Names()[1:] {
		spellings += " or `-" + alias + "`"
	}
	return fmt.Sprintf("- %s: %s\n", spellings, strings.ReplaceAll(described.GetUsage(), "`", ""))
}

// A flagReference describes a flag once if several commands have it in the same words.
type flagReference struct {
	uses   map[string]int      // by entry
	shared map[string][]string // entries by heading
}

func (r flagReference) sectionOf(command *cli.Command) string {
	const leastShared = 3
	own := ""
	sharedNames := map[string][]string{}
	for _, flag := range command.VisibleFlags() {
		entry := entryOf(flag)
		heading := headingOf(command.Name, flag.Names()[0])
		isForce := flag.Names()[0] == "force" // it has several wordings, which one list could not tell apart
		if heading == "" || isForce || r.uses[entry] < leastShared {
			own += entry
			continue
		}
		sharedNames[heading] = append(sharedNames[heading], "`--"+flag.Names()[0]+"`")
		if !slices.Contains(r.shared[heading], entry) {
			r.shared[heading] = append(r.shared[heading], entry)
		}
	}
	for _, heading := range slices.Sorted(maps.Keys(sharedNames)) {
		anchor := strings.ReplaceAll(strings.ToLower(heading), " ", "-")
		own += fmt.Sprintf("- [%s](#%s): %s\n", heading, anchor, strings.Join(sharedNames[heading], ", "))
	}
	synopsis := strings.TrimSpace(command.Name + " " + command.ArgsUsage)
	section := fmt.Sprintf("\n### %s\n\nRun `mahsmith %s` to %s.\n", command.Name, synopsis, command.Usage)
	if own == "" {
		return section
	}
	return section + "\n" + own
}

func TestTheReferenceOfFlagsIsCurrent(t *testing.T) {
	all := commands(newConsole())
	r := flagReference{uses: map[string]int{}, shared: map[string][]string{}}
	for _, command := range all {
		for _, flag := range command.VisibleFlags() {
			r.uses[entryOf(flag)]++
		}
	}
	text := ""
	category := ""
	for _, command := range all {
		if command.Category != category {
			category = command.Category
			text += "\n## Commands: " + strings.ToLower(category) + "\n"
		}
		text += r.sectionOf(command)
	}
	text += "\n## Flags that several commands share\n"
	for _, heading := range slices.Sorted(maps.Keys(r.shared)) {
		text += "\n### " + heading + "\n\n" + strings.Join(r.shared[heading], "")
	}
	boardtest.CheckGenerated(t, root+"/docs/commands.md", text, *update)
}

func TestHelpGroupsManyFlagsAndLeavesOutHiddenOnes(t *testing.T) {
	help, err := command(t, t.TempDir(), "mahsmith deal --help").Output()
	if err != nil {
		t.Fatal(err)
	}
	inOrder := regexp.MustCompile(`(?s)OPTIONS:.*--count.*Difficulty\n.*--fair .*Pack contents\n.*--flat `)
	if !inOrder.Match(help) || strings.Contains(string(help), "--audience") {
		t.Errorf("the help is:\n%s", help)
	}
}
