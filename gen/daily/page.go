package daily

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/record"
	"github.com/mahsmith/mahsmith/gen/table"
)

// A slot is one track on one date.
type slot struct {
	date  Date
	track string
}

func (s slot) String() string { return strings.TrimSpace(s.date.String() + " " + s.track) }

func (s slot) compare(other slot) int {
	return cmp.Or(cmp.Compare(s.date, other.date), strings.Compare(s.track, other.track))
}

// An item fills a slot, with a deal or with a wall.
type item struct {
	slot
	deal *pack.Deal
	wall *table.Wall

	// own is a header with only this deal's board. It is set for a day that was not read as part of a page.
	own        *pack.Header
	isRecorded bool // its file in the record is as it should be
	isUnproved bool // it comes from a file that no hash vouches for
}

func (it item) single() *pack.Pack { return &pack.Pack{Header: it.own, Deals: []*pack.Deal{it.deal}} }

func (it item) prove() error {
	if it.wall != nil {
		return it.wall.Audit(false)
	}
	return it.single().Verify()
}

func (it item) seed() string {
	if it.wall != nil {
		return it.wall.Seed.String()
	}
	return it.deal.Seed
}

// is reports whether two items are one deal, with or without its solution.
func (it item) is(other item) bool {
	switch {
	case it.slot != other.slot || it.seed() != other.seed():
		return false
	case it.wall != nil:
		return other.wall != nil && slices.Equal(it.wall.Live, other.wall.Live)
	}
	return other.deal != nil && slices.Equal(it.deal.Faces, other.deal.Faces)
}

const wallsFolder = "walls"

// A page is one file of days, in memory.
type page struct {
	path, kind string
	header     *pack.Header
	items      []item
	replaced   []item // by a rebake
	changed    bool
}

// checkDealer refuses a page from an unknown dealer version. A page of walls has no header, and its dealer is checked
// when it is read.
func checkDealer(h *pack.Header) error {
	if h == nil {
		return nil
	}
	if err := gen.CheckDealer(h.Dealer); err != nil {
		return fmt.Errorf("%w; a calendar is never extended by another dealer", err)
	}
	return nil
}

func (l Layout) place(date Date, isWall bool) (path, kind string) {
	name := date.String()
	if l.Per != "day" {
		name = name[:len("2027-01")]
	}
	if isWall {
		return wallsFolder + "/" + name + ".jsonl", wallsKind
	}
	return name + ".json", packKind
}

func decodePage(f File, data []byte) (*page, error) { return headers{}.decodePage(f, data) }

// headers caches decoded page headers by their text. With a file for each day there are few different ones, and
// decoding each would take most of the reading time.
type headers map[string]*pack.Header

func (known headers) readPack(data []byte) (*pack.Pack, error) {
	head, deals, isOurs := bytes.Cut(data, []byte(",\n\"deals\":[\n"))
	header := known[string(head)]
	if !isOurs || header == nil {
		whole, err := pack.Read(bytes.NewReader(data))
		if err == nil && isOurs {
			known[string(head)] = copyOf(whole.Header)
		}
		return whole, err
	}
	whole := &pack.Pack{Header: copyOf(header)}
	for line := range bytes.Lines(bytes.TrimSuffix(deals, []byte("]}\n"))) {
		deal := &pack.Deal{}
		if deal.UnmarshalJSON(bytes.TrimRight(line, ",\n")) != nil {
			return pack.Read(bytes.NewReader(data))
		}
		whole.Deals = append(whole.Deals, deal)
	}
	return whole, nil
}

// copyOf copies a header. The copy shares only the parts that a page never changes.
func copyOf(h *pack.Header) *pack.Header {
	own := *h
	own.Match, own.Decks, own.Boards = slices.Clone(h.Match), slices.Clone(h.Decks), nil
	for _, b := range h.Boards {
		own.Boards = append(own.Boards, new(*b))
	}
	return &own
}

func (known headers) decodePage(f File, data []byte) (*page, error) {
	p := &page{path: f.Path, kind: f.Kind}
	add := func(date, track string, it item) (err error) {
		it.track = track
		it.date, err = ParseDate(date)
		p.items = append(p.items, it)
		return err
	}
	if f.Kind == wallsKind {
		for wall, err := range table.Read(bytes.NewReader(data)) {
			if err == nil {
				err = add(wall.Date, wall.Track, item{wall: wall})
			}
			if err != nil {
				return nil, err
			}
		}
		return p, nil
	}
	whole, err := known.readPack(data)
	for i := 0; err == nil && i < len(whole.Deals); i++ {
		p.header = whole.Header
		err = add(whole.Deals[i].Date, whole.Deals[i].Track, item{deal: whole.Deals[i]})
	}
	return p, err
}

// take adds a day that has its own header, or a wall.
func (p *page) take(it item, flat bool) (err error) {
	p.items = append(p.items, it)
	p.changed = true
	if it.wall != nil {
		return nil
	}
	p.header = cmp.Or(p.header, pack.NewHeader())
	p.header.Flat = flat
	it.deal.Board, err = p.header.Take(it.single())
	it.own.Boards[0].ID = it.deal.Board
	return err
}

func (p *page) entryOf(it item) record.Entry {
	e := record.Entry{Date: it.date.String(), Track: it.track}
	if it.wall != nil {
		e.Deal = record.HashOfFaces([]string{fmt.Sprintf("%v %v", it.wall.Hands, it.wall.Live)})
		return e
	}
	e.Board = it.deal.Board
	e.Shape = cmp.Or(cmp.Or(it.own, p.header).Board(e.Board), &pack.Board{}).Design()
	e.Deal = it.deal.Hash()
	e.Aim = it.deal.Difficulty
	return e
}

func (p *page) translate(names pack.Translator) {
	for _, b := range cmp.Or(p.header, &pack.Header{}).Boards {
		wanted := names(b.ID, 0)
		if !maps.Equal(b.Names, wanted) {
			b.Names = wanted
			p.changed = true
		}
	}
}

// tidy orders the page, so that its bytes don't depend on the runs that made it.
func (p *page) tidy() {
	slices.SortFunc(p.items, func(a, b item) int { return a.compare(b.slot) })
	if p.header == nil {
		return
	}
	p.header.Boards = slices.DeleteFunc(p.header.Boards, func(b *pack.Board) bool {
		return !slices.ContainsFunc(p.items, func(it item) bool { return it.deal.Board == b.ID })
	})
	p.header.Tidy()
}

func (p *page) encode(solutions bool) []byte {
	if p.kind == wallsKind {
		data := table.Header()
		for _, it := range p.items {
			wall := *it.wall
			if !solutions {
				wall.Record = nil
			}
			data = wall.AppendLine(data)
		}
		return data
	}
	whole := pack.Pack{Header: p.header}
	for _, it := range p.items {
		deal := *it.deal
		if !solutions {
			deal.DropSolution()
		}
		whole.Deals = append(whole.Deals, &deal)
	}
	return whole.JSON()
}

// adoptSolutions takes back the solutions that were kept apart, from the private copy of the page.
func (p *page) adoptSolutions(private *page) {
	for _, it := range p.items {
		i := slices.IndexFunc(private.items, it.is)
		switch {
		case i < 0:
		case it.wall != nil:
			it.wall.Record = private.items[i].wall.Record
		case !it.deal.HasSolution():
			it.deal.Picks = private.items[i].deal.Picks
			it.deal.Solution = private.items[i].deal.Solution
			it.deal.Steps = private.items[i].deal.Steps
		}
	}
}

// isAsPlanned reports whether a published item has the board and the options that the schedule now gives its day.
// Shapes caches each board's Design.
func (p *page) isAsPlanned(it item, d Day, shapes map[*boards.Board]string) bool {
	if it.wall != nil || d.Wall != nil {
		return it.wall != nil && d.Wall != nil && describeWall(*d.Wall) ==
			describeWall(table.Options{Seats: len(it.wall.Hands), Level: it.wall.Level, MinFan: it.wall.MinFan})
	}
	if shapes[d.Board] == "" {
		shapes[d.Board] = d.Board.Design()
	}
	b := cmp.Or(p.header.Board(it.deal.Board), &pack.Board{})
	deck, wanted := p.header.Deck(b.Deck), d.Options.Deck
	rules, _ := d.Board.Rules.With(d.Options.Rules, d.Options.Slots) // the request has been checked
	return b.Design() == shapes[d.Board] && it.deal.Rules == rules && it.deal.Recipe() == pack.RecipeOf(d.Options) &&
		deck != nil && deck.Copies == wanted.Copies && slices.Equal(deck.Faces, wanted.Faces) &&
		slices.EqualFunc(deck.Match, wanted.Match, slices.Equal)
}

func describeWall(o table.Options) string { return fmt.Sprint(cmp.Or(o.Seats, 4), o.Level, o.MinFan) }
