package editor

import (
	"maps"
	"net/http"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen/rate"
	"github.com/mahsmith/mahsmith/render"
	"github.com/mahsmith/mahsmith/validate"
)

// A sheet is a board as the page sends it: its text, and any changes in the drawing and the form that are not in the
// text yet.
type sheet struct {
	ID, Text string
	Place    place
	drawing
	Layers int
	Order  []int // which of the text's layers each drawn one was, if they have moved
	Fields map[string]string
	Tidy   bool // rewrite every grid, since there is no saved layout to preserve
}

func (in sheet) parse() *boardfile.File {
	return boardfile.Parse(boards.SafeID(in.ID)+".toml", []byte(in.Text))
}

var formFields = []string{"name", "category", "author", "deck"}

// reconcile writes the drawing and the form into the text, changing only what it must.
func (in sheet) reconcile() (file *boardfile.File, err error) {
	file = in.parse()
	if in.Tiles != nil {
		if len(in.Order) > 0 && len(in.Order) <= boards.MaxLayers {
			file = file.WithLayerOrder(in.Order)
		}
		data, err := in.writeInto(file)
		if err == nil && in.Tidy {
			data, err = boardfile.Parse(file.Board.Source.File, data).Tidy()
		}
		if err != nil {
			return nil, err
		}
		file = boardfile.Parse(file.Board.Source.File, data).WithLayers(max(in.Layers, 1))
	}
	for _, key := range formFields {
		if value, given := in.Fields[key]; given && err == nil && value != fieldsOf(file.Board)[key] {
			file, err = file.WithField(key, value)
		}
	}
	if name, given := in.Fields["rules"]; given && err == nil && name != file.Board.Rules.Name() {
		file, err = file.WithRules(name)
	}
	return file, err
}

func fieldsOf(b *boards.Board) map[string]string {
	return map[string]string{
		"name": b.Name, "category": b.Category, "author": b.Author, "deck": b.Deck, "rules": b.Rules.Name(),
	}
}

type checked struct {
	drawing                    // where the text has the tiles
	Text     string            `json:"text"`
	Readable bool              `json:"readable"`
	Layers   int               `json:"layers"`
	Fields   map[string]string `json:"fields"`
	Free     []int             `json:"free"`
	Report   *validate.Report  `json:"report"`

	Letters []pageMark        `json:"letters"` // all that the file defines
	Colours map[string]string `json:"colours"` // of its locks
}

func (s *Server) check(_ *http.Request, in sheet) (checked, error) {
	file, err := in.reconcile()
	if err != nil {
		return checked{}, err
	}
	b, validator := s.asInProject(file.Board, s.orID(in.Place, in.ID))
	validator.Drawn = true
	c := checked{
		drawing:  drawingOf(file.Tiles(), b.Marks),
		Text:     b.Source.Text,
		Readable: b.Err() == nil,
		Layers:   len(b.Source.Layers),
		Fields:   fieldsOf(file.Board),
		Free:     []int{},
		Report:   validator.Board(b),
		Letters:  []pageMark{},
		Colours:  render.LockColours(b.Marks),
	}
	for i, found := range c.Report.Diagnostics {
		c.Report.Diagnostics[i].Hint = forPage(found.Hint)
	}
	table := file.MarkTable()
	for _, letter := range slices.Sorted(maps.Keys(table)) {
		c.Letters = append(c.Letters, pageMarkOf(table[letter]))
	}
	if graph, err := rules.NewGraph(b.Tiles); err == nil && c.Readable {
		c.Free = graph.Under(s.asPlayed(b).Rules, b.Marks).AppendFree(c.Free)
	}
	return c, nil
}

type difficulty struct {
	Random  rate.Share `json:"random"`
	Careful rate.Share `json:"careful"`
}

// rate stops as soon as the page gives up on it.
func (s *Server) rate(r *http.Request, in sheet) (d difficulty, err error) {
	b := s.asPlayed(in.parse().Board)
	o := rate.Options{Jobs: 1}
	o.Deck, err = s.decksBeside(s.orID(in.Place, in.ID))(b)
	if err == nil {
		d.Random, d.Careful, err = rate.Wins(r.Context(), b, o)
	}
	return d, err
}
