package editor

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/editor/internal/games"
	"github.com/mahsmith/mahsmith/gen/play"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate"
)

// A pageMark is a mark as the page holds it: JSON that says all it means, so that it can be pasted into another board.
type pageMark string

type letteredMark struct {
	boards.Mark
	Letter string `json:"letter,omitempty"`
}

func pageMarkOf(m boards.Mark) pageMark {
	m.Tile = 0
	data, _ := json.Marshal(letteredMark{m, m.Letter}) // a mark holds only what JSON can
	return pageMark(data)
}

func (text pageMark) parse() (boards.Mark, error) {
	var m letteredMark
	decoder := json.NewDecoder(strings.NewReader(string(text)))
	decoder.UseNumber() // a studio's long numbers keep every digit
	if decoder.Decode(&m) != nil {
		return boards.Mark{}, errors.New("a tile's mark can't be read")
	}
	m.Mark.Letter = m.Letter
	return m.Mark, nil
}

// A drawing is the page's tiles, and the marks of some of them by their place in that list.
type drawing struct {
	Tiles []boards.Tile    `json:"tiles"`
	Marks map[int]pageMark `json:"marks"`
}

func drawingOf(tiles []boards.Tile, marks boards.Marks) drawing {
	d := drawing{tiles, map[int]pageMark{}}
	for _, m := range marks {
		d.Marks[m.Tile] = pageMarkOf(m)
	}
	return d
}

func (d drawing) parseMarks() (marks boards.Marks, err error) {
	for tile := range d.Tiles {
		if d.Marks[tile] == "" {
			continue
		}
		m, err := d.Marks[tile].parse()
		if err != nil {
			return nil, err
		}
		m.Tile = tile
		marks = append(marks, m)
	}
	return marks, nil
}

// writeInto gives a file the drawing, with a letter for each mark that it did not have.
func (d drawing) writeInto(file *boardfile.File) ([]byte, error) {
	marks, err := d.parseMarks()
	if err != nil {
		return nil, err
	}
	letters := map[boards.Tile]string{}
	known := map[pageMark]string{}
	for _, m := range marks {
		text := d.Marks[m.Tile]
		if known[text] == "" {
			file, known[text], err = file.WithMark(m)
		}
		if err != nil {
			return nil, err
		}
		letters[d.Tiles[m.Tile]] = known[text]
	}
	return file.WithMarkedTiles(d.Tiles, letters)
}

// asInProject returns a board with the rules that a build would prove it under, and the options for that proof.
func (s *workspace) asInProject(b *boards.Board, p place) (*boards.Board, validate.Options) {
	st := s.settings.Load()
	ruled := *b
	st.GiveRules(&ruled)
	o := validate.Options{Budget: budget, House: st.House}
	if b.Marks != nil {
		o.Deck, _ = s.decksBeside(p)(b) // the validator then finds the same fault
	}
	return &ruled, o
}

// asPlayed gives a board the project's tray rules if it names none and its count suits them.
func (s *workspace) asPlayed(b *boards.Board) *boards.Board {
	played := *b
	if tray := s.settings.Load().TrayRules(); !b.Rules.HasTray() && tray.CheckCount(len(b.Tiles)) == nil {
		played.Rules = tray
	}
	return &played
}

// A palette is the faces that can be set on a board, and a deal of it if one was asked for.
type palette struct {
	games.FaceArt
	Faces []string `json:"faces"`
	Dealt []string `json:"dealt"`
}

func (s *Server) palette(_ *http.Request, in struct {
	sheet
	Seed *random.Seed
}) (p palette, err error) {
	b := s.asPlayed(in.parse().Board)
	deck, err := s.decksBeside(s.orID(in.Place, in.ID))(b)
	if err != nil {
		return p, err
	}
	for _, group := range deck.Groups() {
		p.Faces = append(p.Faces, group...)
	}
	p.Faces = withoutRepeats(append(append(p.Faces, "gold"), b.Marks.Faces()...))
	p.FaceArt = games.ArtOf(p.Faces, s.Look())
	if in.Seed != nil {
		setup, _ := play.Deal(b, deck, *in.Seed) // the verdict says why there is none
		p.Dealt = setup.Dealt
	}
	return p, nil
}

func withoutRepeats(list []string) (kept []string) {
	isSeen := map[string]bool{}
	for _, item := range list {
		if !isSeen[item] {
			kept = append(kept, item)
		}
		isSeen[item] = true
	}
	return kept
}
