package pack

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate/replay"
)

// Shuffle rearranges a position's remaining faces so that they can be cleared; if fair is set, by steps alone. The
// result has no seed, since no seed deals it. If no shuffle could win, the error is gen.ErrCannotEmpty.
func (c *Contents) Shuffle(d *Deal, seed random.Seed, fair bool) (*Deal, error) {
	j, err := c.judgeOf(d)
	if err != nil {
		return nil, err
	}
	if err := j.fault(); err != nil {
		return nil, fmt.Errorf("board %q: %w", d.Board, err)
	}
	if !slices.ContainsFunc(d.Faces, func(face string) bool { return face != faces.Gone }) {
		return nil, errors.New("it has no tiles left")
	}
	p, err := c.Position(d)
	if err != nil {
		return nil, err
	}
	var made *gen.Deal
	if fair {
		made, err = p.ReshuffleFairly(replay.MostKinds, seed)
	} else {
		made, err = p.Reshuffle(seed)
	}
	if err != nil {
		return nil, err
	}
	shuffled := &Deal{
		Board:    d.Board,
		Date:     d.Date,
		Track:    d.Track,
		Level:    d.Level,
		Faces:    made.Faces,
		Solution: made.Solution,
		Rules:    d.Rules,
		Picks:    made.Picks,
		Marks:    d.Marks,

		hasOtherRules: d.hasOtherRules,
	}
	if kinds := d.Options["kinds"]; kinds != "" { // which its deck alone would not give
		shuffled.Options = map[string]string{"kinds": kinds}
	}
	for _, tile := range p.Held {
		shuffled.Tray = append(shuffled.Tray, made.Faces[tile])
		made.Faces[tile] = faces.Gone
	}
	if fair { // a pack states the least depth, which may not be that of the steps it was built by
		found := j.tools().checker().Marked(p.Marks).Fairness(c.Matcher.Groups(made.Faces))
		shuffled.Fair = found.Fair == boards.Yes
		shuffled.Depth = found.Depth
		shuffled.Counts = unusualCounts(made.Faces, c.Match)
		if shuffled.Fair {
			shuffled.Solution = nil
			for _, step := range found.Steps {
				shuffled.Solution = append(shuffled.Solution, step.Moves...)
				shuffled.Steps = append(shuffled.Steps, len(step.Moves))
			}
		}
	}
	return shuffled, c.Verify(shuffled, 0)
}

// OwnHeader returns the header as we would write it, even if the pack is another game's.
func (c *Contents) OwnHeader() *Header {
	h := c.ownHeader()
	h.Rules, _ = c.Rules.With(c.choice.Rules, c.choice.Slots) // each deal says what is wrong with that
	if h.Rules.HasTray() || h.hasMarks() {
		h.Version = NewestVersion
	}
	return h
}

func (c *Contents) ownHeader() *Header {
	if c.Format == Format {
		h := new(*c.Header)
		h.Dealer = cmp.Or(h.Dealer, gen.DealerVersion) // a pack that was written by hand may lack these
		h.Boards = nil
		for _, b := range c.Boards {
			entry := new(*b)
			if entry.Shape == "" {
				entry.Shape = boards.Shape(b.Tiles)
			}
			h.Boards = append(h.Boards, entry)
		}
		return h
	}
	h := NewHeader()
	h.Match = append(h.Match, c.Match...)
	for _, b := range c.Boards {
		entry := &Board{ID: b.ID, Name: cmp.Or(b.Name, b.ID), Shape: boards.Shape(b.Tiles), Tiles: b.Tiles}
		entry.Marks = b.Marks
		h.Boards = append(h.Boards, entry)
	}
	return h
}
