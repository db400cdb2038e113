package editor

import (
	"net/http"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen/rate"
	"github.com/mahsmith/mahsmith/validate"
)

// A sheet is a board's text, and what the drawing and the form say where they are ahead of it.
type sheet struct {
	ID, Text string
	Place    place
	Tiles    []boards.Tile
	Layers   int
	Order    []int // which of the text's layers each drawn one was, if they have moved
	Fields   map[string]string
	Tidy     bool // there are no saved lines to spare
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
		data, err := file.WithTiles(in.Tiles)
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
	return file, err
}

func fieldsOf(b *boards.Board) map[string]string {
	return map[string]string{"name": b.Name, "category": b.Category, "author": b.Author, "deck": b.Deck}
}

type checked struct {
	Text     string            `json:"text"`
	Readable bool              `json:"readable"`
	Tiles    []boards.Tile     `json:"tiles"` // by index, where the text has them
	Layers   int               `json:"layers"`
	Fields   map[string]string `json:"fields"`
	Free     []int             `json:"free"`
	Report   *validate.Report  `json:"report"`
}

func (s *Server) check(_ *http.Request, in sheet) (checked, error) {
	file, err := in.reconcile()
	if err != nil {
		return checked{}, err
	}
	b := file.Board
	c := checked{
		b.Source.Text,
		b.Err() == nil,
		file.Tiles(),
		len(b.Source.Layers),
		fieldsOf(b),
		[]int{},
		validate.Options{Budget: budget, Drawn: true, House: s.settings.Load().House}.Board(b),
	}
	if graph, err := rules.NewGraph(b.Tiles); err == nil && c.Readable {
		c.Free = graph.AppendFree(c.Free)
	}
	return c, nil
}

type difficulty struct {
	Random  rate.Share `json:"random"`
	Careful rate.Share `json:"careful"`
}

// rate stops as soon as the page gives up on it.
func (s *Server) rate(r *http.Request, in sheet) (d difficulty, err error) {
	b := in.parse().Board
	o := rate.Options{Jobs: 1}
	o.Deck, err = s.decksBeside(s.orID(in.Place, in.ID))(b)
	if err == nil {
		d.Random, d.Careful, err = rate.Wins(r.Context(), b, o)
	}
	return d, err
}
