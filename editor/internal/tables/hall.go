package tables

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mahsmith/mahsmith/editor/internal/folder"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/gen/table"
)

// A Hall holds the shared tables. It is safe for concurrent use.
type Hall struct {
	HallOptions
	ctx    context.Context
	lock   sync.Mutex
	tables map[string]*Table
}

// HallOptions are what a hall needs of its host.
type HallOptions struct {
	Notes    *folder.Notebook
	TurnTime time.Duration // to discard; a claim has a third of it
	NameOf   func(player string) string
	Finished func(Result) // may hear of a game again after a restart
}

// A Result is how a shared game ended.
type Result struct {
	Game    string   // tells it from any other
	Players []string // by seat; empty for the computer
	Level   table.Level
	Outcome *table.Outcome
}

const (
	notePrefix       = "shared-"
	mostTables       = 500
	mostTablesAtOnce = 4 // unfinished, of one player
	idleLife         = 24 * time.Hour
)

// ErrNoTable is the error for a code that no table has.
var ErrNoTable = errors.New("there is no table with that code")

// OpenHall takes up the tables that were kept. Their clocks stop for good when ctx ends.
func OpenHall(ctx context.Context, o HallOptions) *Hall {
	hall := &Hall{HallOptions: o, ctx: ctx, tables: map[string]*Table{}}
	for _, name := range o.Notes.Notes() {
		t := hall.newTable()
		if strings.HasPrefix(name, notePrefix) && o.Notes.Recall(name, &t.kept) && t.takeUp() == nil {
			hall.tables[t.kept.Code] = t
		}
	}
	return hall
}

// Create seats a player at a new table, and returns its code.
func (h *Hall) Create(player string, level table.Level) (string, error) {
	level, err := table.ParseLevel(string(level))
	if err != nil {
		return "", err
	}
	if err := h.checkRoomFor(player); err != nil {
		return "", err
	}
	h.lock.Lock()
	defer h.lock.Unlock()
	h.clearAway()
	if len(h.tables) >= mostTables {
		return "", fmt.Errorf("all %d tables are taken; try again later", mostTables)
	}
	code := newCode()
	for h.tables[code] != nil {
		code = newCode()
	}
	t := h.newTable()
	t.kept = keptTable{Version: 1, Code: code, Players: []string{player}}
	t.kept.Sitting = Sitting{Seed: random.Seed(random.Hash(rand.Text())), Seats: 4, Level: level}
	t.changed()
	h.tables[code] = t
	return code, nil
}

// newCode is five letters and digits, none of which looks like another.
func newCode() string {
	return strings.NewReplacer("O", "", "I", "", "S", "", "Z", "", "B", "").Replace(rand.Text() + rand.Text())[:5]
}

// clearAway drops the tables that have been idle for a day, and if room is short the finished ones.
func (h *Hall) clearAway() {
	isShort := len(h.tables) >= mostTables
	for code, t := range h.tables {
		summary := t.summary()
		if time.Since(summary.touched) > idleLife || len(summary.players) == 0 || isShort && summary.Over {
			t.close()
			delete(h.tables, code)
		}
	}
}

func (h *Hall) checkRoomFor(player string) error {
	if len(h.Of(player)) >= mostTablesAtOnce {
		return fmt.Errorf("you are at %d tables already; finish or leave one first", mostTablesAtOnce)
	}
	return nil
}

// Find takes a code as people type it.
func (h *Hall) Find(code string) (*Table, error) {
	h.lock.Lock()
	defer h.lock.Unlock()
	if t := h.tables[strings.ToUpper(strings.Join(strings.Fields(code), ""))]; t != nil {
		return t, nil
	}
	return nil, ErrNoTable
}

// Of lists the unfinished tables at which a player has a seat.
func (h *Hall) Of(player string) []Summary {
	return h.unfinished(func(s Summary) bool { return slices.Contains(s.players, player) })
}

// LeftBy lists those at which the computer is playing for them.
func (h *Hall) LeftBy(player string) []Summary {
	return h.unfinished(func(s Summary) bool { return slices.Contains(s.leavers, player) })
}

func (h *Hall) unfinished(suits func(Summary) bool) []Summary {
	h.lock.Lock()
	defer h.lock.Unlock()
	list := []Summary{}
	for _, t := range h.tables {
		if summary := t.summary(); !summary.Over && suits(summary) {
			list = append(list, summary)
		}
	}
	slices.SortFunc(list, func(a, b Summary) int { return b.touched.Compare(a.touched) })
	return list
}

// A Summary is a table as the lobby lists it.
type Summary struct {
	Code    string `json:"code"`
	Started bool   `json:"started"`
	Over    bool   `json:"over"`

	players []string
	leavers []string
	touched time.Time
}
