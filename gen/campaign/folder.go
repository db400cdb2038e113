package campaign

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/record"
	"github.com/mahsmith/mahsmith/validate"
)

// The files of a campaign's folder, and the name and first version of its format.
const (
	PackName = "campaign.json"
	ListName = "levels.toml"
	LockName = "campaign.lock"

	Format  = "mahsmith-campaign"
	Version = 1

	newestVersion = 2 // has curves, the crowd, and options that the first lacks

	boardsFolder = "boards"
	spareFolder  = "spare" // boards that no level uses, and that could not be made again
)

// Reserves reports whether a path, relative to a campaign's folder, is one that the campaign uses or may use later.
func Reserves(path string) bool {
	first, _, _ := strings.Cut(strings.ToLower(path), "/") // some systems ignore case
	return first == PackName || first == ListName || first == LockName || first == boardsFolder || first == spareFolder
}

// ErrNoCampaign is the error for a folder in which none has been baked.
var ErrNoCampaign = errors.New("there is no campaign here")

// shipped is one level as it has shipped.
type shipped struct {
	line
	ID     string `json:"id"`
	Shape  string `json:"shape"`
	Deal   string `json:"deal"`              // a hash of its faces
	Aim    Aim    `json:"ramp"`              // the ramp's target for this level number
	ByHand bool   `json:"by_hand,omitempty"` // a designer wrote its line

	single   *pack.Pack // its board and its deal; nil if they are lost
	isProved bool
}

func hashOf(text string) string { return record.Hash([]byte(text))[:16] }

func (s shipped) check() error {
	if s.ID != boards.SafeID(s.ID) {
		return fmt.Errorf("%.40q is not an id", s.ID)
	}
	return nil
}

func (s shipped) is(h *pack.Header, d *pack.Deal) bool {
	entry := h.Board(d.Board)
	return d.Hash() == s.Deal && entry != nil && entry.Design() == s.Shape
}

func (s shipped) isSame(other shipped) bool { return s.Shape == other.Shape && s.Deal == other.Deal }

func (s shipped) entry(number int) record.Entry {
	return record.Entry{Level: number, Board: s.ID, Shape: s.Shape, Deal: s.Deal, Aim: fmt.Sprint(s.WinRate, "%")}
}

// A Folder is a shipped campaign that has been read into memory in order to be changed.
type Folder struct {
	request Request
	change  *record.Change

	versions [][]shipped // of each level; more than one after a merge
	levels   []shipped
	dropped  []shipped // the versions that a merge did not keep
	list     *list

	fit          *Fit
	lastMaking   string              // Recipe.making of the last recipe
	written      map[string][]string // the hashes that we have given each board's file, by id
	singles      []*pack.Pack        // all that the served pack has
	notes        map[int]string      // as the record has them
	former       map[int][]string    // each note's Former
	moved        map[string][]byte   // files that are adopted into Home or brought back from git, by their new path
	adopted      []string            // the old paths of adopted files, to be removed
	wasMerged    bool
	firstDesigns bool
}

// Open reads a campaign for a change that may hold other files too; Bake is Open, Stage and Commit. The request
// needs only its folders. If a git merge has left two versions of some levels, and the request keeps neither side,
// the error is a *record.ClashError.
func Open(r Request, change *record.Change) (*Folder, error) {
	r.Home = cmp.Or(r.Home, r.Dir)
	f := &Folder{
		request: r,
		change:  change,
		written: map[string][]string{},
		notes:   map[int]string{},
		former:  map[int][]string{},
		moved:   map[string][]byte{},
	}
	read := f.readFolder
	if r.RecordDir != "" {
		if err := f.readRecord(); err != nil {
			return nil, err
		}
		read = f.adoptFolder
	}
	err := read()
	if errors.Is(err, ErrNoCampaign) {
		err = f.checkServed()
	}
	if err == nil {
		err = f.settle()
	}
	if err != nil {
		return nil, err
	}
	return f, nil
}

func (f *Folder) addVersion(number int, level shipped) {
	if number > len(f.versions) {
		f.versions = append(f.versions, nil)
	}
	f.versions[number-1] = append(f.versions[number-1], level)
}

// read reads a file, and treats one in f.moved as if it were already at its new path.
func (f *Folder) read(path string) ([]byte, error) {
	if data, isMoved := f.moved[path]; isMoved {
		return data, nil
	}
	return f.change.Read(path)
}

func (f *Folder) listPath() string { return filepath.Join(f.request.Home, ListName) }

// UseFirstDesigns makes Stage choose and invent boards with the original algorithm of format version 1. This can
// reproduce the levels of an old campaign whose folder is lost.
func (f *Folder) UseFirstDesigns() { f.firstDesigns = true }

// WasMerged reports whether the campaign's files had git's conflict markers.
func (f *Folder) WasMerged() bool { return f.wasMerged }

// Entries returns the shipped levels.
func (f *Folder) Entries() (all []record.Entry) {
	for i, level := range f.levels {
		all = append(all, level.entry(i+1))
	}
	return all
}

// Campaign returns the shipped levels, but for any whose deal is lost.
func (f *Folder) Campaign() *Campaign {
	c := &Campaign{Player: f.request.Player.String()}
	for i, level := range f.levels {
		if level.single != nil {
			c.Levels = append(c.Levels, levelOf(i+1, level.single.Header, level.single.Deals[0], level))
			c.Player = cmp.Or(level.single.Deals[0].Player, "random")
		}
	}
	return c.withFit(f.fit)
}

// A Campaign is the levels as they are shipped.
type Campaign struct {
	Levels []Level
	Player string // whose wins the rates count
	Fit    *Fit   // nil without results
	// Command is the one that changes its levels. The default is for use in its own folder.
	Command string
}

// A Level is one deal of a campaign.
type Level struct {
	Number  int
	Board   *boards.Board
	Deal    *pack.Deal
	Deck    *faces.Deck
	Match   [][]string
	WinRate int    // that it was aimed at, in percent
	Real    Result // without attempts if there are no results of this deal
}

// Measured is the percentage of games that the player won.
func (l Level) Measured() int { return (200*l.Deal.Wins + l.Deal.Games) / max(2*l.Deal.Games, 1) }

func levelOf(number int, h *pack.Header, d *pack.Deal, as shipped) Level {
	entry := h.Board(d.Board)
	b := &boards.Board{ID: entry.ID, Name: entry.Name, Tags: entry.Tags, Tiles: entry.Tiles, Order: number}
	b.Marks, b.Rules = entry.Marks, d.Rules
	return Level{Number: number, Board: b, Deal: d, Deck: h.Deck(entry.Deck), Match: h.Match, WinRate: as.WinRate}
}

func campaignOf(p *pack.Pack, l *lock) *Campaign {
	c := &Campaign{Player: l.Recipe.Player.String()}
	for i, d := range p.Deals {
		c.Levels = append(c.Levels, levelOf(i+1, p.Header, d, l.Levels[i]))
		c.Player = cmp.Or(d.Player, "random")
	}
	return c.withFit(l.Fit)
}

// Boards returns the levels' boards, in an order that a grid keeps.
func (c *Campaign) Boards() (list []*boards.Board) {
	for _, level := range c.Levels {
		list = append(list, level.Board)
	}
	return list
}

// NearTwins warns of each level that looks like an earlier one.
func (c *Campaign) NearTwins() (warnings []string) {
	twins := validate.NearTwins(c.Boards())
	for _, level := range c.Levels {
		if twin, isNear := twins[level.Board]; isNear {
			warnings = append(warnings, fmt.Sprintf("level %d: %s", level.Number, twin.Message))
		}
	}
	return warnings
}
