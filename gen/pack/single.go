package pack

import (
	"bytes"
	"cmp"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen/record"
)

// Single returns a pack of one of the header's deals and its board alone, or nil if the header lacks that board.
func (h *Header) Single(d *Deal) *Pack {
	b := h.Board(d.Board)
	if b == nil {
		return nil
	}
	own := *h
	own.Boards = []*Board{new(*b)}
	own.Decks = slices.Clone(h.Decks)
	own.Match = slices.Clone(h.Match)
	own.Tidy()
	return &Pack{Header: &own, Deals: []*Deal{d}}
}

// Take enters the board of a pack of one deal, and returns the id that the deal must have here.
func (h *Header) Take(single *Pack) (id string, err error) {
	from := single.Boards[0]
	entry, err := h.Add(from.Dealt(&Deal{}), single.Deck(from.Deck))
	if err != nil {
		return "", err
	}
	if entry.Blockers == nil {
		entry.Blockers = from.Blockers
	}
	if entry.SourceOrder == nil {
		entry.SourceOrder = from.SourceOrder
	}
	if !reflect.ValueOf(from.Labels).IsZero() {
		entry.Labels = from.Labels
	}
	entry.Thumbnail = cmp.Or(from.Thumbnail, entry.Thumbnail)
	return entry.ID, nil
}

// Lines returns the pack as JSON Lines.
func (p *Pack) Lines() []byte {
	var out bytes.Buffer
	p.writeTo(&out, true)
	return out.Bytes()
}

// Verify checks a pack in memory as `mahsmith verify` would, and returns its first fault.
func (p *Pack) Verify() error {
	matcher, err := faces.NewMatcher(p.Match)
	if err != nil {
		return err
	}
	header := *p.Header
	header.describe(p.Deals)
	contents, err := newContents(&header, matcher)
	if err != nil {
		return err
	}
	if faults := contents.CheckBoards(); faults != nil {
		return faults[0]
	}
	for _, d := range p.Deals {
		if err := contents.Verify(d, 0); err != nil {
			return err
		}
	}
	return nil
}

// Salvage returns the deals that can be read from a pack of ours which git has merged, line by line, each as a pack
// of its own. Those of our side come first. A deal comes once for each side's header that has its board, since git
// may have taken the two from different branches; Verify tells which of them belong together.
func Salvage(data []byte) (singles []*Pack) {
	var headers []*Header
	var deals [][]*Deal
	for _, side := range record.Sides(data) {
		head, rest, _ := bytes.Cut(side, []byte("\n"))
		head = bytes.TrimRight(head, ",\r")
		if !json.Valid(head) {
			head = append(bytes.Clone(head), '}')
		}
		if p, err := Read(bytes.NewReader(head)); err == nil {
			headers = append(headers, p.Header)
			deals = append(deals, dealsByLine(rest, p.Header))
		}
	}
	for side := range headers {
		for _, d := range deals[side] {
			for i := range headers {
				if single := headers[(side+i)%len(headers)].Single(new(*d)); single != nil {
					singles = append(singles, single)
				}
			}
		}
	}
	return singles
}

func dealsByLine(text []byte, h *Header) (deals []*Deal) {
	for line := range bytes.Lines(text) {
		entry := Entry{Contents: &Contents{Header: h}, raw: bytes.TrimRight(line, ",\r\n")}
		if d, err := entry.Decode(); err == nil {
			deals = append(deals, d)
		}
	}
	return deals
}
