package tables

import (
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen/table"
)

// A Table is one shared game. It is safe for concurrent use.
type Table struct {
	hall *Hall
	lock sync.Mutex
	kept keptTable
	hand *hand // nil until it starts

	watchers map[string]int    // open pages, by player
	dozed    map[string]bool   // players whose last decision ran out of time
	thrown   map[string]string // the tile that was then discarded for them, if any
	change   chan struct{}     // closed at the next change
	timer    *time.Timer
	deadline time.Time
	closed   bool
}

type keptTable struct {
	Version int
	Code    string
	Sitting Sitting
	Players []string // by seat; the computer has the rest
	Leavers []string `json:",omitempty"` // players who have handed their seats to the computer
	Started bool
	Record  []table.Action
	Touched time.Time
}

// Shared is what a view adds at a shared table.
type Shared struct {
	Code    string   `json:"code"`
	Started bool     `json:"started"`
	Names   []string `json:"names"` // of the seats that people have
	Away    []bool   `json:"away"`
	Left    []bool   `json:"left"`    // the computer has the seat until its player comes back
	Thrown  string   `json:"thrown"`  // the tile that was discarded for this seat, if its last decision ran out of time
	Seconds float64  `json:"seconds"` // left to decide, if this seat must
}

var errNotSeated = errors.New("you have no seat at this table")

func (h *Hall) newTable() *Table {
	return &Table{
		hall: h, watchers: map[string]int{}, dozed: map[string]bool{}, thrown: map[string]string{},
		change: make(chan struct{}),
	}
}

func (t *Table) takeUp() (err error) {
	if t.kept.Version != 1 {
		return errors.New("the table was kept by another mahsmith")
	}
	if !t.kept.Started {
		return nil
	}
	t.hand, err = t.kept.Sitting.resume(t.kept.Record)
	if err == nil {
		t.report()
	}
	return err
}

func (t *Table) summary() Summary {
	t.lock.Lock()
	defer t.lock.Unlock()
	isOver := t.hand != nil && t.hand.Outcome != nil
	return Summary{
		Code: t.kept.Code, Started: t.kept.Started, Over: isOver, touched: t.kept.Touched,
		players: slices.DeleteFunc(slices.Clone(t.kept.Players), t.hasLeft), leavers: slices.Clone(t.kept.Leavers),
	}
}

func (t *Table) hasLeft(player string) bool { return slices.Contains(t.kept.Leavers, player) }

func (t *Table) isPerson(seat int) bool {
	return seat < len(t.kept.Players) && !t.hasLeft(t.kept.Players[seat])
}

func (t *Table) close() {
	t.lock.Lock()
	defer t.lock.Unlock()
	t.closed = true
	t.hall.Notes.Note(notePrefix+t.kept.Code, nil)
}

// Join gives a player the next seat, or finds the one that they have.
func (t *Table) Join(player string) error {
	noRoom := t.hall.checkRoomFor(player)
	t.lock.Lock()
	defer t.lock.Unlock()
	switch {
	case t.hasLeft(player) && noRoom != nil:
		return noRoom
	case t.hasLeft(player):
		t.kept.Leavers = without(t.kept.Leavers, player)
		t.changed()
		return nil
	case slices.Contains(t.kept.Players, player):
		return nil
	case t.kept.Started:
		return errors.New("this game has begun without you")
	case len(t.kept.Players) == len(table.Winds):
		return errors.New("this table is full")
	case noRoom != nil:
		return noRoom
	}
	t.kept.Players = append(t.kept.Players, player)
	t.changed()
	return nil
}

// Leave frees a seat before the game starts. After that the computer plays for the player, who can still come back.
func (t *Table) Leave(player string) error {
	t.lock.Lock()
	defer t.lock.Unlock()
	seat := slices.Index(t.kept.Players, player)
	switch {
	case seat < 0 || t.hasLeft(player):
		return nil
	case !t.kept.Started:
		t.kept.Players = without(t.kept.Players, player)
	case t.hand.Outcome == nil:
		t.kept.Leavers = append(t.kept.Leavers, player)
		if t.hand.decider() == seat {
			return t.playOn()
		}
	}
	t.changed()
	return nil
}

func without(players []string, player string) []string {
	return slices.DeleteFunc(players, func(other string) bool { return other == player })
}

// Start deals, and gives the empty seats to the computer.
func (t *Table) Start(player string) (err error) {
	t.lock.Lock()
	defer t.lock.Unlock()
	switch {
	case !slices.Contains(t.kept.Players, player):
		return errNotSeated
	case t.kept.Started:
		return nil
	case len(t.kept.Players) < 2:
		return errors.New("a shared game needs two people; share the code, and wait for another")
	}
	t.hand, err = t.kept.Sitting.resume(nil)
	if err != nil {
		return err
	}
	t.kept.Started = true
	return t.playOn()
}

// Act plays for the player's own seat, whatever seat the action names. One that answers an old view is dropped.
func (t *Table) Act(player string, a table.Action, turn int) error {
	t.lock.Lock()
	defer t.lock.Unlock()
	a.Seat = slices.Index(t.kept.Players, player)
	switch {
	case a.Seat < 0 || t.hand == nil:
		return errNotSeated
	case turn != t.hand.played(a.Seat):
		return nil
	case t.hand.decider() != a.Seat: // without saying who is being asked
		return errors.New("it is not your turn")
	}
	if err := t.hand.act(a); err != nil {
		return err
	}
	delete(t.dozed, player)
	delete(t.thrown, player)
	return t.playOn()
}

func (t *Table) playOn() error {
	err := t.hand.advance(t.isPerson)
	t.kept.Record = t.hand.Record
	t.setClock()
	t.changed()
	t.report()
	return err
}

func (t *Table) report() {
	if t.hand.Outcome == nil {
		return
	}
	players := make([]string, t.kept.Sitting.Seats)
	copy(players, t.kept.Players)
	t.hall.Finished(Result{t.kept.Code + t.kept.Sitting.Seed.String(), players, t.hand.Level, t.hand.Outcome})
}

// changed saves the table, and only then notifies the pages.
func (t *Table) changed() {
	t.kept.Touched = time.Now()
	if !t.closed {
		t.hall.Notes.Note(notePrefix+t.kept.Code, t.kept)
	}
	t.wake()
}

func (t *Table) wake() {
	close(t.change)
	t.change = make(chan struct{})
}

// setClock gives the deciding seat its time. With nobody watching, as after a restart, the game waits.
func (t *Table) setClock() {
	if t.timer != nil {
		t.timer.Stop()
		t.timer = nil
	}
	if t.hand == nil || t.hand.Outcome != nil || len(t.watchers) == 0 {
		return
	}
	limit := t.hall.TurnTime
	if t.hand.isAsking() {
		limit /= 3
	}
	if player := t.kept.Players[t.hand.decider()]; t.dozed[player] && t.watchers[player] == 0 {
		limit = t.hall.TurnTime / 15 // the player has left and timed out before, so don't wait long
	}
	t.deadline = time.Now().Add(limit)
	decisions := len(t.hand.Record)
	t.timer = time.AfterFunc(limit, func() { t.timeOut(decisions) })
}

func (t *Table) timeOut(decisions int) {
	t.lock.Lock()
	defer t.lock.Unlock()
	if len(t.hand.Record) != decisions || time.Now().Before(t.deadline) || t.closed || t.hall.ctx.Err() != nil {
		return
	}
	player := t.kept.Players[t.hand.decider()]
	t.dozed[player] = true
	action := t.hand.computer()
	if choices := t.hand.choices(); t.hand.isAsking() {
		action = choices[len(choices)-1] // a pass
	}
	if action.Do == table.Discard {
		t.thrown[player] = faces.Name(action.Tile.String())
	}
	if t.hand.act(action) == nil {
		_ = t.playOn() // the computer plays only what is legal
	}
}

// Watch notes that a player has a page open, until leave is called.
func (t *Table) Watch(player string) (leave func()) {
	t.lock.Lock()
	defer t.lock.Unlock()
	isBack := t.watchers[player] == 0 && t.dozed[player]
	t.watchers[player]++
	if t.timer == nil || isBack && t.hand.decider() == slices.Index(t.kept.Players, player) {
		t.setClock()
	}
	t.wake()
	return func() {
		t.lock.Lock()
		defer t.lock.Unlock()
		t.watchers[player]--
		if t.watchers[player] == 0 {
			delete(t.watchers, player)
		}
		if len(t.watchers) == 0 {
			t.setClock()
		}
		t.wake()
	}
}

// View returns what a player can see, and a channel that is closed when that may have changed.
func (t *Table) View(player string, seen *int) (v View, change <-chan struct{}, err error) {
	t.lock.Lock()
	defer t.lock.Unlock()
	seat := slices.Index(t.kept.Players, player)
	if seat < 0 {
		return v, nil, errNotSeated
	}
	v.Seat = seat
	if t.hand != nil {
		v = t.hand.view(seat, seen)
	}
	v.Shared = &Shared{Code: t.kept.Code, Started: t.kept.Started, Thrown: t.thrown[player]}
	for _, other := range t.kept.Players {
		v.Shared.Names = append(v.Shared.Names, t.hall.NameOf(other))
		v.Shared.Left = append(v.Shared.Left, t.hasLeft(other))
		v.Shared.Away = append(v.Shared.Away, t.watchers[other] == 0)
	}
	if len(v.Legal) > 0 && t.timer != nil {
		v.Shared.Seconds = time.Until(t.deadline).Seconds()
	}
	return v, t.change, nil
}
