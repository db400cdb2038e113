package pack

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"slices"

	"github.com/mahsmith/mahsmith/boards/files"
)

// A label is a text that other games may have written as a number.
type label string

func (l *label) UnmarshalJSON(data []byte) error {
	if data[0] == '"' && !slices.ContainsFunc(data[1:len(data)-1], func(c byte) bool { return !isPlain[c] }) {
		*l = label(data[1 : len(data)-1])
		return nil
	}
	if json.Unmarshal(data, (*string)(l)) != nil {
		*l = label(data)
	}
	return nil
}

// Decode returns the entry's deal. Whatever could be read is there even after an error.
func (e Entry) Decode() (*Deal, error) { return e.decodeWith(new(lists)) }

// decodeWith returns a deal that is good until the memory is used again.
func (e Entry) decodeWith(memory *lists) (*Deal, error) {
	if rest, faces, solution := memory.cut(e.raw); faces != nil {
		deal, keys, err := decode(rest)
		if err == nil && deal.Faces == nil && deal.Solution == nil && !bytes.Contains(rest, []byte("null")) {
			deal.Faces, deal.Solution = faces, solution
			return deal, keys.readInto(deal, e.Contents)
		}
	}
	deal, keys, err := decode(e.raw)
	return deal, cmp.Or(err, keys.readInto(deal, e.Contents))
}

func decode(raw []byte) (*Deal, variantKeys, error) {
	var in struct {
		Board, Date, Track, Seed, Difficulty, Player label
		WinRate                                      any `json:"win_rate"`
		Playouts, Apart, Level                       any
		Faces, Refills                               faceList
		Solution                                     moves
		Options                                      json.RawMessage
		fairness
		variantKeys
	}
	err := json.Unmarshal(raw, &in)
	deal := &Deal{
		Board:      string(in.Board),
		Date:       string(in.Date),
		Track:      string(in.Track),
		Seed:       string(in.Seed),
		Difficulty: string(in.Difficulty),
		Player:     string(in.Player),
		Apart:      in.Apart == true,
		Faces:      in.Faces,
		Refills:    in.Refills,
		Solution:   in.Solution,
	}
	if err != nil {
		return deal, in.variantKeys, files.ExplainJSON(err)
	}
	deal.malformed = in.fairness.readInto(deal)
	if in.Options != nil && json.Unmarshal(in.Options, &deal.Options) != nil {
		deal.Options = nil
		deal.malformed = errors.New(`"options" gives each name a text`)
	}
	if level, _ := in.Level.(float64); level >= 1 && level < 1e9 {
		deal.Level = int(level)
	}
	rate, hasRate := in.WinRate.(float64)
	games, _ := in.Playouts.(float64)
	if hasRate && games >= 1 && games < 1e9 && rate >= 0 && rate <= 1 {
		deal.Games = int(games)
		deal.Wins = int(math.Round(rate * games))
	} else if in.WinRate != nil || in.Playouts != nil {
		deal.malformed = errors.New(`"win_rate" is a share from 0 to 1, and goes with a number of "playouts"`)
	}
	if _, isBool := in.Apart.(bool); !isBool && in.Apart != nil {
		deal.malformed = errors.New(`"apart" is true or false`)
	}
	return deal, in.variantKeys, nil
}

// UnmarshalJSON reads a deal as Entry.Decode does.
func (d *Deal) UnmarshalJSON(data []byte) error {
	deal, err := Entry{raw: data}.Decode()
	*d = *deal
	return err
}
