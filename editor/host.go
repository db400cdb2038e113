package editor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/editor/internal/api"
	"github.com/mahsmith/mahsmith/editor/internal/folder"
	"github.com/mahsmith/mahsmith/editor/internal/games"
	"github.com/mahsmith/mahsmith/editor/internal/guests"
	"github.com/mahsmith/mahsmith/editor/internal/tables"
	"github.com/mahsmith/mahsmith/editor/internal/watch"
	"github.com/mahsmith/mahsmith/gen/daily"
	"github.com/mahsmith/mahsmith/gen/play"
	"github.com/mahsmith/mahsmith/render"
)

// A Host is an http.Handler on which other people play a folder's boards. It has the game pages and nothing of
// the editor.
type Host struct {
	space   *workspace
	notes   *folder.Notebook
	access  *access
	book    *guests.Book
	results *guests.Results
	hall    *tables.Hall
	handler http.Handler
	ended   <-chan struct{}
}

// HostOptions say how to host. The zero value answers only to localhost, and needs no secret.
type HostOptions struct {
	Look     render.Options // in place of the project's
	Shared   bool           // answer to any name, but only to visitors who came by the link with the secret
	TurnTime time.Duration  // to discard at a shared table; 30 seconds if 0
}

// NewHost serves the boards in dir until ctx ends. The tables' event streams end then too. A host keeps its
// guests and tables in memory, so a second one on the same folder is refused.
func NewHost(ctx context.Context, dir string, o HostOptions) (*Host, error) {
	const largestRequest, usualTurnTime = 4 << 10, 30 * time.Second
	space, err := openWorkspace(dir, o.Look, largestRequest)
	if err != nil {
		return nil, err
	}
	h := &Host{space: space, notes: space.folder.NotebookIn("host"), ended: ctx.Done()}
	if err := h.notes.CheckVersions(games.NewestVersion); err != nil {
		return nil, err
	}
	if space.folder.NewLock("host").Hold(ctx) {
		return nil, fmt.Errorf("%s is being hosted already; stop that first", dir)
	}
	h.book = guests.Open(h.notes)
	h.access = openAccess(h.notes, h.book, o.Shared)
	h.results = guests.OpenResults(h.notes)
	h.hall = tables.OpenHall(ctx, tables.HallOptions{
		Notes:    h.notes,
		TurnTime: cmp.Or(o.TurnTime, usualTurnTime),
		NameOf:   func(id string) string { return h.book.Standing(id).Name },
		Finished: h.book.Rate,
	})
	h.handler = api.Guard(h.access.admit(h.routes()))
	go watch.Run(ctx, space.lookAround, func(string) {})
	return h, nil
}

func (h *Host) ServeHTTP(w http.ResponseWriter, r *http.Request) { h.handler.ServeHTTP(w, r) }

// Paths returns what follows the host's address in the link for visitors, and in the designer's own.
func (h *Host) Paths() (visitors, designer string) { return h.access.paths() }

// IsLasting reports whether games can be kept on the disk, and so would survive a restart.
func (h *Host) IsLasting() bool { return h.access.isLasting }

func (h *Host) routes() http.Handler {
	mux := http.NewServeMux()
	assets, _ := fs.Sub(web, "web") // the folder is compiled in
	for _, dir := range []string{"shared", "play", "table", "lobby", "results"} {
		mux.Handle("GET /web/"+dir+"/{file}", http.StripPrefix("/web", http.FileServerFS(assets)))
	}
	page := func(name string) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			http.ServeFileFS(w, r, assets, name+"/page.html")
		})
	}
	gate := h.space.gate
	mux.Handle("GET /{$}", page("lobby"))
	mux.Handle("GET /play", h.access.named(page("play")))
	mux.Handle("GET /play/{id}", h.access.named(page("play")))
	mux.Handle("GET /table", h.access.named(page("table")))
	mux.Handle("GET /results", h.access.designer(page("results")))
	mux.Handle("GET /api/results", h.access.designer(api.Handler(gate, h.listResults)))
	mux.Handle("GET /results.csv", h.access.designer(http.HandlerFunc(h.exportResults)))
	mux.Handle("GET /api/art", api.Kept(gate, h.art))
	mux.HandleFunc("POST /api/name", h.access.sign(gate))
	mux.HandleFunc("GET /api/thumbnails/{id}", h.thumbnail)
	mux.Handle("GET /api/lobby", h.access.named(api.Handler(gate, h.lobby)))
	mux.Handle("POST /api/play", h.access.named(api.Handler(gate, h.play)))
	mux.Handle("POST /api/games", h.access.named(api.Handler(gate, h.overview)))
	mux.Handle("POST /api/table", h.access.named(api.Handler(gate, h.playAlone)))

	// A table's moves take microseconds, and must not wait behind anybody's hint.
	const movesAtOnce, largestMove = 64, 1 << 10
	quick := api.NewGate(movesAtOnce, largestMove)
	mux.Handle("POST /api/tables", h.access.named(api.Handler(quick, h.createTable)))
	mux.Handle("POST /api/tables/{code}", h.access.named(api.Handler(quick, h.moveAtTable)))
	mux.Handle("GET /api/tables/{code}/events", h.access.named(http.HandlerFunc(h.tableEvents)))
	return mux
}

func (h *Host) art(r *http.Request, in nothing) (map[string]any, error) {
	art, err := h.space.art(r, in)
	art["hosted"] = true
	return art, err
}

// A guestFinder finds boards by id only, and reveals no file names to a visitor.
type guestFinder struct{ *workspace }

var errCannotPlay = errors.New("there is no such board or deal to play here")

func (s guestFinder) Board(source games.Source, mode play.Mode) (*boards.Board, *faces.Deck, error) {
	entry, found := s.folder.Find(source.ID)
	if !found {
		entry.Board = library.Get(source.ID)
	}
	if entry.Board == nil || s.cardOf(entry).Fault != "" {
		return nil, nil, errCannotPlay
	}
	deck, err := s.deckFor(entry.Board, placeOf(entry), mode)
	if err != nil {
		return nil, nil, errCannotPlay
	}
	return s.asPlayed(entry.Board), deck, nil
}

func (s guestFinder) Shipped(source games.Source) (play.Setup, *faces.Deck, error) {
	if date, err := daily.ParseDate(source.Date); err == nil && date > daily.DateOf(time.Now()) {
		return play.Setup{}, nil, errors.New("that day has not come yet")
	}
	setup, deck, err := s.workspace.Shipped(source)
	if err != nil {
		err = errCannotPlay
	}
	return setup, deck, err
}

func (h *Host) thumbnail(w http.ResponseWriter, r *http.Request) {
	h.space.servePicture(w, r, func() (*boards.Board, error) {
		b, _, err := guestFinder{h.space}.Board(games.Source{ID: r.PathValue("id")}, play.Mode{})
		return b, err
	})
}

func (h *Host) gamesOf(g *guests.Guest) *games.Store {
	return &games.Store{
		Notes:  h.notes,
		Prefix: g.ID + "-",
		Finder: guestFinder{h.space},
		Opened: h.space.opened,
		Watch:  func(k *games.Kept, now time.Time, mayBeLost bool) { h.results.Record(g.ID, k, now, mayBeLost) },
	}
}

func (h *Host) play(r *http.Request, m games.Move) (games.View, error) {
	g := guestOf(r)
	g.Playing.Lock()
	defer g.Playing.Unlock()
	m.Pack = nil
	m.Source = games.Source{ID: m.ID, Date: m.Date, Track: m.Track, Level: m.Level, Campaign: m.Campaign,
		Rules: m.Rules}
	return h.gamesOf(g).Play(m, time.Now())
}

func (h *Host) overview(r *http.Request, in struct{ GiveUp int }) (games.Overview, error) {
	g := guestOf(r)
	g.Playing.Lock()
	defer g.Playing.Unlock()
	return h.gamesOf(g).Overview(in.GiveUp, time.Now())
}

func (h *Host) playAlone(r *http.Request, m tables.Move) (tables.View, error) {
	if err := h.checkTableArt(); err != nil {
		return tables.View{}, err
	}
	g := guestOf(r)
	g.Playing.Lock()
	defer g.Playing.Unlock()
	return tables.PlayAlone(h.notes, g.ID+"-table", m)
}

type lobbyCard struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Shape string `json:"shape"`
	Count int    `json:"count"`
}

type lobbyView struct {
	You      guests.Standing   `json:"you"`
	Designer bool              `json:"designer"`
	Boards   []lobbyCard       `json:"boards"`
	Levels   int               `json:"levels"`
	Daily    string            `json:"daily"` // today, if the calendar has it
	Tables   []tables.Summary  `json:"tables"`
	Left     []tables.Summary  `json:"left"`
	Ladder   []guests.Standing `json:"ladder"`
	Art      string            `json:"art"`
}

func (h *Host) lobby(r *http.Request, _ nothing) (lobbyView, error) {
	const shownOfLadder = 10
	st := h.space.settings.Load()
	id := guestOf(r).ID
	ladder := h.book.Ladder()
	v := lobbyView{
		You:      h.book.Standing(id),
		Designer: h.access.isDesigner(r),
		Tables:   h.hall.Of(id),
		Left:     h.hall.LeftBy(id),
		Ladder:   ladder[:min(len(ladder), shownOfLadder)],
		Art:      st.artKey(),
	}
	cards := slices.DeleteFunc(h.space.cards(h.space.inGridOrder()), func(c card) bool { return c.Fault != "" })
	if len(cards) == 0 {
		cards = h.space.cards(builtIn())
	}
	for _, c := range cards {
		v.Boards = append(v.Boards, lobbyCard{c.ID, c.Name, c.Shape, c.Count})
	}
	if c, err := st.readCampaign(0); err == nil {
		v.Levels = len(c.Levels)
	}
	today := daily.DateOf(time.Now())
	if _, _, err := h.space.Shipped(games.Source{Date: today.String()}); err == nil {
		v.Daily = today.String()
	}
	return v, nil
}

func (h *Host) listResults(*http.Request, nothing) ([]guests.Deal, error) {
	return h.results.All(h.book), nil
}

// exportResults writes a campaign's results as `campaign --results` reads them.
func (h *Host) exportResults(w http.ResponseWriter, r *http.Request) {
	number, _ := strconv.Atoi(r.URL.Query().Get("campaign")) // 0 if there is none
	c, err := h.space.settings.Load().readCampaign(number)
	if err != nil {
		http.Error(w, err.Error(), http.StatusNotFound)
		return
	}
	var deals []string
	for _, level := range c.Levels {
		deals = append(deals, games.DealOf(setupOfLevel(level)))
	}
	attempts, wins := h.results.Tally(deals)
	w.Header().Set("Content-Type", "text/csv")
	w.Header().Set("Content-Disposition", `attachment; filename="results.csv"`)
	fmt.Fprintln(w, "level,attempts,wins")
	for i, level := range c.Levels {
		if attempts[i] > 0 {
			fmt.Fprintf(w, "%d,%d,%d\n", level.Number, attempts[i], wins[i])
		}
	}
}
