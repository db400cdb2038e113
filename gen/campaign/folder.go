package campaign

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/player"
)

// The files of a campaign's folder, and the name and version of its format.
const (
	PackName = "campaign.json"
	ListName = "levels.toml"
	LockName = "campaign.lock"

	Format  = "mahsmith-campaign"
	Version = 1

	boardsFolder = "boards"
)

// A lock is the record of what has been shipped.
type lock struct {
	Format  string            `json:"format"`
	Version int               `json:"version"`
	Recipe  Recipe            `json:"recipe"`
	Levels  []record          `json:"levels"`
	Boards  map[string]string `json:"boards"` // a hash of each board file as we wrote it, by id
}

// A record is one shipped level.
type record struct {
	line
	ID    string `json:"id"`
	Shape string `json:"shape"`
	Deal  string `json:"deal"` // a hash of its faces
	Aim   Aim    `json:"ramp"` // of its place, whatever level stands there
}

func hashOf(text string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text))) }

func hashOfDeal(d *pack.Deal) string { return hashOf(strings.Join(d.Faces, "\n")) }

// ErrNoCampaign is the error for a folder in which none has been baked.
var ErrNoCampaign = errors.New("there is no campaign here")

func readText(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, files.Cause(err)
	}
	return io.ReadAll(files.DecodeStream(bytes.NewReader(data)))
}

func readLock(dir string) (*lock, error) {
	data, err := readText(filepath.Join(dir, LockName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNoCampaign
	}
	l := &lock{}
	if err == nil {
		err = files.ExplainJSON(json.Unmarshal(data, l))
	}
	switch {
	case l.Version > Version:
		return nil, fmt.Errorf(
			"campaign version %d needs a newer mahsmith; this one reads version %d",
			l.Version,
			Version,
		)
	case err == nil && l.Format != Format:
		err = errors.New("it is not a campaign's")
	}
	for _, r := range l.Levels {
		if err == nil && r.ID != boards.SafeID(r.ID) {
			err = fmt.Errorf("%.40q is not an id", r.ID)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w; it records what is shipped, so restore it", LockName, err)
	}
	return l, nil
}

// ReadRecipe returns the recipe that a campaign was last baked by.
func ReadRecipe(dir string) (Recipe, error) {
	l, err := readLock(dir)
	if err != nil {
		return Recipe{}, err
	}
	return l.Recipe, nil
}

func (l *lock) encode() []byte {
	data, _ := json.MarshalIndent(l, "", " ") // every field can be encoded
	return append(data, '\n')
}

// A Campaign is the levels as they are shipped.
type Campaign struct {
	Levels []Level
	Player string // whose wins the rates count
}

// A Level is one deal of a campaign.
type Level struct {
	Number  int
	Board   *boards.Board
	Deal    *pack.Deal
	Deck    *faces.Deck
	Match   [][]string
	WinRate int // that it was aimed at, in percent
}

// Measured is the percentage of games that the player won.
func (l Level) Measured() int { return (200*l.Deal.Wins + l.Deal.Games) / max(2*l.Deal.Games, 1) }

// Read returns a baked campaign. It refuses one whose pack is not as it was shipped.
func Read(dir string) (*Campaign, error) {
	l, err := readLock(dir)
	if err != nil {
		return nil, err
	}
	p, err := readPack(dir)
	if err != nil {
		return nil, err
	}
	if faults := l.compare(p); faults != nil {
		return nil, errors.Join(faults...)
	}
	return l.campaign(p), nil
}

func readPack(dir string) (*pack.Pack, error) {
	file, err := os.Open(filepath.Join(dir, PackName))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", PackName, files.Cause(err))
	}
	defer file.Close()
	p, err := pack.Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", PackName, err)
	}
	return p, nil
}

func (r record) is(p *pack.Pack, d *pack.Deal) bool {
	if hashOfDeal(d) != r.Deal {
		return false
	}
	entry := p.Board(d.Board)
	return entry != nil && boards.Shape(entry.Tiles) == r.Shape
}

func (l *lock) compare(p *pack.Pack) (faults []error) {
	if len(p.Deals) != len(l.Levels) {
		return []error{fmt.Errorf("%s has %d levels, and %d were shipped", PackName, len(p.Deals), len(l.Levels))}
	}
	for i, r := range l.Levels {
		if !r.is(p, p.Deals[i]) || p.Deals[i].Level != i+1 {
			faults = append(faults, fmt.Errorf("level %d in %s is not the one that was shipped", i+1, PackName))
		}
	}
	return faults
}

func (l *lock) campaign(p *pack.Pack) *Campaign {
	c := &Campaign{Player: player.StyleNames[min(max(l.Recipe.Player, player.Random), player.Careful)]}
	for i, d := range p.Deals {
		entry := p.Board(d.Board)
		b := &boards.Board{ID: entry.ID, Name: entry.Name, Tags: entry.Tags, Tiles: entry.Tiles, Order: i + 1}
		c.Levels = append(c.Levels, Level{i + 1, b, d, p.Deck(entry.Deck), p.Match, l.Levels[i].WinRate})
	}
	return c
}

// Boards returns the levels' boards, in an order that a grid keeps.
func (c *Campaign) Boards() (list []*boards.Board) {
	for _, level := range c.Levels {
		list = append(list, level.Board)
	}
	return list
}
