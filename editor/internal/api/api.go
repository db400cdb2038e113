// Package api is the HTTP that the editor and the host have in common.
package api

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/editor/internal/folder"
)

// A Gate bounds requests: each one's size, and how many are at work.
type Gate struct {
	largest int64
	working chan struct{}
}

// NewGate allows atOnce requests at a time, each with a body of at most largest bytes.
func NewGate(atOnce int, largest int64) *Gate { return &Gate{largest, make(chan struct{}, atOnce)} }

// Work waits for a turn.
func (g *Gate) Work(r *http.Request, do func() error) error {
	select {
	case g.working <- struct{}{}:
		defer func() { <-g.working }()
		return do()
	case <-r.Context().Done():
		return r.Context().Err()
	}
}

// Nothing is the body of a request or an answer that has none.
type Nothing struct{}

// Handler wraps a function as an http.Handler that reads and writes JSON.
func Handler[In, Out any](g *Gate, handle func(*http.Request, In) (Out, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var in In
		var out Out
		var err error
		if r.Method == http.MethodPost || r.Method == http.MethodPut {
			err = files.ExplainJSON(json.NewDecoder(http.MaxBytesReader(w, r.Body, g.largest)).Decode(&in))
		}
		if err == nil {
			err = g.Work(r, func() (err error) {
				out, err = handle(r, in)
				return err
			})
		}
		if err != nil {
			Refuse(w, StatusOf(err), err.Error())
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(out) // the page may have gone
	})
}

// Kept is Handler for a large answer that seldom changes. The browser caches it, and revalidates it by its ETag.
func Kept[Out any](g *Gate, handle func(*http.Request, Nothing) (Out, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var data []byte
		err := g.Work(r, func() error {
			out, err := handle(r, Nothing{})
			if err == nil {
				data, err = json.Marshal(out)
			}
			return err
		})
		if err != nil {
			Refuse(w, StatusOf(err), err.Error())
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "private, no-cache")
		w.Header().Set("ETag", strconv.Quote(folder.VersionOf(data)))
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
	})
}

// Refuse answers with an error that a page can show.
func Refuse(w http.ResponseWriter, status int, message string) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]string{"error": message}) // the page may have gone
}

// StatusOf returns the HTTP status for an error.
func StatusOf(err error) int {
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

// IsLoopback reports whether a host, with or without a port, names this machine. A server with no login answers only to
// these, since another site could point its own name at this machine (DNS rebinding).
func IsLoopback(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	return strings.EqualFold(host, "localhost") || net.ParseIP(strings.Trim(host, "[]")).IsLoopback()
}

// Guard refuses writes from other origins, and sets the headers that keep a page to its own server.
func Guard(next http.Handler) http.Handler {
	protection := http.NewCrossOriginProtection()
	protection.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		Refuse(w, http.StatusForbidden, fmt.Sprintf("this request came from a page at %.100s, but was addressed to "+
			"%.100s, so it was refused. A proxy must pass on the Host header; in nginx, add "+
			"proxy_set_header Host $http_host;", cmp.Or(r.Header.Get("Origin"), "another site"), r.Host))
	}))
	next = protection.Handler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; object-src 'none'; "+
			"base-uri 'none'; form-action 'self'; frame-ancestors 'none'")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}
