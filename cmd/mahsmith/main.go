// Mahsmith authors, proves, draws and deals Mahjong solitaire boards.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"syscall"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/gen/record"
)

// The exit statuses.
const (
	exitFine = iota
	exitFailed
	exitUsage
	exitUndecided
)

// version is set by the release build.
var version string

func main() {
	// Batches allocate much and keep little, so the collector would run all the time. The ballast counts as kept, and
	// takes no memory since it is never touched.
	ballast := make([]byte, 12<<20)
	defer runtime.KeepAlive(ballast)
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(320 << 20) // a soft limit, near which the collector works harder
	}
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(interrupts, syscall.SIGHUP)
	}
	var ending sync.Mutex // a command that fails because its files were abandoned must not end the program first
	go func() {
		received := <-interrupts
		ending.Lock()
		record.Abandon()
		files.Abandon()
		const killedBySignal = 128
		os.Exit(killedBySignal + int(received.(syscall.Signal)))
	}()
	status := run(newConsole(), os.Args[1:])
	ending.Lock()
	os.Exit(status)
}

// commands are grouped by job. The help shows the groups in the order of their names.
func commands(c *console) (all []*cli.Command) {
	group := func(name string, members ...func(*console) *cli.Command) {
		for _, member := range members {
			command := member(c)
			command.Category = name
			if strings.Contains(command.ArgsUsage, "BOARD") || command.Name == "new" {
				c.addLevelFlags(command)
			}
			groupFlags(command)
			all = append(all, command)
		}
	}
	group("A whole project", initCommand, editCommand, buildCommand, hostCommand)
	group("Boards", newCommand, listCommand, validateCommand, fmtCommand, fitCommand, convertCommand, inventCommand)
	group("Deals and games", dealCommand, dailyCommand, campaignCommand, verifyCommand, solveCommand, rateCommand,
		shuffleCommand, gameCommand)
	group("Pictures", renderCommand, gridCommand, facesCommand)
	group("The four-player game", wallCommand, scoreCommand)
	group("Your shell", completionCommand)
	return all
}

func run(c *console, args []string) int {
	app := &cli.App{
		Name: "mahsmith", Usage: "author, prove, draw and deal Mahjong solitaire boards", Version: buildVersion(),
		UsageText: "mahsmith COMMAND [ARGUMENT...] [FLAG...]",
		Description: "A BOARD is a file in any known format, a folder, or a built-in id such as turtle.\n" +
			"Exit status: 0 fine, 1 a board or deal fails, 2 wrong usage, 3 undecided within the budget.",
		Commands: commands(c), Writer: c.out, ErrWriter: c.err, DisableSliceFlagSeparator: true, HideHelpCommand: true,
		ExitErrHandler: func(*cli.Context, error) {}, // every status is chosen below
	}
	app.OnUsageError = flagError
	for _, command := range app.Commands {
		command.OnUsageError = flagError
		command.HideHelpCommand = true
		command.Before = c.warnOfSeed
		command.UsageText = strings.TrimSpace("mahsmith " + command.Name + " " + command.ArgsUsage)
	}
	args, err := arrange(app, args)
	if err == nil {
		err = app.Run(append([]string{app.Name}, args...))
	}
	c.endProgress()
	if _, wrongUsage := errors.AsType[usageError](err); wrongUsage {
		help := "mahsmith --help"
		if len(args) > 0 && app.Command(args[0]) != nil {
			help = "mahsmith " + args[0] + " --help"
		}
		c.notef("mahsmith: %v", err)
		c.notef("Run '%s' for more.", help)
		return exitUsage
	}
	err = errors.Join(err, c.out.Flush())
	if err != nil {
		c.fail("mahsmith", err)
	}
	return c.status
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

// A usageError is a command line that makes no sense.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func flagError(_ *cli.Context, err error, _ bool) error {
	// Package flag says `invalid value "x" for flag -size: why`.
	if _, rest, found := strings.Cut(err.Error(), " for flag -"); found {
		return usagef("--%s", rest)
	}
	return usageError{err}
}

// arrange puts a command's flags before its arguments, where the library looks
// for them, and catches unknown names while it can still suggest better.
func arrange(app *cli.App, args []string) ([]string, error) {
	if len(args) == 0 || strings.HasPrefix(args[0], "-") {
		return args, nil
	}
	switch args[0] {
	case "help":
		return arrange(app, append(args[1:min(len(args), 2):min(len(args), 2)], "--help"))
	case "version":
		return []string{"--version"}, nil
	}
	command := app.Command(args[0])
	if command == nil {
		var names []string
		for _, known := range app.Commands {
			names = append(names, known.Name)
		}
		return nil, usagef("there is no command %q%s", args[0], spell.Suggest(args[0], names))
	}
	takesValue := map[string]bool{}
	names := []string{"--help"}
	for _, flag := range command.Flags {
		for _, name := range flag.Names() {
			takesValue[name] = flag.(cli.DocGenerationFlag).TakesValue()
			names = append(names, "--"+name)
		}
	}
	flags := []string{command.Name}
	rest := []string{"--"}
	for i := 1; i < len(args); i++ {
		name, _, joined := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		needsValue, known := takesValue[name]
		switch {
		case args[i] == "--":
			return append(append(flags, rest...), args[i+1:]...), nil
		case args[i] == "-" || !strings.HasPrefix(args[i], "-"):
			rest = append(rest, args[i])
		case name == "help" || name == "h":
			return []string{command.Name, "--help"}, nil
		case !known:
			return args, usagef("%s has no flag --%s%s", command.Name, name, spell.Suggest("--"+name, names))
		case !needsValue || joined:
			flags = append(flags, args[i])
		case i+1 == len(args) || strings.HasPrefix(args[i+1], "--"):
			return args, usagef("--%s needs a value", name)
		default:
			flags = append(flags, args[i], args[i+1])
			i++
		}
	}
	return append(flags, rest...), nil
}
