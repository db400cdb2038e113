package pack

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/record"
)

// This file has what version 2 adds: trays and marks.

// isNewest reports whether a reader of version 1 would misread the deal.
func (d *Deal) isNewest() bool {
	return d.Rules.HasTray() || d.Marks != nil || d.Options["kinds"] != ""
}

// describe sets the header to the oldest version that can hold the deals, and to their rules if they all share them.
// Otherwise each deal with a tray states its own.
func (h *Header) describe(deals []*Deal) {
	h.Version, h.Rules = Version, boards.Rules{}
	if h.hasMarks() || slices.ContainsFunc(deals, (*Deal).isNewest) {
		h.Version = NewestVersion
	}
	if len(deals) > 0 && !slices.ContainsFunc(deals, func(d *Deal) bool { return d.Rules != deals[0].Rules }) {
		h.Rules = deals[0].Rules
	}
}

func (h *Header) hasMarks() bool {
	return slices.ContainsFunc(h.Boards, func(b *Board) bool { return b.Marks != nil })
}

// Hash names what a player gets: the faces, with any rules and marks of the deal's own.
func (d *Deal) Hash() string {
	if !d.Rules.HasTray() && d.Marks == nil {
		return record.HashOfFaces(d.Faces)
	}
	return record.HashOfFaces(append(slices.Clip(d.Faces), fmt.Sprint(d.Rules, d.Rules.Sides),
		boards.Design(nil, d.Marks)))
}

// HasSolution reports whether the deal has moves or picks.
func (d *Deal) HasSolution() bool { return d.Solution != nil || d.Picks != nil }

// DropSolution leaves out its moves or its picks.
func (d *Deal) DropSolution() { d.Solution, d.Picks = nil, nil }

// Design names the board's tiles with its marks.
func (b *Board) Design() string { return boards.Design(b.Tiles, b.Marks) }

// MarksOf returns a deal's own marks, or else those of the board.
func (b *Board) MarksOf(d *Deal) boards.Marks {
	if d.Marks != nil {
		return d.Marks
	}
	return b.Marks
}

// Dealt returns the board with the rules and the marks of one of its deals.
func (b *Board) Dealt(d *Deal) *boards.Board {
	return &boards.Board{ID: b.ID, Name: b.Name, Tags: b.Tags, Tiles: b.Tiles, Marks: b.MarksOf(d), Rules: d.Rules}
}

// variantKeys are left undecoded, since in another game's pack they may hold anything.
type variantKeys struct{ Rules, Marks, Picks, Tray json.RawMessage }

// marksThatCount returns the marks that were decoded from a pack. In another game's pack, marks that are malformed or
// change nothing about play are its own affair.
func marksThatCount(marks boards.Marks, areMalformed, isOurs bool) (boards.Marks, error) {
	changesPlay := func(m boards.Mark) bool { return m.Down || m.Goal || m.Lock != "" }
	switch {
	case !isOurs && (areMalformed || !slices.ContainsFunc(marks, changesPlay)):
		return nil, nil
	case areMalformed:
		return nil, errMarks
	}
	return marks, nil
}

// readInto gives a deal the pack's rules, unless it has its own. Under the classic rules, picks and a tray mean
// nothing.
func (k variantKeys) readInto(d *Deal, c *Contents) (err error) {
	isOurs := c == nil || c.Format == Format
	if c != nil {
		d.Rules = c.Rules
	}
	if own, err := parseRules(k.Rules); isOurs && err != nil {
		return err
	} else if own.HasTray() {
		d.Rules = own
	}
	hasBadMarks := k.Marks != nil && json.Unmarshal(k.Marks, &d.Marks) != nil
	d.Marks, err = marksThatCount(d.Marks, hasBadMarks, isOurs)
	if err != nil {
		return err
	}
	if c != nil {
		err = c.override(d)
	}
	if err != nil || !d.Rules.HasTray() {
		return err
	}
	if k.Picks != nil && json.Unmarshal(k.Picks, &d.Picks) != nil {
		return errors.New("picks must be a list of tile numbers")
	}
	if k.Tray == nil || json.Unmarshal(k.Tray, &d.Tray) == nil {
		return nil
	}
	var held []int
	d.Tray = []string{}
	err = json.Unmarshal(k.Tray, &held)
	for _, tile := range held {
		if err != nil || tile < 0 || tile >= len(d.Faces) || d.Faces[tile] == faces.Gone {
			return errTray
		}
		d.Tray, d.Faces[tile] = append(d.Tray, d.Faces[tile]), faces.Gone
	}
	if err != nil {
		return errTray
	}
	return nil
}

var (
	errMarks = errors.New(`"marks" is a list such as [{"tile":3,"goal":true}]`)
	errTray  = errors.New(`"tray" lists the faces of the tiles that lie in it`)
)

// parseRules reads an object, or a name.
func parseRules(raw json.RawMessage) (r boards.Rules, err error) {
	var name string
	if raw == nil || json.Unmarshal(raw, &name) == nil {
		return boards.RulesNamed(name, 0)
	}
	if json.Unmarshal(raw, &r) != nil {
		return boards.Rules{}, errors.New(`"rules" is an object such as {"match":3,"slots":7,"sides":false}`)
	}
	if err := r.Check(); err != nil {
		return boards.Rules{}, fmt.Errorf(`"rules": %w`, err)
	}
	return r, nil
}

// A RuleChoice is rules that take the place of a pack's own. The zero value changes nothing.
type RuleChoice struct {
	Rules string // one of boards.RuleNames
	Slots int
}

// override applies the chosen rules to a deal. If they differ from its own, it drops the claims that held only under
// those.
func (c *Contents) override(d *Deal) error {
	rules, err := d.Rules.With(c.choice.Rules, c.choice.Slots)
	if err == nil && rules != d.Rules {
		*d = Deal{Board: d.Board, Date: d.Date, Track: d.Track, Level: d.Level, Seed: d.Seed, Faces: d.Faces,
			Solution: d.Solution, Marks: d.Marks, Rules: rules, hasOtherRules: true}
	}
	return err
}

// Position returns a deal as a game in play. If it has lost tiles and does not say what its tray holds, that is what
// each kind lacks of a whole number of matches.
func (c *Contents) Position(d *Deal) (gen.Position, error) {
	j, err := c.judgeOf(d)
	if err != nil {
		return gen.Position{}, err
	}
	p := gen.Position{Tiles: j.Tiles, Rules: d.Rules, Marks: j.MarksOf(d), Match: c.Match, Faces: d.Faces}
	if err := p.Marks.Check(len(j.Tiles)); err != nil || !d.Rules.HasTray() {
		return p, err
	}
	tray := d.Tray
	if tray == nil && slices.Contains(d.Faces, faces.Gone) {
		tray = c.lackingFaces(d)
	}
	if len(tray) > 0 {
		p.Faces = slices.Clone(d.Faces)
	}
	for _, face := range tray {
		tile := placeFor(face, p)
		if tile < 0 || face == faces.Gone {
			return p, errors.New("the tray holds more tiles than have left the board")
		}
		p.Faces[tile], p.Held = face, append(p.Held, tile)
	}
	return p, nil
}

func (c *Contents) lackingFaces(d *Deal) (tray []string) {
	groups := c.Matcher.Groups(d.Faces)
	counts := map[int]int{}
	for _, group := range groups {
		counts[group]++
	}
	for tile, group := range groups {
		for ; group != faces.NoGroup && counts[group]%d.Rules.Match != 0; counts[group]++ {
			tray = append(tray, d.Faces[tile])
		}
	}
	return tray
}

// placeFor finds a tile that has left, to stand for one in the tray: one with that face set, or else an unmarked one.
func placeFor(face string, p gen.Position) int {
	best, bestMerit := -1, -1
	for tile, its := range p.Faces {
		merit := 0
		if m := p.Marks.Of(tile); m.Face == face {
			merit = 2
		} else if m.Face == "" && !m.Goal {
			merit = 1
		}
		if its == faces.Gone && merit > bestMerit {
			best, bestMerit = tile, merit
		}
	}
	return best
}

// checkFaces checks a deal's faces against its marks, and a full deal's against its deck. With a tray or marks, the
// deck's counts need not be met.
func (d *Deal) checkFaces(deck *faces.Deck, marks boards.Marks, groups []int) error {
	for _, m := range marks {
		if m.Face != "" && d.Faces[m.Tile] != faces.Gone && d.Faces[m.Tile] != m.Face {
			return fmt.Errorf("tile %d has the face %.40q, and its mark sets %.40q", m.Tile, d.Faces[m.Tile], m.Face)
		}
	}
	if deck == nil || slices.Contains(d.Faces, faces.Gone) {
		return nil
	}
	if !d.isNewest() && !marks.AffectPlay() && !d.hasOtherRules {
		return deck.CheckDealt(d.Faces)
	}
	isKnown := map[string]bool{}
	for tile, face := range d.Faces {
		if !isKnown[face] && marks.Of(tile).Face == "" && deck.GroupOf(face) == faces.NoGroup {
			return fmt.Errorf("face %.40q is not in the %s deck", face, deck.Name)
		}
		isKnown[face] = marks.Of(tile).Face == ""
	}
	if kinds := fmt.Sprint(slices.Max(groups) + 1); marks.Faces() == nil && cmp.Or(d.Options["kinds"], kinds) != kinds {
		return fmt.Errorf("it says that it has %s kinds, and has %s", d.Options["kinds"], kinds)
	}
	return nil
}

func (d *Deal) appendVariant(out []byte, shared boards.Rules) []byte {
	if d.Rules != shared && d.Rules.HasTray() {
		rules, _ := json.Marshal(d.Rules) // it is two numbers and a switch
		out = append(append(out, `,"rules":`...), rules...)
	}
	if d.Marks != nil {
		marks, _ := json.Marshal(d.Marks) // a mark holds only what JSON can
		out = append(append(out, `,"marks":`...), marks...)
	}
	return appendFaces(out, `,"tray":[`, d.Tray, "null,")
}

func appendIndices(out []byte, key string, list []int) []byte {
	if len(list) == 0 {
		return out
	}
	out = append(out, key...)
	for _, index := range list {
		out = append(appendIndex(out, index), ',')
	}
	out[len(out)-1] = ']'
	return out
}
