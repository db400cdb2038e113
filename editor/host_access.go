package editor

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"golang.org/x/time/rate"

	"github.com/mahsmith/mahsmith/editor/internal/api"
	"github.com/mahsmith/mahsmith/editor/internal/folder"
	"github.com/mahsmith/mahsmith/editor/internal/guests"
)

// An access decides who may use a host, which guest they are, and how many requests they may make.
type access struct {
	secrets
	book      *guests.Book
	isShared  bool
	isLasting bool

	lock      sync.Mutex
	strangers map[string]*rate.Limiter // by address, for those who have no name yet
}

// secrets are kept, so that links and cookies outlast a restart.
type secrets struct {
	Version           int
	Site              string // tells our cookies from another host's, since a browser does not go by the port
	Visitor, Designer string
}

func openAccess(notes *folder.Notebook, book *guests.Book, isShared bool) *access {
	a := &access{book: book, isShared: isShared, strangers: map[string]*rate.Limiter{}}
	notes.Recall("secrets", &a.secrets)
	if a.Visitor == "" || a.Designer == "" {
		a.secrets = secrets{1, rand.Text()[:6], rand.Text(), rand.Text()}
	}
	a.isLasting = notes.Note("secrets", a.secrets)
	return a
}

func (a *access) paths() (visitors, designer string) {
	if !a.isShared {
		return "/", "/results"
	}
	return "/?key=" + a.Visitor, "/results?key=" + a.Designer
}

func (a *access) cookie(r *http.Request, name string) string {
	found, err := r.Cookie("mahsmith-" + a.Site + "-" + name)
	if err != nil {
		return ""
	}
	return found.Value
}

func (a *access) setCookie(w http.ResponseWriter, r *http.Request, name, value string) {
	const year = 365 * 24 * 60 * 60
	http.SetCookie(w, &http.Cookie{
		Name: "mahsmith-" + a.Site + "-" + name, Value: value, Path: "/", MaxAge: year,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: r.Header.Get("X-Forwarded-Proto") == "https",
	})
}

func isSecret(given, secret string) bool {
	return subtle.ConstantTimeCompare([]byte(given), []byte(secret)) == 1
}

func (a *access) isDesigner(r *http.Request) bool {
	return !a.isShared || isSecret(a.cookie(r, "designer"), a.Designer)
}

type guestKey struct{}

// guestOf returns nil for a visitor who has no name yet.
func guestOf(r *http.Request) *guests.Guest { return r.Context().Value(guestKey{}).(*guests.Guest) }

func (a *access) admit(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		guest := a.book.Find(a.cookie(r, "guest"))
		key := r.URL.Query().Get("key")
		switch {
		case !a.isShared && !api.IsLoopback(r.Host):
			http.Error(w, "this host answers only to localhost; --addr shares it", http.StatusForbidden)
		case !a.limitOf(r, guest).Allow():
			w.Header().Set("Retry-After", "1")
			api.Refuse(w, http.StatusTooManyRequests, "that was too many requests at once; wait a moment")
		case isSecret(key, a.Visitor):
			a.trade(w, r, "visitor", key)
		case isSecret(key, a.Designer):
			a.trade(w, r, "designer", key)
		case !a.isDesigner(r) && !isSecret(a.cookie(r, "visitor"), a.Visitor):
			http.Error(w, "Open the whole link that you were given, with its key.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), guestKey{}, guest)))
		}
	})
}

// trade swaps the key in an address for a cookie, so that it stays out of the history and of screenshots.
func (a *access) trade(w http.ResponseWriter, r *http.Request, name, key string) {
	a.setCookie(w, r, name, key)
	query := r.URL.Query()
	query.Del("key")
	address := url.URL{Path: "/" + strings.TrimLeft(r.URL.Path, `/\`), RawQuery: query.Encode()}
	http.Redirect(w, r, address.String(), http.StatusSeeOther)
}

func (a *access) limitOf(r *http.Request, guest *guests.Guest) *rate.Limiter {
	const perSecond, burst, mostAddresses = 50, 1000, 4096 // an office may be behind one address
	if guest != nil {
		return guest.Limit
	}
	address, _, _ := net.SplitHostPort(r.RemoteAddr) // any that can't be read share a limit
	a.lock.Lock()
	defer a.lock.Unlock()
	if len(a.strangers) >= mostAddresses {
		clear(a.strangers)
	}
	if a.strangers[address] == nil {
		a.strangers[address] = rate.NewLimiter(perSecond, burst)
	}
	return a.strangers[address]
}

// named redirects a visitor without a name to the page for choosing one, which then returns them here.
func (a *access) named(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case guestOf(r) != nil:
			next.ServeHTTP(w, r)
		case strings.HasPrefix(r.URL.Path, "/api/"):
			api.Refuse(w, http.StatusUnauthorized, "pick a name first")
		default:
			http.Redirect(w, r, "/?next="+url.QueryEscape(r.URL.RequestURI()), http.StatusSeeOther)
		}
	})
}

func (a *access) designer(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !a.isDesigner(r) {
			http.Error(w, "The results are for the designer, who has a link of their own.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func (a *access) sign(gate *api.Gate) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		api.Handler(gate, func(r *http.Request, in struct{ Name string }) (nothing, error) {
			token, err := a.book.Sign(guestOf(r), in.Name)
			if token != "" {
				a.setCookie(w, r, "guest", token)
			}
			return nothing{}, err
		}).ServeHTTP(w, r)
	}
}
