// Package faces names what is printed on tiles, says which faces match, and
// holds the decks that boards are dealt from.
package faces

import (
	"fmt"
	"slices"
)

// Plain returns the 34 faces that match only themselves: 1m-9m characters,
// 1p-9p dots, 1s-9s bamboo, 1z-4z winds and 5z-7z dragons.
func Plain() []string { return slices.Concat(suit('m', 9), suit('p', 9), suit('s', 9), suit('z', 7)) }

// All returns the 42 faces: Plain, then the flowers 1f-4f and the seasons 5f-8f.
func All() []string { return append(Plain(), suit('f', 8)...) }

func suit(letter byte, ranks byte) (faces []string) {
	for rank := range ranks {
		faces = append(faces, string([]byte{'1' + rank, letter}))
	}
	return faces
}

var (
	suitNames  = map[byte]string{'m': "characters", 'p': "dots", 's': "bamboo"}
	otherNames = map[string]string{
		"1z": "east wind", "2z": "south wind", "3z": "west wind", "4z": "north wind",
		"5z": "white dragon", "6z": "green dragon", "7z": "red dragon",
		"1f": "plum flower", "2f": "orchid flower", "3f": "chrysanthemum flower", "4f": "bamboo flower",
		"5f": "spring season", "6f": "summer season", "7f": "autumn season", "8f": "winter season",
	}
)

// Name returns a face as it is spoken, such as "3 of dots". A game's own face is its own name.
func Name(face string) string {
	if name, ok := otherNames[face]; ok {
		return name
	}
	if len(face) == 2 && '1' <= face[0] && face[0] <= '9' && suitNames[face[1]] != "" {
		return face[:1] + " of " + suitNames[face[1]]
	}
	return face
}

// Gone stands among a deal's faces for a tile that has been lifted already,
// and NoGroup among their groups.
const (
	Gone    = ""
	NoGroup = -1
)

// A Matcher knows which faces match: equal ones, and those in one match list.
type Matcher struct {
	leader map[string]string
	short  *shortLeaders // nil if some list has a longer face
}

// NewMatcher refuses a face that is in two lists, since matching would then not be mutual.
func NewMatcher(match [][]string) (Matcher, error) {
	m := Matcher{leader: map[string]string{}}
	for _, list := range match {
		if i := slices.IndexFunc(list, func(face string) bool {
			_, listed := m.leader[face]
			return listed
		}); i >= 0 {
			return Matcher{}, fmt.Errorf("face %q is in two match lists", list[i])
		}
		for _, face := range list {
			m.leader[face] = list[0]
		}
	}
	m.short = newShortLeaders(m.leader)
	return m, nil
}

func (m Matcher) leaderOf(face string) string {
	if leader, listed := m.leader[face]; listed {
		return leader
	}
	return face
}

// Groups numbers faces from 0, in order of appearance, so that two get the
// same number exactly when they match.
func (m Matcher) Groups(faces []string) []int {
	groups := make([]int, len(faces))
	if m.short != nil && m.short.number(faces, groups) {
		return groups
	}
	var known tally // each face's number, plus one
	count := int32(0)
	for i, face := range faces {
		if face == Gone {
			groups[i] = NoGroup
			continue
		}
		number := known.of(face)
		if *number == 0 {
			shared := known.of(m.leaderOf(face))
			if *shared == 0 {
				count++
				*shared = count
			}
			*number = *shared
		}
		groups[i] = int(*number) - 1
	}
	return groups
}

// CheckSets refuses faces of which some group's count is no multiple of a match's size.
func CheckSets(faces []string, groups []int, match int) error {
	if match == 2 {
		return CheckEven(faces, groups)
	}
	counts := make([]int, len(faces))
	for _, group := range groups {
		if group != NoGroup {
			counts[group]++
		}
	}
	for i, group := range groups {
		if group != NoGroup && counts[group]%match != 0 {
			return fmt.Errorf("%d tiles match %q, which can't leave in threes", counts[group], faces[i])
		}
	}
	return nil
}

// CheckEven refuses faces of which some group has an odd count, and so can't all be paired.
func CheckEven(faces []string, groups []int) error {
	counts := make([]int, len(faces))
	for _, group := range groups {
		if group != NoGroup {
			counts[group]++
		}
	}
	for i, group := range groups {
		if group != NoGroup && counts[group]%2 == 1 {
			return fmt.Errorf("an odd number of tiles (%d) match %q", counts[group], faces[i])
		}
	}
	return nil
}
