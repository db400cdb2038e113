package pack

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
)

// The flat form is for serializers such as Unity's, which fill only declared fields, and take no list of lists, no
// dictionary and no null. Each inner list becomes an object.

// FlatFormat is the name of the format of a flat pack. Once read, it has Format like any other.
const FlatFormat = "mahsmith-flat-pack"

type flatHeader struct {
	Format  string       `json:"format"`
	Version int          `json:"version"`
	Dealer  int          `json:"dealer"`
	Rules   boards.Rules `json:"rules,omitzero"`
	Match   flatMatch    `json:"match"`
	Decks   []flatDeck   `json:"decks,omitempty"`
	Boards  []flatBoard  `json:"boards"`
}

type flatMatch []flatKind

type flatKind struct {
	Faces []string `json:"faces"`
}

type flatDeck struct {
	faces.Deck
	Match flatMatch `json:"match"`
}

type boardFields Board // without its way of being decoded

type flatBoard struct {
	boardFields
	Tiles []flatTile `json:"tiles"`
	Names []flatName `json:"names,omitempty"`
}

type flatName struct {
	Language string `json:"language"`
	Name     string `json:"name"`
}

type flatTile struct {
	X int `json:"x"`
	Y int `json:"y"`
	Z int `json:"z"`
}

type flatMove struct{ A, B *int32 }

type flatCount struct {
	Face  string `json:"face"`
	Count int    `json:"count"`
}

func flatMatchOf(match [][]string) flatMatch {
	kinds := flatMatch{}
	for _, list := range match {
		kinds = append(kinds, flatKind{list})
	}
	return kinds
}

func (m flatMatch) nested() [][]string {
	match := [][]string{}
	for _, kind := range m {
		match = append(match, kind.Faces)
	}
	return match
}

// flatHeaderOf leaves out the boards.
func flatHeaderOf(h *Header) flatHeader {
	flat := flatHeader{Format: FlatFormat, Version: h.Version, Dealer: h.Dealer, Match: flatMatchOf(h.Match)}
	flat.Rules, flat.Boards = h.Rules, []flatBoard{}
	for _, deck := range h.Decks {
		flat.Decks = append(flat.Decks, flatDeck{*deck, flatMatchOf(deck.Match)})
	}
	return flat
}

func flatBoardOf(b *Board) flatBoard {
	entry := flatBoard{boardFields: boardFields(*b), Tiles: make([]flatTile, len(b.Tiles))}
	for i, t := range b.Tiles {
		entry.Tiles[i] = flatTile(t)
	}
	for _, language := range slices.Sorted(maps.Keys(b.Names)) {
		entry.Names = append(entry.Names, flatName{language, b.Names[language]})
	}
	return entry
}

// unflatten returns a flat pack's keys as the usual form has them.
func unflatten(fields map[string]json.RawMessage) (map[string]json.RawMessage, error) {
	var flat flatHeader
	for _, field := range []struct {
		key  string
		into any
	}{{"version", &flat.Version}, {"match", &flat.Match}, {"decks", &flat.Decks}, {"boards", &flat.Boards}} {
		if fields[field.key] == nil || flat.Version > NewestVersion {
			continue
		}
		if err := json.Unmarshal(fields[field.key], field.into); err != nil {
			return nil, fmt.Errorf("%q: %w", field.key, files.ExplainJSON(err))
		}
	}
	var h Header
	for _, deck := range flat.Decks {
		deck.Deck.Match = deck.Match.nested()
		h.Decks = append(h.Decks, &deck.Deck)
	}
	for _, b := range flat.Boards {
		entry := Board(b.boardFields)
		for _, t := range b.Tiles {
			entry.Tiles = append(entry.Tiles, boards.Tile(t))
		}
		entry.Names = Names{}
		for _, name := range b.Names {
			entry.Names[name.Language] = name.Name
		}
		h.Boards = append(h.Boards, &entry)
	}
	nested := maps.Clone(fields)
	for key, value := range map[string]any{"match": flat.Match.nested(), "decks": h.Decks, "boards": h.Boards} {
		if fields[key] != nil {
			nested[key], _ = json.Marshal(value) // it has just been decoded
		}
	}
	return nested, nil
}

func (d *Deal) appendFlatLists(out []byte) []byte {
	out = appendFaces(out, `,"faces":[`, d.Faces, `"",`)
	if len(d.Solution) == 0 {
		return out
	}
	out = append(out, `,"solution":[`...)
	for _, move := range d.Solution {
		out = appendIndex(append(out, `{"a":`...), move[0])
		out = appendIndex(append(out, `,"b":`...), move[1])
		out = append(out, '}', ',')
	}
	out[len(out)-1] = ']'
	return out
}

// flatMoves reads [{"a":1,"b":2}], or returns nil.
func flatMoves(data []byte) (list moves) {
	var flat []flatMove
	if json.Unmarshal(data, &flat) != nil {
		return nil
	}
	for _, move := range flat {
		if move.A == nil || move.B == nil {
			return nil
		}
		list = append(list, boards.Move{int(*move.A), int(*move.B)})
	}
	return list
}

func flatCountsOf(counts map[string]int) (list []flatCount) {
	for _, face := range slices.Sorted(maps.Keys(counts)) {
		list = append(list, flatCount{face, counts[face]})
	}
	return list
}

// eitherCounts reads a fair deal's counts in either form.
type eitherCounts map[string]int

func (c *eitherCounts) UnmarshalJSON(data []byte) error {
	var list []flatCount
	if json.Unmarshal(data, &list) != nil {
		return json.Unmarshal(data, (*map[string]int)(c))
	}
	*c = eitherCounts{}
	for _, entry := range list {
		(*c)[entry.Face] = entry.Count
	}
	return nil
}
