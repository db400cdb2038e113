package campaign

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/validate"
)

// A shelf finds the boards that a campaign can take, and their decks.
type shelf struct {
	Recipe
	dir    string
	pool   []*boards.Board
	broken []string                 // files of the pool that may once have been boards
	read   map[string]*boards.Board // from the campaign's own folder, by id
}

func newShelf(dir string, r Recipe) (s *shelf, err error) {
	s = &shelf{Recipe: r, dir: dir, read: map[string]*boards.Board{}}
	var skipped []string
	s.pool, skipped = load.BoardsWith(r.Reading, load.PathsFrom(dir, r.Boards)...)
	s.broken = load.BrokenTOML(skipped)
	if r.Category != "" {
		if len(r.Boards) == 0 {
			s.pool = library.All()
		}
		s.pool, err = load.InCategory(s.pool, r.Category)
	}
	return s, err
}

// checkPool refuses to choose from a pool with a bad board, since mending that would have given other levels.
func (s *shelf) checkPool() error {
	var faults []error
	for _, b := range s.pool {
		faults = append(faults, checkBoard(b))
	}
	return errors.Join(faults...)
}

func checkBoard(b *boards.Board) error {
	if err := validate.Board(b).Err(); err != nil {
		return fmt.Errorf("%s: %w", b.Origin(), err)
	}
	return nil
}

// sizes is the ramp of tiles for a recipe that gives none.
func (s *shelf) sizes() Ramp {
	if s.invents() || len(s.pool) == 0 {
		least := max(48, s.House.Tiles.Least+s.House.Tiles.Least%2)
		most := min(max(144, least), cmp.Or(s.House.Tiles.Most, boards.MaxTiles)/2*2)
		return Ramp{min(least, most), most}
	}
	sizes := Ramp{boards.MaxTiles, 0}
	for _, b := range s.pool {
		sizes = Ramp{min(sizes.From, len(b.Tiles)), max(sizes.To, len(b.Tiles))}
	}
	return sizes
}

func (s *shelf) pathOf(id string) string { return filepath.Join(s.dir, boardsFolder, id+".toml") }

// own returns the board in the campaign's folder that has an id, or nil.
func (s *shelf) own(id string) *boards.Board {
	if _, looked := s.read[id]; !looked && id == boards.SafeID(id) {
		s.read[id] = nil
		if data, _ := files.Read(s.pathOf(id)); data != nil { // one that is too large says so itself
			s.read[id] = boardfile.Parse(s.pathOf(id), data).Board
		}
	}
	return s.read[id]
}

// find looks for a line's board in the pool, then in the campaign's folder, and then as any command would.
func (s *shelf) find(name string) (*boards.Board, error) {
	if i := slices.IndexFunc(s.pool, func(b *boards.Board) bool { return b.ID == name }); i >= 0 {
		return s.pool[i], nil
	}
	if b := s.own(name); b != nil {
		return b, nil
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

func (s *shelf) deckOf(b *boards.Board) (*faces.Deck, error) {
	if s.Deck == "" && b.Deck != "" {
		return load.Deck(b)
	}
	return faces.Find(cmp.Or(s.Deck, s.DefaultDeck), s.dir)
}

// boardOf is as much of a board as a pack holds.
func boardOf(entry *pack.Board) *boards.Board {
	b := &boards.Board{
		ID: entry.ID, Name: entry.Name, Tiles: entry.Tiles,
		Category: entry.Category, Tags: entry.Tags, Order: entry.Order,
	}
	_ = json.Unmarshal(entry.Meta, &b.Meta) // most boards have none
	return b
}
