package main

import (
	"embed"
	"regexp"
	"strings"
	"text/template"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/gen/recipe"
)

//go:embed completion
var completionScripts embed.FS

// An offer is what a shell can propose at one place of a command line.
type offer struct {
	Words []string
	Files bool
}

type flagCompletion struct {
	Name, Short, Usage string
	Value              *offer // nil for a switch
}

type commandCompletion struct {
	Name, Usage string
	Flags       []flagCompletion
	Arguments   offer
	TakesBoards bool
}

func completionCommand(c *console) *cli.Command {
	return &cli.Command{
		Name: "completion", Usage: "print a completion script for a shell", ArgsUsage: "bash|zsh|fish",
		Description: examples(
			"Load the script from your shell's start-up file, as in: source <(mahsmith completion bash)",
			"completion zsh"),
		Action: func(ctx *cli.Context) error {
			shell, err := recipe.OneOf("bash", "zsh", "fish")(strings.Join(ctx.Args().Slice(), " "))
			if err != nil {
				return usageError{err}
			}
			script, err := template.New(shell).
				Funcs(template.FuncMap{"join": func(words []string) string { return strings.Join(words, " ") }}).
				ParseFS(completionScripts, "completion/"+shell)
			if err != nil {
				return err
			}
			var all []commandCompletion
			for _, command := range ctx.App.VisibleCommands() {
				all = append(all, describeCommand(command))
			}
			return script.Execute(c.out, map[string]any{"Commands": all, "Boards": library.IDs()})
		},
	}
}

// namesAPath finds the placeholders of help that stand for files.
var namesAPath = regexp.MustCompile(`\b(BOARD|DECK|DIR|FILE|PACK|PATH|PNG)\b`)

// unquotable removes what would need quoting in one of the shells.
var unquotable = strings.NewReplacer("`", "", "'", "’", "[", "(", "]", ")")

func describeCommand(command *cli.Command) commandCompletion {
	arguments, _, _ := strings.Cut(command.ArgsUsage, "--")
	described := commandCompletion{
		Name:        command.Name,
		Usage:       unquotable.Replace(command.Usage),
		Arguments:   offer{Files: namesAPath.MatchString(arguments)},
		TakesBoards: strings.Contains(arguments, "BOARD"),
	}
	if strings.Contains(arguments, "|") && !described.Arguments.Files {
		described.Arguments.Words = strings.Split(arguments, "|")
	}
	for _, flag := range command.VisibleFlags() {
		if flag != cli.HelpFlag {
			described.Flags = append(described.Flags, describeFlag(flag.(cli.DocGenerationFlag)))
		}
	}
	return described
}

func describeFlag(flag cli.DocGenerationFlag) flagCompletion {
	names := append(flag.Names(), "")
	described := flagCompletion{Name: names[0], Short: names[1], Usage: unquotable.Replace(flag.GetUsage())}
	if !flag.TakesValue() {
		return described
	}
	_, rest, _ := strings.Cut(flag.GetUsage(), "`")
	placeholder, _, _ := strings.Cut(rest, "`")
	described.Value = &offer{Files: namesAPath.MatchString(placeholder)}
	described.Value.Words = annotated(flag).choices
	if placeholder == "BOARD" {
		described.Value.Words = library.IDs()
	}
	return described
}
