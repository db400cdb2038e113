// Package daily bakes a calendar of static files: a deal for every day.
//
// A day depends on the key, the date and the schedule, never on the range asked
// for. Once published it never changes, unless it is rebaked on purpose.
package daily

import (
	"cmp"
	"crypto/hmac"
	"crypto/pbkdf2"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/gen/table"
)

// A Key is the secret behind a calendar.
type Key struct{ secret []byte }

// NewKey derives a key from a text by key stretching, which slows the guessing of a weak one from published seeds.
// White space around the text is ignored, since editors and secret stores add line ends.
func NewKey(text string) (Key, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return Key{}, errors.New("the key is empty")
	}
	const rounds = 50_000
	secret, err := pbkdf2.Key(sha256.New, norm.NFC.String(text), []byte("mahsmith-daily"), rounds, sha256.Size)
	return Key{secret}, err
}

func (k Key) derive(parts ...string) uint64 {
	mac := hmac.New(sha256.New, k.secret)
	mac.Write([]byte(norm.NFC.String(strings.Join(parts, "\n"))))
	return binary.BigEndian.Uint64(mac.Sum(nil))
}

func (k Key) seed(at slot) random.Seed {
	return random.Seed(k.derive("seed", at.track, at.date.String()))
}

// check tells one key from another without revealing it.
func (k Key) check() string { return fmt.Sprintf("%016x", k.derive("check")) }

// A Schedule is the tracks of a calendar. Each gives one deal a day.
type Schedule []*Track

// A Track is either a pool of boards or, if Wall is set, the four-player game.
type Track struct {
	Name     string // may be empty if it is the only one
	Pool     []Entry
	Pins     map[Date]Entry
	Weekdays [7]gen.Options // from Sunday; each Entry has its own deck
	Wall     *table.Options

	// WeekdayPools, from Sunday, take the place of Pool on the days that have one.
	WeekdayPools [7][]Entry

	warnings []string // from its file
}

// An Entry is a board with the deck that it is dealt from.
type Entry struct {
	Board *boards.Board
	Deck  *faces.Deck
}

// A Day is what a schedule gives one track on one date.
type Day struct {
	Date    Date
	Track   string
	Seed    random.Seed
	Board   *boards.Board // nil for a wall
	Options gen.Options
	Wall    *table.Options
}

func (s Schedule) check() error {
	names := map[string]bool{}
	for _, t := range s {
		if names[t.Name] {
			return fmt.Errorf("two tracks have the name %q", t.Name)
		}
		names[t.Name] = true
		if t.Wall == nil && slices.ContainsFunc(t.pools(), func(pool []Entry) bool { return len(pool) == 0 }) {
			return errors.New("a track has no boards")
		}
		for _, options := range t.Weekdays {
			if err := options.Check(); err != nil {
				return err
			}
		}
	}
	if len(s) == 0 {
		return errors.New("the schedule has no tracks")
	}
	return nil
}

// Warnings names what is likely a slip, though it bakes: a key that has no effect, an id that had to be numbered,
// or one shape twice in a pool.
func (s Schedule) Warnings() (warnings []string) {
	add := func(warning string) {
		if warning != "" && !slices.Contains(warnings, warning) {
			warnings = append(warnings, warning)
		}
	}
	for _, t := range s {
		for _, warning := range t.warnings {
			add(warning)
		}
		for _, pool := range slices.CompactFunc(t.pools(), isSamePool) {
			for _, warning := range twinsIn(pool) {
				add(warning)
			}
		}
	}
	return warnings
}

func twinsIn(pool []Entry) (warnings []string) {
	firstOfShape := map[string]*boards.Board{}
	for _, entry := range pool {
		b := entry.Board
		warnings = append(warnings, b.Renumbered())
		shape := b.Design()
		if twin := firstOfShape[shape]; twin != nil {
			warnings = append(warnings, fmt.Sprintf(
				"%s (%s) and %s (%s) have one shape, which will come up on days running",
				twin.ID, twin.Origin(), b.ID, b.Origin()))
			continue
		}
		firstOfShape[shape] = b
	}
	return warnings
}

// Entries returns the pools and the pins of every track.
func (s Schedule) Entries() (all []Entry) {
	for _, t := range s {
		for _, pool := range slices.CompactFunc(t.pools(), slices.Equal) {
			all = append(all, pool...)
		}
		for _, date := range slices.Sorted(maps.Keys(t.Pins)) {
			all = append(all, t.Pins[date])
		}
	}
	return all
}

// Boards returns each board that the schedule names, once.
func (s Schedule) Boards() (all []*boards.Board) {
	isListed := map[*boards.Board]bool{}
	for _, entry := range s.Entries() {
		if !isListed[entry.Board] {
			isListed[entry.Board] = true
			all = append(all, entry.Board)
		}
	}
	return all
}

func (s Schedule) checkPlan(key Key, first, last Date) error {
	if first < 1 || last > LastDate || last < first {
		return errors.New("a calendar needs at least one day, between the years 1 and 9999")
	}
	if key.secret == nil {
		return errors.New("a calendar needs a key from NewKey")
	}
	return s.check()
}

// Plan returns the days from first to last, by date and then by the track's name.
func (s Schedule) Plan(key Key, first, last Date) (days []Day, err error) {
	if err := s.checkPlan(key, first, last); err != nil {
		return nil, err
	}
	standard := faces.Standard()
	for _, t := range s {
		boardOn := t.boardsByDate(key)
		for date := first; date <= last; date++ {
			day := Day{Date: date, Track: t.Name, Seed: key.seed(slot{date, t.Name}), Wall: t.Wall}
			if t.Wall == nil {
				entry := boardOn(date)
				day.Board = entry.Board
				day.Options = t.Weekdays[date.Weekday()]
				day.Options.Deck = cmp.Or(entry.Deck, standard)
			}
			days = append(days, day)
		}
	}
	slices.SortFunc(days, func(a, b Day) int {
		return cmp.Or(cmp.Compare(a.Date, b.Date), strings.Compare(a.Track, b.Track))
	})
	return days, nil
}
