package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/gen"
)

// The name and the version of the format, which is JSON Lines: a header, then a wall a line.
const (
	Format  = "mahsmith-walls"
	Version = 1
)

// Header returns a file's first line.
func Header() []byte {
	return fmt.Appendf(nil, `{"format":%q,"version":%d,"dealer":%d}`+"\n", Format, Version, gen.DealerVersion)
}

var formatKey = regexp.MustCompile(`"format"\s*:\s*"` + Format + `"`)

// IsWalls reports whether a file that begins with head holds walls.
func IsWalls(head []byte) bool { return formatKey.Match(head) }

// AppendLine appends the wall as a line of a file.
func (w *Wall) AppendLine(out []byte) []byte {
	if w.Date != "" || w.Level != "" {
		line, _ := json.Marshal(w) // every field can be encoded
		return append(append(out, line...), '\n')
	}
	// Package json would take most of the time of a plain batch; see BenchmarkJSON.
	out = append(append(append(out, `{"seed":"`...), w.Seed.String()...), `","hands":[`...)
	for _, hand := range w.Hands {
		out = append(hand.appendJSON(out), ',')
	}
	out = w.Live.appendJSON(append(out[:len(out)-1], `],"live":`...))
	return append(w.Dead.appendJSON(append(out, `,"dead":`...)), "}\n"...)
}

// Read streams the walls of a file. After a line's error it goes on with the next.
func Read(r io.Reader) iter.Seq2[*Wall, error] {
	return func(yield func(*Wall, error) bool) {
		lines := files.Lines(files.DecodeStream(r), 1<<20)
		for begun := false; lines.Scan(); {
			line := bytes.TrimSpace(lines.Bytes())
			switch {
			case len(line) == 0:
			case IsWalls(line) || !begun:
				if err := checkHeader(line); err != nil {
					yield(nil, err)
					return
				}
				begun = true
			case !yield(decode(line)):
				return
			}
		}
		if lines.Err() != nil {
			yield(nil, lines.Err())
		}
	}
}

func checkHeader(line []byte) error {
	var header struct{ Version, Dealer int }
	if !IsWalls(line) {
		return errors.New("a file of walls begins with a header on a line of its own")
	}
	if err := json.Unmarshal(line, &header); err != nil {
		return fmt.Errorf("its header: %w", files.ExplainJSON(err))
	}
	if err := boards.CheckVersion("wall version", header.Version, Version); err != nil {
		return err
	}
	return gen.CheckDealer(header.Dealer) // a record can be checked only against the seats of a known dealer
}

func decode(line []byte) (*Wall, error) {
	w := &Wall{}
	if err := json.Unmarshal(line, w); err != nil {
		return nil, files.ExplainJSON(err)
	}
	return w, nil
}
