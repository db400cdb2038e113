// Package editor is the local server behind `mahsmith edit`: the board editor
// and the pages for play-testing. The browser draws and asks; every rule is here.
package editor

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/mahsmith/mahsmith/render"

	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/editor/internal/folder"
	"github.com/mahsmith/mahsmith/editor/internal/watch"
)

//go:embed web
var web embed.FS

// A Server is an http.Handler for one folder of boards.
type Server struct {
	dir     string
	folder  *folder.Folder
	handler http.Handler
	changes broadcast
	working chan struct{} // bounds the requests at work

	verdicts      sync.Map // by shape and house rules
	drafting      sync.Mutex
	discarded     sync.Map // ids of drafts
	shippedShapes sync.Map // the tiles of days and levels that a page has been told of, by shape
	givenLook     render.Options
	studio        atomic.Pointer[studio]
	playing       sync.Mutex
}

// New serves the boards in dir, and watches it until ctx ends.
func New(ctx context.Context, dir string) (*Server, error) {
	return NewWith(ctx, dir, render.Options{})
}

// NewWith is New with the theme, the tileset and the font of some options, in place of the project's.
func NewWith(ctx context.Context, dir string, look render.Options) (*Server, error) {
	f, err := folder.Open(dir)
	if err != nil {
		return nil, err
	}
	s := &Server{dir: dir, folder: f, givenLook: look, working: make(chan struct{}, 2+runtime.GOMAXPROCS(0))}
	s.readStudio()
	s.handler = http.NewCrossOriginProtection().Handler(s.routes())
	s.pinDrafts()
	go watch.Run(ctx, s.lookAround, s.changes.send)
	go s.cards(f.Boards()) // so that the verdicts are there when the browser is
	return s, nil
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
	mux.Handle("GET /api/calendar", api(s, s.calendar))
	mux.Handle("GET /api/campaign", api(s, s.campaign))
	mux.Handle("GET /api/art", api(s, s.art))
	mux.Handle("GET /api/boards", api(s, s.list))
	mux.Handle("POST /api/boards", api(s, s.create))
	mux.Handle("GET /api/boards/{id}", api(s, s.open))
	mux.Handle("PUT /api/boards/{id}", api(s, s.save))
	mux.Handle("DELETE /api/boards/{id}", api(s, s.remove))
	mux.Handle("POST /api/boards/{id}/rename", api(s, s.rename))
	mux.Handle("PUT /api/boards/{id}/draft", api(s, s.keepDraft))
	mux.Handle("DELETE /api/drafts/{work}", api(s, s.discardDraft))
	mux.Handle("POST /api/drafts/{work}/take", api(s, s.takeDraft))
	mux.Handle("POST /api/restore", api(s, s.restore))
	mux.Handle("POST /api/import", api(s, s.importFile))
	mux.Handle("POST /api/invent", api(s, s.invent))
	mux.Handle("POST /api/fit", api(s, s.fit))
	mux.Handle("POST /api/check", api(s, s.check))
	mux.Handle("POST /api/rate", api(s, s.rate))
	mux.Handle("POST /api/export", api(s, s.export))
	mux.Handle("POST /api/pack", api(s, s.listDeals))
	mux.Handle("POST /api/play", api(s, s.play))
	mux.Handle("POST /api/table", api(s, s.table))
	return mux
}

func isLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(strings.Trim(host, "[]")).IsLoopback()
}

// ErrNotLoopback refuses an address that other machines could reach.
var ErrNotLoopback = errors.New(
	"the editor has no login, so it listens only on this machine: give an address such as 127.0.0.1:8080",
)

// Listen opens a loopback address. Without a host it takes 127.0.0.1.
func Listen(address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil || host != "" && !isLoopback(host) {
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
	host, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		host = r.Host
	}
	// Another site can point its own name at this machine, and its pages would then count as ours.
	if !isLoopback(host) {
		http.Error(w, "the editor answers only to localhost", http.StatusForbidden)
		return
	}
	w.Header().Set(
		"Content-Security-Policy",
		"default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "+
			"form-action 'self'; frame-ancestors 'none'",
	)
	w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
	s.handler.ServeHTTP(w, r)
}

const largestRequest = 8 << 20

// api makes a handler of a function from JSON to JSON.
func api[In, Out any](s *Server, handle func(*http.Request, In) (Out, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var in In
		var out any
		var err error
		if r.Method == http.MethodPost || r.Method == http.MethodPut {
			err = files.ExplainJSON(json.NewDecoder(http.MaxBytesReader(w, r.Body, largestRequest)).Decode(&in))
		}
		if err == nil {
			err = s.work(r, func() (err error) {
				out, err = handle(r, in)
				return err
			})
		}
		w.Header().Set("Content-Type", "application/json")
		if err != nil {
			w.WriteHeader(statusOf(err))
			out = map[string]string{"error": err.Error()}
		}
		_ = json.NewEncoder(w).Encode(out) // the page may have gone
	})
}

func (s *Server) work(r *http.Request, do func() error) error {
	select {
	case s.working <- struct{}{}:
		defer func() { <-s.working }()
		return do()
	case <-r.Context().Done():
		return r.Context().Err()
	}
}

func statusOf(err error) int {
	switch _, tooLarge := errors.AsType[*http.MaxBytesError](err); {
	case tooLarge:
		return http.StatusRequestEntityTooLarge
	case errors.Is(err, folder.ErrConflict):
		return http.StatusConflict
	case errors.Is(err, folder.ErrNotFound):
		return http.StatusNotFound
	}
	return http.StatusBadRequest
}

type nothing struct{}
