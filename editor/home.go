package editor

import (
	"cmp"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/mahsmith/mahsmith/editor/internal/api"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/editor/internal/folder"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/validate"
)

// budget keeps a verdict to a fraction of a second. Past it the page says "undecided".
const budget = 300_000_000

var builtIn = sync.OnceValue(func() (entries []folder.Entry) {
	for _, b := range library.All() {
		entries = append(entries, folder.Entry{Board: b})
	}
	return entries
})

type card struct {
	ID       string `json:"id"`
	Place    place  `json:"place"`
	Name     string `json:"name"`
	Category string `json:"category"`
	Path     string `json:"path"`
	Editable bool   `json:"editable"`
	Unsaved  bool   `json:"unsaved"`
	Shape    string `json:"shape"`
	Count    int    `json:"count"`
	Layers   int    `json:"layers"`
	Fault    string `json:"fault"`

	Warning string `json:"warning"` // of a fault in the project; the board can be played all the same
	Reason  string `json:"reason"`

	BreaksRule bool `json:"breaks_rule"` // of the house, so no build would ship it

	NamedBy string `json:"named_by"` // a source of the project that needs its file to stay where it is
	Outside bool   `json:"outside"`  // no build reads it
}

func (s *workspace) cardOf(e folder.Entry) card {
	c := card{
		ID: e.ID, Place: placeOf(e), Name: e.Name, Category: e.Category, Path: e.Path, Editable: e.Editable(),
		Shape: e.Design(), Count: len(e.Tiles), Layers: e.Layers(), Fault: "can't be read",
	}
	if e.Err() != nil {
		return c
	}
	st := s.settings.Load()
	type question struct {
		design, deck string
		rules, tray  boards.Rules
		house        validate.HouseRules
	}
	q := question{c.Shape, e.Deck, e.Rules, st.TrayRules(), st.House}
	verdict, _ := s.verdicts.LoadOrStore(q,
		sync.OnceValue(func() string { return faultOf(s.asInProject(e.Board, c.Place)) }))
	c.Fault = verdict.(func() string)()
	if c.Fault == houseFault {
		c.Fault = ""
		c.BreaksRule = true
		if e.Path != "" {
			c.Warning = "breaks a house rule"
		}
	}
	return c
}

const houseFault = "house rule"

func faultOf(b *boards.Board, validator validate.Options) (fault string) {
	validator.NoMend = true
	for _, found := range validator.Board(b).Diagnostics {
		if found.Code == boards.CodeHouseRule {
			fault = houseFault
		} else if found.IsError() {
			return cmp.Or(faults[found.Code], "not valid")
		}
	}
	return fault
}

var faults = map[boards.Code]string{
	boards.CodeNoTiles: "no tiles yet", boards.CodeOddCount: "odd count", boards.CodeOverlap: "tiles overlap",
	boards.CodeNotEmptiable: "can't be emptied", boards.CodeUndecided: "undecided",
	boards.CodeNoKey: "a lock has no key", boards.CodeLockedKey: "a key is locked in",
	boards.CodeSetFaces: "set faces can't be won",
}

func (s *workspace) cards(entries []folder.Entry) []card {
	return slices.AppendSeq([]card{}, batch.Map(0, slices.Values(entries), s.cardOf))
}

// A workCard is a draft as the home page lists it.
type workCard struct {
	ID      string    `json:"id"`
	Place   place     `json:"place"`
	Name    string    `json:"name"`
	Count   int       `json:"count"`
	Edited  time.Time `json:"edited,omitzero"`
	Gone    bool      `json:"gone"`               // its file no longer exists
	MovedTo string    `json:"moved_to,omitempty"` // where a file that is gone seems to be now
}

type listing struct {
	Boards  []card           `json:"boards"`
	Library []card           `json:"library"`
	Trash   []folder.Deleted `json:"trash"`
	Art     string           `json:"art"` // tells the thumbnails of one tileset from another's in a browser's cache
	Work    []workCard       `json:"work"`
}

func (s *Server) list(*http.Request, nothing) (listing, error) {
	st := s.settings.Load()
	l := listing{
		Boards:  s.cards(s.inGridOrder()),
		Library: s.cards(builtIn()),
		Trash:   s.folder.Trash(),
		Art:     st.artKey(),
		Work:    []workCard{},
	}
	s.warnOnCards(l.Boards)
	unsaved := map[place]bool{}
	for _, d := range s.drafts() {
		entry, missing := s.at(d.Place)
		if entry.Editable() && entry.Source.Text == d.Text {
			continue
		}
		unsaved[d.Place] = true
		b := d.board()
		work := workCard{ID: d.ID, Place: d.Place, Name: b.Name, Count: len(b.Tiles), Edited: d.Edited}
		if missing != nil {
			work.Gone = true
			work.MovedTo = s.folder.MovedTo(d.Place.File, d.Base)
		}
		l.Work = append(l.Work, work)
	}
	for _, cards := range [][]card{l.Boards, l.Library} {
		for i := range cards {
			cards[i].Unsaved = unsaved[cards[i].Place]
		}
	}
	return l, nil
}

func (s *workspace) inGridOrder() []folder.Entry {
	entries := s.folder.Boards()
	slices.SortStableFunc(entries, func(a, b folder.Entry) int { return library.Compare(a.Board, b.Board) })
	return entries
}

func (s *Server) thumbnail(w http.ResponseWriter, r *http.Request) {
	s.servePicture(w, r, func() (*boards.Board, error) {
		entry, err := s.at(s.placeIn(r))
		return entry.Board, err
	})
}

// servePicture lets a browser keep a thumbnail whose address names its shape and its art.
func (s *workspace) servePicture(w http.ResponseWriter, r *http.Request, find func() (*boards.Board, error)) {
	st := s.settings.Load()
	var picture []byte
	err := s.gate.Work(r, func() error {
		b, err := find()
		if err == nil {
			picture, err = st.look.Thumbnail(b)
		}
		if err == nil && r.URL.Query().Get("shape") == b.Design() &&
			r.URL.Query().Get("art") == st.artKey() {
			w.Header().Set("Cache-Control", "max-age=86400")
		}
		return err
	})
	if err != nil {
		http.Error(w, err.Error(), api.StatusOf(err))
		return
	}
	w.Header().Set("Content-Type", "image/png")
	_, _ = w.Write(picture)
}
