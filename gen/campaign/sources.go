package campaign

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/record"
	"github.com/mahsmith/mahsmith/validate"
)

// The sources of a campaign are the boards that it can take, and their decks.
type sources struct {
	Recipe
	folder *Folder
	dir    string
	pool   []*boards.Board
	broken []string                 // files of the pool that may once have been boards
	read   map[string]*boards.Board // from the campaign's own folder, by id
}

func newSources(f *Folder) (s *sources, err error) {
	r, dir := f.request.Recipe, f.request.Home
	s = &sources{Recipe: r, folder: f, dir: dir, read: map[string]*boards.Board{}}
	var skipped []string
	s.pool, skipped = load.BoardsWith(r.Reading, load.PathsFrom(dir, r.Boards)...)
	s.broken = load.BrokenTOML(skipped)
	var ids []string
	for _, level := range f.levels {
		ids = append(ids, level.ID)
	}
	boards.Respell(s.pool, ids)
	if r.Category != "" {
		if len(r.Boards) == 0 {
			s.pool = library.All()
		}
		s.pool, err = load.InCategory(s.pool, r.Category)
	}
	return s, err
}

// checkPool refuses a pool with an invalid board. Skipping it would give other levels than the repaired pool would.
func (s *sources) checkPool() error {
	var faults []error
	for _, b := range s.pool {
		if b.Err() != nil || s.suitsRules(b) || s.options().Rules == "" {
			faults = append(faults, s.checkBoard(b))
		}
	}
	return errors.Join(faults...)
}

func (s *sources) checkBoard(b *boards.Board) error {
	o := validate.Options{Rules: s.options().Rules}
	if b.Marks != nil {
		o.Deck, _ = s.deckOf(b) // dealing says what is wrong with it
	}
	if err := o.Board(b).Err(); err != nil {
		return fmt.Errorf("%s: %w", b.Origin(), err)
	}
	return nil
}

// sizes is the ramp of tiles for a recipe that gives none.
func (s *sources) sizes() Ramp {
	if s.invents() || len(s.pool) == 0 {
		match := s.rules().MatchSize()
		least := max(48, (s.House.Tiles.Least+match-1)/match*match)
		most := min(max(144, least), cmp.Or(s.House.Tiles.Most, boards.MaxTiles)/match*match)
		return Ramp{min(least, most), most}
	}
	sizes := Ramp{boards.MaxTiles, 0}
	for _, b := range s.pool {
		if s.suitsRules(b) {
			sizes = Ramp{min(sizes.From, len(b.Tiles)), max(sizes.To, len(b.Tiles))}
		}
	}
	return sizes
}

func (s *sources) pathOf(id string) string { return files.Beside(s.dir, boardsFolder+"/"+id+".toml") }

// own returns the board in the campaign's folder that has an id, or nil.
func (s *sources) own(id string) *boards.Board {
	if _, looked := s.read[id]; looked || id != boards.SafeID(id) {
		return s.read[id]
	}
	s.read[id] = nil
	data, err := s.folder.read(s.pathOf(id))
	sides := record.Sides(data)
	isEdited := func(side []byte) bool { return !s.isAsWritten(id, side) }
	// A copy that two branches wrote differently is simply written again.
	if err == nil && (len(sides) == 1 || slices.ContainsFunc(sides, isEdited)) {
		s.read[id] = boardfile.Parse(s.pathOf(id), data).Board
		s.read[id].ID = id
	}
	return s.read[id]
}

func (s *sources) isAsWritten(id string, data []byte) bool {
	text, _ := files.Decode(data)
	return slices.Contains(s.folder.written[id], hashOf(text))
}

// isOurs reports whether a board's file is missing, or is one that we wrote and nobody has edited.
func (s *sources) isOurs(id string) bool {
	own := s.own(id)
	return own == nil || s.isAsWritten(id, []byte(own.Source.Text))
}

// find looks for a line's board in the pool, then in the campaign's folder, and then as any command would.
func (s *sources) find(name string) (*boards.Board, error) {
	isIt := func(b *boards.Board) bool { return norm.NFC.String(b.ID) == norm.NFC.String(name) }
	if i := slices.IndexFunc(s.pool, isIt); i >= 0 {
		return s.pool[i], nil
	}
	if b := s.own(name); b != nil {
		return b, nil
	}
	if spare := spareFolder + "/" + name + ".toml"; files.Exists(files.Beside(s.dir, spare)) {
		name = spare
	}
	found := load.From(s.dir, s.Reading, name)
	if len(found) != 1 {
		return nil, fmt.Errorf("a level has one board, and %q has %d", name, len(found))
	}
	if found[0].Source.Format == "" && found[0].Err() != nil {
		return nil, fmt.Errorf("%s: %w", name, found[0].Err())
	}
	return found[0], nil
}

func (s *sources) deckOf(b *boards.Board) (*faces.Deck, error) {
	if s.Deck == "" && b.Deck != "" {
		return load.Deck(b)
	}
	return faces.Find(cmp.Or(s.Deck, s.DefaultDeck), s.dir)
}

// boardOf is as much of a board as a pack holds.
func boardOf(single *pack.Pack) *boards.Board {
	entry := single.Boards[0]
	b := &boards.Board{
		Marks: entry.Marks, Rules: single.Deals[0].Rules,
		ID: entry.ID, Name: entry.Name, Tiles: entry.Tiles,
		Category: entry.Category, Tags: entry.Tags, Order: entry.Order,
	}
	_ = json.Unmarshal(entry.Meta, &b.Meta) // most boards have none
	return b
}
