package boards

import (
	"cmp"
	"fmt"
	"strings"
)

// Rules say how tiles leave the board. The zero value is the classic game, in which two free tiles that match are
// lifted together.
//
// With a tray, a move lifts one free tile into it, and Match tiles of a kind leave it at once. The game is lost when
// the tray is full after that, and won when the board and the tray are empty.
type Rules struct {
	Match int  `json:"match"`
	Slots int  `json:"slots"`
	Sides bool `json:"sides"` // a tile with a neighbour on each side is not free
}

// The names of the rule sets.
const (
	Classic = "classic"
	Holder  = "holder"
	Triples = "triples"
)

// RuleNames lists them.
var RuleNames = []string{Classic, Holder, Triples}

// MostSlots bounds a tray.
const MostSlots = 32

// ParseRuleName reads one of RuleNames, in any case.
func ParseRuleName(text string) (string, error) {
	name := strings.ToLower(strings.TrimSpace(text))
	_, err := RulesNamed(name, 0)
	return name, err
}

// RulesNamed returns a rule set, with its usual tray unless slots is set. The empty name is the classic game's.
func RulesNamed(name string, slots int) (r Rules, err error) {
	switch name {
	case "", Classic:
		if slots != 0 {
			err = fmt.Errorf("the classic rules have no tray, so they have no slots; choose the rules %s or %s",
				Holder, Triples)
		}
		return r, err
	case Holder:
		r = Rules{Match: 2, Slots: cmp.Or(slots, 4), Sides: true}
	case Triples:
		r = Rules{Match: 3, Slots: cmp.Or(slots, 7)}
	default:
		return r, fmt.Errorf("there are no rules %.30q: give %s, %s or %s", name, Classic, Holder, Triples)
	}
	return r, r.Check()
}

// Check refuses a tray that nobody could play with.
func (r Rules) Check() error {
	switch {
	case r == Rules{}:
	case r.Match != 2 && r.Match != 3:
		return fmt.Errorf("a match is 2 or 3 tiles, not %d", r.Match)
	case r.Slots < r.Match:
		return fmt.Errorf("a match of %d tiles does not fit a tray of %d; give it at least %[1]d slots", r.Match,
			r.Slots)
	case r.Slots > MostSlots:
		return fmt.Errorf("a tray has at most %d slots, not %d", MostSlots, r.Slots)
	}
	return nil
}

// HasTray is false for the classic rules.
func (r Rules) HasTray() bool { return r != Rules{} }

// MatchSize is the number of tiles that leave together.
func (r Rules) MatchSize() int { return cmp.Or(r.Match, 2) }

// SidesBlock reports whether a tile needs an open side to be free.
func (r Rules) SidesBlock() bool { return r.Sides || !r.HasTray() }

// Name is the nearest of RuleNames.
func (r Rules) Name() string { return map[int]string{0: Classic, 2: Holder, 3: Triples}[r.Match] }

func (r Rules) String() string {
	if !r.HasTray() {
		return Classic
	}
	return fmt.Sprintf("%s with %d slots", r.Name(), r.Slots)
}

// With returns these rules overridden by a rule set's name and a number of slots. Either may be empty or 0.
func (r Rules) With(name string, slots int) (Rules, error) {
	if name != "" && name != r.Name() || !r.HasTray() {
		return RulesNamed(name, slots)
	}
	r.Slots = cmp.Or(slots, r.Slots)
	return r, r.Check()
}

// CheckCount refuses a number of tiles that no board could have under these rules.
func (r Rules) CheckCount(count int) error {
	if r.MatchSize() == 2 {
		return CheckCount(count)
	}
	switch extra := count % r.Match; {
	case count < r.Match || count > MaxTiles:
		return fmt.Errorf("a board for %s has %d to %d tiles, not %d", r.Name(), r.Match, MaxTiles, count)
	case extra != 0:
		return fmt.Errorf("%d tiles can't leave in threes; give %d or %d", count, count-extra, count-extra+r.Match)
	}
	return nil
}
