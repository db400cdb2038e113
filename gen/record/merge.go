package record

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/mahsmith/mahsmith/boards/spell"
)

// A Side is one of the two branches of a git merge.
type Side string

// The sides, as git names them. In a rebase git swaps the two.
const (
	Ours   Side = "ours"
	Theirs Side = "theirs"
)

// Sides returns a file as each branch has it, ours first, if git has left conflict markers in it. Otherwise it
// returns the file alone. A side also has the other's changes that merged cleanly.
func Sides(data []byte) [][]byte {
	if !bytes.Contains(data, []byte("<<<<<<<")) {
		return [][]byte{data}
	}
	const both, ours, base, theirs = 0, 1, 2, 3
	sides := [][]byte{{}, {}}
	part, conflicts := both, 0
	for line := range bytes.Lines(data) {
		switch {
		case part == both && isMarker(line, "<<<<<<<"):
			part = ours
		case part == ours && isMarker(line, "|||||||"):
			part = base
		case (part == ours || part == base) && isMarker(line, "======="):
			part = theirs
		case part == theirs && isMarker(line, ">>>>>>>"):
			part = both
			conflicts++
		case part == both:
			sides[0] = append(sides[0], line...)
			sides[1] = append(sides[1], line...)
		case part == ours:
			sides[0] = append(sides[0], line...)
		case part == theirs:
			sides[1] = append(sides[1], line...)
		}
	}
	if conflicts == 0 || part != both {
		return [][]byte{data}
	}
	return sides
}

func isMarker(line []byte, marker string) bool {
	rest, found := bytes.CutPrefix(line, []byte(marker))
	return found && (len(rest) == 0 || rest[0] <= ' ')
}

// Choose settles one level or day that has several versions, ours first. Same says whether two are one deal.
// It reports a clash if they are not, and then takes the side to keep.
func Choose[T any](versions []T, same func(a, b T) bool, keep Side) (kept T, dropped []T) {
	kept = versions[0]
	for _, version := range versions {
		if keep == Theirs && !same(version, versions[0]) {
			kept = version
		}
	}
	for _, version := range versions {
		if !same(version, kept) {
			dropped = append(dropped, version)
		}
	}
	return kept, dropped
}

// A ClashError says that two branches have shipped different things under the same levels or days.
type ClashError struct{ Entries []Entry }

func (e *ClashError) Error() string {
	return fmt.Sprintf("two versions have shipped of %s; --keep ours or --keep theirs settles that", Runs(e.Entries))
}

// Runs names some levels or days in few words, as in "levels 3 and 21 to 25".
func Runs(entries []Entry) string {
	var runs []string
	for _, track := range byTrack(entries) {
		for _, run := range runsOf(track) {
			text := run[0].place()
			if len(run) > 1 {
				text += " to " + run[len(run)-1].place()
			}
			runs = append(runs, strings.TrimSpace(text+" "+run[0].Track))
		}
	}
	switch {
	case entries[0].Level == 0:
		return spell.List(runs, "and")
	case len(entries) == 1:
		return "level " + runs[0]
	}
	return "levels " + spell.List(runs, "and")
}

func byTrack(entries []Entry) (tracks [][]Entry) {
	place := map[string]int{}
	for _, e := range entries {
		if _, isKnown := place[e.Track]; !isKnown {
			place[e.Track] = len(tracks)
			tracks = append(tracks, nil)
		}
		tracks[place[e.Track]] = append(tracks[place[e.Track]], e)
	}
	return tracks
}

func runsOf(entries []Entry) (runs [][]Entry) {
	for i, e := range entries {
		if i == 0 || !e.follows(entries[i-1]) {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], e)
	}
	return runs
}
