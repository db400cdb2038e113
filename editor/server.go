// Package editor is the local server behind `mahsmith edit`: the board editor
// and the pages for play-testing. The browser draws and asks; every rule is here.
package editor

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"sync"

	"github.com/mahsmith/mahsmith/render"

	"github.com/mahsmith/mahsmith/editor/internal/api"
	"github.com/mahsmith/mahsmith/editor/internal/folder"
	"github.com/mahsmith/mahsmith/editor/internal/watch"
)

//go:embed web
var web embed.FS

// A Server is an http.Handler for one folder of boards.
type Server struct {
	*workspace
	handler http.Handler
	changes broadcast
	ended   <-chan struct{}
	life    context.Context //nolint:containedctx // builds outlive the requests that start them

	checker  checker
	builder  builder
	revising sync.Mutex

	drafting  *folder.Lock
	discarded sync.Map // ids of drafts
	playing   *folder.Lock
}

// New serves the boards in dir, and watches it until ctx ends. The pages' event streams end then too,
// so that they don't hold up a shutdown.
func New(ctx context.Context, dir string) (*Server, error) {
	return NewWith(ctx, dir, render.Options{})
}

// NewWith is New with the theme, the tileset and the font of some options, in place of the project's.
func NewWith(ctx context.Context, dir string, look render.Options) (*Server, error) {
	const largestRequest = 8 << 20
	w, err := openWorkspace(dir, look, largestRequest)
	if err != nil {
		return nil, err
	}
	s := &Server{workspace: w, ended: ctx.Done(), life: ctx, checker: checker{wake: make(chan struct{}, 1)}}
	s.drafting, s.playing = w.folder.NewLock("drafts"), w.folder.NewLock("games")
	s.handler = api.Guard(s.routes())
	s.pinDrafts()
	go watch.Run(ctx, s.lookAtAll, func(state string) {
		s.checker.ask()
		s.changes.send(state)
	})
	go s.keepChecking(ctx)
	go s.cards(s.folder.Boards()) // so that the verdicts are there when the browser is
	return s, nil
}

// lookAtAll is lookAround that also covers everything that a build reads and writes.
func (s *Server) lookAtAll() watch.Sight {
	sight := s.lookAround()
	sight.State += folder.VersionOf([]byte(s.buildStamp()))
	return sight
}

// CheckWritable says why boards could not be saved, or returns nil.
func (s *Server) CheckWritable() error { return s.folder.CheckWritable() }

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	assets, _ := fs.Sub(web, "web") // the folder is compiled in
	mux.Handle("GET /web/", http.StripPrefix("/web", http.FileServerFS(assets)))
	for pattern, page := range map[string]string{
		"/{$}":       "home",
		"/edit/{id}": "edit",
		"/play":      "play",
		"/play/{id}": "play",
		"/table":     "table",
		"/calendar":  "calendar",
		"/campaign":  "campaign",
		"/invent":    "invent",
	} {
		mux.HandleFunc("GET "+pattern, func(w http.ResponseWriter, r *http.Request) {
			html, _ := fs.ReadFile(assets, page+"/page.html")
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			if r.PathValue("id") != "" && !s.knows(r) {
				w.WriteHeader(http.StatusNotFound) // the page says so in words
			}
			_, _ = w.Write(html)
		})
	}
	mux.HandleFunc("GET /api/events", s.events)
	mux.HandleFunc("GET /api/thumbnails/{id}", s.thumbnail)
	mux.HandleFunc("GET /api/shipped/thumbnail", s.shippedThumbnail)
	mux.Handle("GET /api/calendar", api.Handler(s.gate, steadily(s, s.calendar)))
	mux.Handle("GET /api/campaign", api.Handler(s.gate, steadily(s, s.campaign)))
	mux.HandleFunc("GET /game/", s.serveGame)
	mux.Handle("GET /api/build", api.Handler(s.gate, s.buildView))
	mux.Handle("POST /api/build", api.Handler(s.gate, s.orderBuild))
	mux.Handle("POST /api/revise", api.Handler(s.gate, s.revise))
	mux.Handle("GET /api/art", api.Kept(s.gate, s.art))
	mux.Handle("GET /api/boards", api.Handler(s.gate, s.list))
	mux.Handle("POST /api/boards", api.Handler(s.gate, s.create))
	mux.Handle("GET /api/boards/{id}", api.Handler(s.gate, s.open))
	mux.Handle("PUT /api/boards/{id}", api.Handler(s.gate, s.save))
	mux.Handle("DELETE /api/boards/{id}", api.Handler(s.gate, s.remove))
	mux.Handle("POST /api/boards/{id}/rename", api.Handler(s.gate, s.rename))
	mux.Handle("PUT /api/boards/{id}/draft", api.Handler(s.gate, s.keepDraft))
	mux.Handle("DELETE /api/drafts/{work}", api.Handler(s.gate, s.discardDraft))
	mux.Handle("POST /api/drafts/{work}/take", api.Handler(s.gate, s.takeDraft))
	mux.Handle("POST /api/restore", api.Handler(s.gate, s.restore))
	mux.Handle("POST /api/import", api.Handler(s.gate, s.importFile))
	mux.Handle("GET /api/boards/{id}/guides", api.Handler(s.gate, s.guides))
	mux.Handle("PUT /api/boards/{id}/guides", api.Handler(s.gate, s.keepGuides))
	mux.Handle("POST /api/boards/{id}/reject", api.Handler(s.gate, s.reject))
	mux.Handle("GET /api/ideas", api.Handler(s.gate, s.showGallery))
	mux.Handle("POST /api/ideas", api.Handler(s.gate, s.invent))
	mux.Handle("DELETE /api/ideas", api.Handler(s.gate, s.clearGallery))
	mux.Handle("POST /api/ideas/{idea}/keep", api.Handler(s.gate, s.keepIdea))
	mux.Handle("POST /api/fit", api.Handler(s.gate, s.fit))
	mux.Handle("POST /api/check", api.Handler(s.gate, s.check))
	mux.Handle("POST /api/palette", api.Handler(s.gate, s.palette))
	mux.Handle("POST /api/rate", api.Handler(s.gate, s.rate))
	mux.Handle("POST /api/export", api.Handler(s.gate, s.export))
	mux.Handle("POST /api/pack", api.Handler(s.gate, s.listDeals))
	mux.Handle("POST /api/play", api.Handler(s.gate, s.play))
	mux.Handle("POST /api/games", api.Handler(s.gate, s.overview))
	mux.Handle("POST /api/table", api.Handler(s.gate, s.table))
	return mux
}

// ErrNotLoopback refuses an address that other machines could reach.
var ErrNotLoopback = errors.New(
	"the editor has no login, so it listens only on this machine: give an address such as 127.0.0.1:8080",
)

// Listen opens a loopback address. Without a host it takes 127.0.0.1.
func Listen(address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil || host != "" && !api.IsLoopback(host) {
		return nil, ErrNotLoopback
	}
	if host == "" {
		host = "127.0.0.1"
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("can't listen on %s (%w); choose another port, or port 0 for any free one",
			address, failure.Err)
	}
	return listener, err
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if !api.IsLoopback(r.Host) {
		http.Error(w, "the editor answers only to localhost", http.StatusForbidden)
		return
	}
	s.handler.ServeHTTP(w, r)
}

type nothing = api.Nothing
