package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
	"unicode"

	"github.com/mahsmith/mahsmith/boards/formats"

	"golang.org/x/term"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/validate/prove"
)

// A console is where results and messages go, and it keeps the exit status of a batch.
type console struct {
	out    *bufio.Writer
	err    io.Writer
	status int
	levels formats.Options // how to read level files
	folds  bool            // the command unfolds its boards one at a time

	lively     bool // messages may have colour and a progress bar
	watched    bool // results go to a terminal, and so can't wait in the buffer
	barShown   bool
	lastRedraw time.Time
}

func newConsole() *console {
	isTerminal := func(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }
	return &console{
		out:        bufio.NewWriterSize(os.Stdout, 1<<16),
		err:        os.Stderr,
		lastRedraw: time.Now(),
		watched:    isTerminal(os.Stdout),
		lively: isTerminal(os.Stderr) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" &&
			enableEscapes(os.Stderr),
	}
}

// printable keeps a name from a file from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// sayf prints a line of results.
func (c *console) sayf(format string, args ...any) {
	c.endProgress()
	fmt.Fprintln(c.out, printable(fmt.Sprintf(format, args...)))
	if c.watched {
		_ = c.out.Flush() // an error comes back at the end
	}
}

func (c *console) sayJSON(value any) error {
	encoder := json.NewEncoder(c.out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// table prints rows with their columns lined up.
func (c *console) table(rows [][]string) {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], len([]rune(cell)))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			fmt.Fprintf(&line, "%-*s  ", widths[i], cell)
		}
		c.sayf("%s", strings.TrimRight(line.String(), " "))
	}
}

// notef prints a line of messages.
func (c *console) notef(format string, args ...any) {
	c.message(printable(fmt.Sprintf(format, args...)))
}

func (c *console) message(line string) {
	c.endProgress()
	_ = c.out.Flush() // keeps the two streams in order; an error comes back at the end
	fmt.Fprintln(c.err, line)
}

const bold, faint, red, yellow, cyan = "1", "2", "1;31", "1;33", "1;36"

func (c *console) paint(colour, text string) string {
	if !c.lively {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}

// mark sets the exit status for an item that failed or was left undecided. A failure takes precedence.
func (c *console) mark(err error) {
	found, _ := errors.AsType[boards.Diagnostic](err)
	if undecided := errors.Is(err, prove.ErrUndecided) || found.Code == boards.CodeUndecided; undecided {
		c.status = cmp.Or(c.status, exitUndecided)
	} else if err != nil {
		c.status = exitFailed
	}
}

// fail names a bad item, and lets the batch go on.
func (c *console) fail(item string, err error) {
	c.mark(err)
	for line := range strings.Lines(err.Error()) {
		c.message(
			fmt.Sprintf(
				"%s %s %s",
				c.paint(bold, printable(item)+":"),
				c.paint(red, "error:"),
				printable(strings.TrimSpace(line)),
			),
		)
	}
}

func (c *console) warn(item, text string) {
	c.message(fmt.Sprintf("%s %s %s", c.paint(bold, printable(item)+":"), c.paint(yellow, "warning:"), printable(text)))
}

// progress returns a function that draws a bar, on a terminal only.
func (c *console) progress(label string) func(done, total int) {
	return func(done, total int) {
		const width, pause = 24, 100 * time.Millisecond
		if !c.lively || time.Since(c.lastRedraw) < pause {
			return
		}
		filled := int(width * int64(done) / int64(max(total, 1)))
		fmt.Fprintf(
			c.err,
			"\r\x1b[K%.30s %s%s %d/%d",
			printable(label),
			c.paint(cyan, strings.Repeat("━", filled)),
			c.paint(faint, strings.Repeat("─", width-filled)),
			done,
			total,
		)
		c.barShown = true
		c.lastRedraw = time.Now()
	}
}

func (c *console) progressOf(activity string, done, total int) { c.progress(activity)(done, total) }

func (c *console) endProgress() {
	if c.barShown {
		fmt.Fprint(c.err, "\r\x1b[K")
		c.barShown = false
	}
}
