package faces

import (
	"fmt"
	"slices"
)

// A Deck is the faces that a board is dealt from. It serves any even number of
// tiles: a small board leaves groups out, and a large one repeats them.
type Deck struct {
	Name   string     `json:"name"`
	Faces  []string   `json:"faces"`  // those that match only themselves
	Match  [][]string `json:"match"`  // lists of faces that match each other
	Copies int        `json:"copies"` // tiles to a match group in one full set; even

	inTurn, bonus bool
}

// InTurn reports whether pairs are laid round the groups in order, where other decks draw groups at random.
func (d *Deck) InTurn() bool { return d.inTurn }

// Bonus reports whether the match lists are dealt all together or not at all.
func (d *Deck) Bonus() bool { return d.bonus && len(d.Match) > 0 }

// builtInNames are the decks that need no file.
var builtInNames = []string{"standard", "no-bonus", "blitz"}

// Standard returns the deck of 144: four of each plain face, four flowers and four seasons.
func Standard() *Deck {
	bonus := suit('f', 8)
	return &Deck{Name: "standard", Faces: Plain(), Match: [][]string{bonus[:4:4], bonus[4:]}, Copies: 4, bonus: true}
}

// BuiltIn returns standard, no-bonus or blitz, or nil. The empty name is the standard deck.
func BuiltIn(name string) *Deck {
	switch plain := Plain(); name {
	case "", "standard":
		return Standard()
	case "no-bonus":
		return &Deck{Name: name, Faces: plain, Copies: 4}
	case "blitz":
		east := slices.Index(plain, "1z")
		return &Deck{Name: name, Faces: slices.Concat(plain[east:], plain[:east]), Copies: 2, inTurn: true}
	}
	return nil
}

// Groups returns the deck's match groups: each single face, then each list.
func (d *Deck) Groups() [][]string {
	groups := make([][]string, 0, len(d.Faces)+len(d.Match))
	for _, face := range d.Faces {
		groups = append(groups, []string{face})
	}
	return append(groups, d.Match...)
}

// Check refuses a deck that could not be dealt.
func (d *Deck) Check() error {
	const mostFaces, longestFace = 4096, 200
	all := slices.Concat(d.Groups()...)
	switch {
	case len(all) == 0:
		return fmt.Errorf("deck %q has no faces", d.Name)
	case len(all) > mostFaces:
		return fmt.Errorf("a deck has at most %d faces", mostFaces)
	case d.Copies < 2 || d.Copies%2 == 1 || d.Copies > mostFaces:
		return fmt.Errorf("copies must be an even number from 2 to %d, not %d", mostFaces, d.Copies)
	case slices.ContainsFunc(d.Match, func(list []string) bool { return len(list) == 0 }):
		return fmt.Errorf("deck %q has an empty match list", d.Name)
	}
	seen := map[string]bool{}
	for _, face := range all {
		if face == Gone || len(face) > longestFace {
			return fmt.Errorf("a face is a text of 1 to %d bytes", longestFace)
		}
		if seen[face] {
			return fmt.Errorf("face %q is listed twice", face)
		}
		seen[face] = true
	}
	return nil
}

// CheckDealt refuses faces that the deck's rule would not give a full board.
func (d *Deck) CheckDealt(dealt []string) error {
	var counts tally
	counts.count(dealt)
	groups := len(d.Faces) + len(d.Match)
	sizes := make([]int, 0, 64)
	known := 0
	for g := range groups {
		size, least, most := 0, len(dealt), 0
		for _, face := range d.group(g) {
			count := int(*counts.of(face))
			size += count
			least = min(least, count)
			most = max(most, count)
		}
		if most > least+1 {
			return fmt.Errorf("the faces that match %q are not used evenly", d.group(g)[0])
		}
		sizes = append(sizes, size)
		known += size
	}
	if known < len(dealt) {
		all := slices.Concat(d.Groups()...)
		stranger := slices.IndexFunc(dealt, func(face string) bool { return !slices.Contains(all, face) })
		return fmt.Errorf("face %q is not in the %s deck", dealt[stranger], d.Name)
	}
	least, most := d.groupSize(0, len(dealt))
	for g, size := range sizes {
		if d.inTurn {
			least, most = d.groupSize(g, len(dealt))
		}
		if size < least || size > most || size%2 == 1 {
			return fmt.Errorf("%d tiles match %q, which the %s deck does not give a board of %d",
				size, d.group(g)[0], d.Name, len(dealt))
		}
	}
	lists := sizes[len(d.Faces):]
	if d.Bonus() && len(dealt) < groups*d.Copies && slices.Max(lists) > 0 && slices.Min(lists) < d.Copies {
		return fmt.Errorf("the %s deck gives all its bonus tiles or none", d.Name)
	}
	return nil
}

// GroupOf returns the place among Groups of the one that has a face, or NoGroup.
func (d *Deck) GroupOf(face string) int {
	for g := range len(d.Faces) + len(d.Match) {
		if slices.Contains(d.group(g), face) {
			return g
		}
	}
	return NoGroup
}

// group is one of Groups.
func (d *Deck) group(g int) []string {
	if g < len(d.Faces) {
		return d.Faces[g : g+1]
	}
	return d.Match[g-len(d.Faces)]
}

// groupSize returns the least and the most tiles that a group may have on a board.
func (d *Deck) groupSize(group, tiles int) (least, most int) {
	groups := len(d.Faces) + len(d.Match)
	pairs := tiles / 2
	switch {
	case d.inTurn:
		size := 2 * ((pairs + groups - 1 - group) / groups)
		return size, size
	case tiles < groups*d.Copies:
		return 0, d.Copies
	}
	return 2 * (pairs / groups), 2 * ((pairs + groups - 1) / groups)
}
