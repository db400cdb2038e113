package daily

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/formats"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/recipe"
	"github.com/mahsmith/mahsmith/gen/table"
)

var (
	boardKeys = slices.Concat([]string{"boards", "category", "pins"}, formats.OptionKeys(),
		recipe.Deal.Without("dealer").Names())
	weekdays = []string{"sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"}
)

// ReadSchedule reads a schedule file, and the boards and decks that it names.
// A fault in the file is a boards.Diagnostic.
func ReadSchedule(path string) (Schedule, error) {
	data, err := files.Read(path)
	if err != nil {
		return nil, err
	}
	doc := tomldoc.Parse(data)
	shared := doc.Settings(1, ScheduleKeys()...)
	if len(shared) == 0 && doc.Err() == nil { // more likely a failed save than a wish for every default
		return nil, errors.New("the schedule is empty")
	}
	return ScheduleIn(doc, shared, filepath.Dir(path), load.Deck)
}

// ScheduleKeys returns the keys at the top of a schedule.
func ScheduleKeys() []string { return append([]string{"track", "dealer"}, boardKeys...) }

// ScheduleIn reads a schedule that is part of another file, from those of ScheduleKeys that it has. Paths count
// from dir, and deckOf finds a board's deck where the schedule names none.
func ScheduleIn(
	doc *tomldoc.Document, shared map[string]*tomldoc.Node, dir string, deckOf func(*boards.Board) (*faces.Deck, error),
) (Schedule, error) {
	return Surroundings{Dir: dir, DeckOf: deckOf}.Read(doc, shared)
}

// Surroundings are what a schedule takes from the file that it is part of.
type Surroundings struct {
	Dir    string // paths count from it
	DeckOf func(*boards.Board) (*faces.Deck, error)
	// Boards take the place of the usual pool. A category that none of them has is looked for in the library.
	Boards []string
}

// Read reads a schedule from those of ScheduleKeys that it has.
func (s Surroundings) Read(doc *tomldoc.Document, shared map[string]*tomldoc.Node) (Schedule, error) {
	r := scheduleReader{Document: doc, dir: s.Dir, deckOf: s.DeckOf, usual: s.Boards}
	var schedule Schedule
	for _, node := range r.List(shared["track"], "a table, begun by [[track]]") {
		own := r.Table(node, append([]string{"name", "wall", "dealer"}, boardKeys...)...)
		fields := maps.Clone(shared)
		maps.Copy(fields, own)
		r.own = own
		track := r.track(fields)
		track.Name = norm.NFC.String(r.String(own["name"]))
		if track.Name == "" && slices.ContainsFunc(schedule, func(t *Track) bool { return t.Name == "" }) {
			r.Refuse(node, "only one track can go without a name")
		}
		if track.Wall != nil {
			track.warnings = idleKeys(own, "a track of walls, whose own options go in its wall table")
		}
		schedule = append(schedule, track)
	}
	if schedule != nil && !slices.ContainsFunc(schedule, func(t *Track) bool { return t.Wall == nil }) {
		schedule[0].warnings = append(idleKeys(shared, "a schedule of walls alone"), schedule[0].warnings...)
	}
	if schedule == nil && shared != nil { // a file that is not valid TOML has no keys to read
		schedule = Schedule{r.track(shared)}
	}
	if r.Err() != nil {
		return nil, r.Err()
	}
	return schedule, schedule.check()
}

// idleKeys warns of the keys that only boards can use.
func idleKeys(fields map[string]*tomldoc.Node, where string) (warnings []string) {
	for _, key := range boardKeys {
		if fields[key] != nil {
			warnings = append(warnings, fmt.Sprintf("%q has no effect on %s", key, where))
		}
	}
	return warnings
}

type scheduleReader struct {
	*tomldoc.Document
	dir    string
	usual  []string
	levels formats.Options
	own    map[string]*tomldoc.Node // the keys of the track itself
	deckOf func(*boards.Board) (*faces.Deck, error)
}

func (r scheduleReader) track(fields map[string]*tomldoc.Node) *Track {
	var shared gen.Options
	recipe.Deal.Only("dealer").Read(&shared, r.Document, fields, r.dir)
	if fields["wall"] != nil {
		wall := r.wall(fields["wall"])
		wall.Dealer = shared.Dealer
		return &Track{Wall: wall}
	}
	r.levels = formats.ReadOptions(r.Document, fields)
	t := &Track{Pins: map[Date]Entry{}}
	recipe.Deal.Only("deck").Read(&shared, r.Document, fields, r.dir)
	deck := shared.Deck
	entries := func(node *tomldoc.Node, list []*boards.Board) (all []Entry) {
		for _, b := range list {
			for _, found := range b.Source.Diagnostics {
				if found.Code == boards.CodeAssumed || found.Code == boards.CodeSnapped {
					t.warnings = append(t.warnings, b.Origin()+": "+found.Message)
				}
			}
			entry := Entry{b, deck}
			err := b.Err()
			if err == nil && deck == nil {
				entry.Deck, err = r.deckOf(b)
			}
			all = append(all, entry)
			if err != nil {
				r.Must(node, fmt.Errorf("%s: %w", cmp.Or(b.Source.File, b.ID), err))
			}
		}
		return all
	}
	for day := range t.Weekdays {
		t.Weekdays[day] = r.options(fields, day)
	}
	type source struct{ boards, category *tomldoc.Node }
	pools := map[source][]Entry{}
	named, categories := r.byWeekday(fields["boards"]), r.byWeekday(fields["category"])
	for day := range weekdays {
		from := source{named[day], categories[day]}
		if _, read := pools[from]; !read {
			pools[from] = entries(cmp.Or(from.boards, from.category), r.pool(from.boards, from.category))
			t.Pool = append(t.Pool, pools[from]...)
		}
		t.WeekdayPools[day] = pools[from]
	}
	if len(pools) == 1 {
		t.WeekdayPools = [7][]Entry{}
	}
	t.leaveOutTrayBoards()
	for date, node := range r.pins(fields["pins"]) {
		name := norm.NFC.String(r.String(node))
		if i := slices.IndexFunc(t.Pool, func(e Entry) bool { return e.Board.ID == name }); i >= 0 {
			t.Pins[date] = t.Pool[i]
		} else if found := entries(node, r.boards(name)); len(found) == 1 {
			t.Pins[date] = found[0]
		} else {
			r.Refuse(node, "a pin names one board, and %q has %d", name, len(found))
		}
	}
	if fields["player"] != nil && cmp.Or(fields["difficulty"], fields["win_rate"]) == nil {
		t.warnings = append(t.warnings, `"player" has no effect without a "difficulty"`)
	}
	return t
}

// leaveOutTrayBoards keeps a board that names tray rules from failing a fair calendar on the day when its turn comes.
func (t *Track) leaveOutTrayBoards() {
	hasTray := func(e Entry) bool { return e.Board.Rules.HasTray() }
	isFair := func(o gen.Options) bool { return o.Fair && o.Rules == "" }
	without := func(pool []Entry) []Entry {
		rest := slices.DeleteFunc(slices.Clone(pool), hasTray)
		if len(rest) == 0 { // dealing will then say what is wrong
			return pool
		}
		for _, e := range pool {
			warning := fmt.Sprintf("%s is for the rules %s, which have no fair deals, so fair days leave it out",
				e.Board.Origin(), e.Board.Rules.Name())
			if hasTray(e) && !slices.Contains(t.warnings, warning) {
				t.warnings = append(t.warnings, warning)
			}
		}
		return rest
	}
	if t.WeekdayPools[0] == nil && slices.ContainsFunc(t.Weekdays[:], isFair) {
		t.Pool = without(t.Pool)
	}
	for day, pool := range t.WeekdayPools {
		if isFair(t.Weekdays[day]) {
			t.WeekdayPools[day] = without(pool)
		}
	}
}

func (r scheduleReader) pool(names, category *tomldoc.Node) []*boards.Board {
	var pool []*boards.Board
	switch {
	case names != nil:
		pool = r.boards(r.Strings(names)...)
	case category != nil:
		pool = load.WithCategory(r.boards(r.usual...), r.String(category))
	case r.usual != nil:
		pool = r.boards(r.usual...)
	default:
		pool = library.DailyPool()
	}
	if category != nil {
		var err error
		pool, err = load.InCategory(pool, r.String(category))
		if err != nil {
			r.Must(category, err)
			return nil
		}
	}
	if len(pool) == 0 {
		r.Must(names, errors.New("there are no boards here"))
	}
	return pool
}

func (r scheduleReader) boards(names ...string) []*boards.Board {
	return load.From(r.dir, r.levels, names...)
}

func (r scheduleReader) pins(node *tomldoc.Node) func(func(Date, *tomldoc.Node) bool) {
	return func(yield func(Date, *tomldoc.Node) bool) {
		if node != nil && !node.IsTable() {
			r.Wants(node, `a table of dates, such as 2027-12-25 = "pine-tree"`)
		} else if node != nil {
			for _, pin := range node.Children {
				if date, err := ParseDate(pin.Key); r.Must(pin, err) && !yield(date, pin) {
					return
				}
			}
		}
	}
}

// byWeekday reads a value for every day, or a table of them with a default. A day may be left without one.
func (r scheduleReader) byWeekday(node *tomldoc.Node) (days [7]*tomldoc.Node) {
	fields := map[string]*tomldoc.Node{"default": node}
	if node != nil && node.IsTable() {
		fields = r.Fields(node, append([]string{"default"}, weekdays...)...)
	}
	for day, name := range weekdays {
		days[day] = cmp.Or(fields[name], fields["default"])
	}
	return days
}

func (r scheduleReader) options(fields map[string]*tomldoc.Node, day int) (o gen.Options) {
	table := recipe.Deal.Without("deck")
	given := maps.Clone(fields)
	for _, option := range table.Options() {
		if option.ByWeekday {
			given[option.Name] = r.byWeekday(fields[option.Name])[day]
		}
	}
	for _, option := range table.Options() {
		// If a track or a weekday turns off what a more general option needs, it ignores that option.
		isOff := given[option.Name] != nil && given[option.Needs] != nil && given[option.Needs].Value == false
		if isOff && r.narrowness(fields, option.Needs, day) > r.narrowness(fields, option.Name, day) {
			delete(given, option.Name)
		}
	}
	table.Read(&o, r.Document, given, r.dir)
	return o
}

// narrowness is higher for a key that is set more specifically, such as for one track or one weekday.
func (r scheduleReader) narrowness(fields map[string]*tomldoc.Node, key string, day int) (rank int) {
	if r.own[key] != nil {
		rank += 3
	}
	if node := fields[key]; node != nil && node.IsTable() {
		rank++
		if strings.EqualFold(r.byWeekday(node)[day].Key, weekdays[day]) {
			rank++
		}
	}
	return rank
}

func (r scheduleReader) wall(node *tomldoc.Node) *table.Options {
	fields := r.Table(node, "seats", "winnable", "level", "fan")
	o := &table.Options{Seats: cmp.Or(r.Int(fields["seats"]), 4), MinFan: r.Int(fields["fan"])}
	if r.Bool(fields["winnable"]) || fields["level"] != nil || o.MinFan > 0 {
		o.Level = table.Level(strings.ToLower(cmp.Or(r.String(fields["level"]), string(table.Medium))))
	}
	r.Must(node, o.Check())
	return o
}
