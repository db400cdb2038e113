// Package project builds all that a game ships from one file, mahsmith.toml.
package project

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/formats"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
	"github.com/mahsmith/mahsmith/render"
	"github.com/mahsmith/mahsmith/validate"
)

// The name of a project file, and the newest version of its format.
const (
	FileName = formats.ProjectName
	Version  = 1
)

// A Project is what a project file says. Its paths count from the working folder.
type Project struct {
	File, Dir string
	Look      render.Options // the theme, the tileset and the font
	Deck      *faces.Deck    // for boards that name none
	House     validate.HouseRules

	Calendar  string   // the folder of the daily deals, if there are any
	Campaigns []string // their folders
	Record    string   // the folder that keeps what has shipped; if it is empty, those folders keep it themselves

	doc         *tomldoc.Document
	top         fields
	boardNames  []string
	reading     formats.Options
	allowsTwins bool
	keyFile     string
	namesFile   string
	art         *art
	sections    []*section
	guarded     []guarded
}

type fields = map[string]*tomldoc.Node

// ErrNoProject is the error for a folder that is in none.
var ErrNoProject = errors.New("there is no " + FileName + " here or in a folder above; mahsmith init writes one")

// Find returns the project file of a folder or of one above it. A file is taken as it is.
func Find(path string) (string, error) {
	if files.Exists(path) {
		return path, nil
	}
	if _, err := os.Stat(path); err != nil {
		return "", fmt.Errorf("%s: %w", path, files.Cause(err))
	}
	for dir := path; ; dir = filepath.Join(dir, "..") {
		file := filepath.Join(dir, FileName)
		if data, _ := files.Read(file); data != nil && formats.IsProject(file, data) {
			return file, nil
		}
		if absolute, _ := filepath.Abs(dir); filepath.Dir(absolute) == absolute {
			return "", ErrNoProject
		}
	}
}

// Read reads a project file with its deck and its art, but no board. A fault in the file is a boards.Diagnostic.
func Read(file string) (*Project, error) {
	p := read(file)
	if err := p.doc.Err(); err != nil {
		return nil, err
	}
	return p, nil
}

var topKeys = append(
	[]string{"boards", "deck", "tileset", "theme", "font", "key_file", "house", "record", "names"},
	formats.OptionKeys()...,
)

// read goes as far as it can, and leaves the faults in the document.
func read(file string) *Project {
	data, err := files.Read(file)
	return parse(file, data, err)
}

func parse(file string, data []byte, err error) *Project {
	doc := tomldoc.Parse(data)
	p := &Project{File: file, Dir: filepath.Dir(file), doc: doc}
	if err != nil {
		doc.Report(boards.Diagnose(err))
	}
	p.refuseKeys(doc.Root)
	p.top = doc.Settings(Version, slices.Concat(topKeys, sectionNames)...)
	p.boardNames = []string{"boards"}
	if p.top["boards"] != nil {
		p.boardNames = p.names(p.top["boards"])
	}
	p.reading = formats.ReadOptions(doc, p.top)
	p.Deck = cmp.Or(p.deckAt(p.top["deck"]), faces.Standard())
	p.keyFile = cmp.Or(p.path(p.top["key_file"]), filepath.Join(p.Dir, keyFileName))
	p.Record = p.path(p.top["record"])
	p.namesFile = p.path(p.top["names"])
	p.art = p.readArt(p.top, &art{})
	p.Look = p.art.Options
	p.readHouse(doc.Table(p.top["house"], houseKeys...))
	p.readSections()
	p.checkPlaces()
	return p
}

// refuseKeys refuses a secret key in the file. The error has no place, so its line is never printed.
func (p *Project) refuseKeys(table *tomldoc.Node) {
	for _, entry := range table.Children {
		if strings.EqualFold(entry.Key, "key") {
			p.doc.Report(boards.Errorf(boards.CodeUnknownKey, boards.Place{},
				"line %d has the calendar's key, which must stay out of the project file",
				p.doc.Place(entry.KeyAt).Line).
				WithHint("put it into %s, or set %s", keyFileName, KeyVariable))
		}
		p.refuseKeys(entry)
	}
}

// names reads a list of texts, or one alone.
func (p *Project) names(node *tomldoc.Node) []string {
	if node != nil && !node.IsList() {
		return []string{p.doc.String(node)}
	}
	return p.doc.Strings(node)
}

// path returns "" for a key that is left out.
func (p *Project) path(node *tomldoc.Node) string {
	if text := p.doc.String(node); text != "" {
		return files.Beside(p.Dir, text)
	}
	return ""
}

func (p *Project) deckAt(node *tomldoc.Node) *faces.Deck {
	return tomldoc.Parsed(p.doc, node, func(name string) (*faces.Deck, error) { return faces.Find(name, p.Dir) })
}

var houseKeys = []string{"frame", "tiles", "layers", "free", "allow_twins"}

func (p *Project) readHouse(house fields) {
	p.House = validate.HouseRules{
		Frame:  tomldoc.Parsed(p.doc, house["frame"], validate.ParseFrame),
		Tiles:  tomldoc.Parsed(p.doc, house["tiles"], validate.ParseRange),
		Layers: tomldoc.Parsed(p.doc, house["layers"], validate.ParseRange),
		Free:   tomldoc.Parsed(p.doc, house["free"], validate.ParseRange),
	}
	p.allowsTwins = p.doc.Bool(house["allow_twins"])
}

// BoardNames returns the files, folders and ids of the project's own boards, as they count from Dir.
func (p *Project) BoardNames() []string { return slices.Clone(p.boardNames) }

// BoardsDir returns the folder in which a new board becomes one of the project's.
func (p *Project) BoardsDir() string {
	for _, name := range p.boardNames {
		path := files.Beside(p.Dir, name)
		if library.Get(name) == nil && filepath.Ext(name) == "" && !files.Exists(path) {
			return path
		}
	}
	return p.Dir
}

// DeckOf returns the deck that a board names, or else the project's.
func (p *Project) DeckOf(b *boards.Board) (*faces.Deck, error) {
	if b.Deck == "" {
		return p.Deck, nil
	}
	return load.Deck(b)
}

// Outputs lists the files and folders that a build writes.
func (p *Project) Outputs() []string {
	if p.Record == "" {
		return p.served()
	}
	return append(p.served(), p.Record, filepath.Join(p.Dir, campaignsFolder))
}

// served lists the outputs that the tables name.
func (p *Project) served() (paths []string) {
	for _, s := range p.sections {
		paths = append(paths, s.out)
		if s.kind == "daily" && (p.Record == "" || s.hasSolutionsApart()) {
			paths = append(paths, s.solutionsDir())
		}
	}
	return paths
}

func (p *Project) calendarRecord() string {
	if p.Record == "" {
		return ""
	}
	return filepath.Join(p.Record, "daily")
}

func isWithin(dir, path string) bool {
	return filepath.IsLocal(filepath.FromSlash(files.Relative(dir, path)))
}
