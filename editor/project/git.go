package project

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/gen/record"
)

// This file writes what git must know of a project.

const usualFolder = "public"

func (s *Start) tellGit(p *Project) error {
	ignore, attributes := filepath.Join(p.Dir, ".gitignore"), filepath.Join(p.Dir, ".gitattributes")
	err := errors.Join(
		s.addLines(ignore, "The calendar's key, and work in progress.", p.secretPatterns()),
		s.addLines(attributes, "These are checked by their hashes, so git must not change their line ends.",
			p.attributes()),
	)
	if err != nil || p.Record == "" {
		return err
	}
	made := append(p.outputPatterns(), "/"+manifestName, "/"+campaignsFolder+"/*/"+reportName)
	return s.addLines(ignore, "What mahsmith build makes from the sources and the record.", made)
}

var special = regexp.MustCompile(`[\\*?\[]|^[#!]| $`)

// literal is a pattern that matches one path and no other.
func literal(name string) string { return special.ReplaceAllString(name, `\$0`) }

// secretPatterns cover the key's file, and the file that it is a link to.
func (p *Project) secretPatterns() []string {
	patterns := []string{workFolder + "/"}
	for _, name := range []string{
		files.Relative(p.Dir, p.keyFile),
		files.Relative(record.RealPath(p.Dir), record.RealPath(p.keyFile)),
	} {
		for _, spelling := range []string{name, norm.NFC.String(name)} {
			if filepath.IsLocal(spelling) && !slices.Contains(patterns, literal(spelling)) {
				patterns = append(patterns, literal(spelling))
			}
		}
	}
	return patterns
}

// outputPatterns returns gitignore patterns for what a build writes. For an output that is a file, they also match
// other files that begin with its stem.
func (p *Project) outputPatterns() []string {
	var patterns []string
	for _, output := range p.served() {
		name := files.Relative(p.Dir, output)
		holdsSources := isWithin(output, p.File) || isWithin(output, p.BoardsDir())
		extension := path.Ext(name)
		switch {
		case !filepath.IsLocal(name) || holdsSources:
		case isWithin(filepath.Join(p.Dir, usualFolder), output):
			patterns = append(patterns, "/"+usualFolder+"/")
		case slices.Contains([]string{".json", ".jsonl", ".png", ".svg", ".html"}, strings.ToLower(extension)):
			stem := "/" + literal(strings.TrimSuffix(name, extension))
			patterns = append(patterns, stem+"*"+extension, stem+"*.json")
		default:
			patterns = append(patterns, "/"+literal(name)+"/")
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(patterns)))
}

func (p *Project) attributes() []string {
	lines := []string{usualFolder + "/** -text"}
	give := func(pattern, attribute string) {
		if strings.ContainsAny(pattern, " \t\"") {
			pattern = strconv.Quote(pattern)
		}
		lines = append(lines, pattern+" "+attribute)
	}
	for _, output := range p.served() {
		if !isWithin(p.Dir, output) || isWithin(filepath.Join(p.Dir, usualFolder), output) {
			continue
		}
		name := literal(path.Join("/", files.Relative(p.Dir, output)))
		give(path.Join(name, "**"), "-text")
		if extension := path.Ext(name); extension != "" { // it may be a file, with companions
			give(strings.TrimSuffix(name, extension)+"*", "-text")
		}
	}
	if p.Record != "" && isWithin(p.Dir, p.Record) {
		give("/"+literal(files.Relative(p.Dir, p.Record))+"/**", "-text")
	}
	// Two branches that each add a row can then be merged without a conflict.
	if names := p.namesOrUsual(); isWithin(p.Dir, names) && (p.Record != "" || p.namesFile != "") {
		give("/"+literal(files.Relative(p.Dir, names)), "merge=union")
	}
	return slices.Compact(slices.Sorted(slices.Values(lines)))
}

func (p *Project) namesOrUsual() string {
	if p.namesFile == "" {
		return filepath.Join(p.Dir, "names.csv")
	}
	return p.namesFile
}

// addLines puts those of some lines that a file lacks at its end.
func (s *Start) addLines(path, comment string, lines []string) error {
	data, err := files.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w", path, err)
	}
	text, style := files.Decode(data)
	lines = slices.DeleteFunc(lines, func(line string) bool { return slices.Contains(strings.Split(text, "\n"), line) })
	if len(lines) == 0 {
		return nil
	}
	if text != "" {
		text = strings.TrimRight(text, "\n") + "\n\n"
	}
	// Git reads no UTF-16, and would then let the key in.
	return s.write(path, style.Plain().Encode(text+"# "+comment+"\n"+strings.Join(lines, "\n")+"\n"))
}
