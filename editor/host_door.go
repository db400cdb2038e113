package editor

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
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

// A door decides who gets into a host, as whom, and how often.
type door struct {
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

func openDoor(notes *folder.Notebook, book *guests.Book, isShared bool) (*door, error) {
	d := &door{book: book, isShared: isShared, strangers: map[string]*rate.Limiter{}}
	notes.Recall("secrets", &d.secrets)
	if d.Version > 1 {
		return nil, errors.New("this folder was last hosted by a newer mahsmith")
	}
	if d.Visitor == "" || d.Designer == "" {
		d.secrets = secrets{1, rand.Text()[:6], rand.Text(), rand.Text()}
	}
	d.isLasting = notes.Note("secrets", d.secrets)
	return d, nil
}

func (d *door) paths() (visitors, designer string) {
	if !d.isShared {
		return "/", "/results"
	}
	return "/?key=" + d.Visitor, "/results?key=" + d.Designer
}

func (d *door) cookie(r *http.Request, name string) string {
	found, err := r.Cookie("mahsmith-" + d.Site + "-" + name)
	if err != nil {
		return ""
	}
	return found.Value
}

func (d *door) setCookie(w http.ResponseWriter, r *http.Request, name, value string) {
	const year = 365 * 24 * 60 * 60
	http.SetCookie(w, &http.Cookie{
		Name: "mahsmith-" + d.Site + "-" + name, Value: value, Path: "/", MaxAge: year,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: r.Header.Get("X-Forwarded-Proto") == "https",
	})
}

func isSecret(given, secret string) bool {
	return subtle.ConstantTimeCompare([]byte(given), []byte(secret)) == 1
}

func (d *door) isDesigner(r *http.Request) bool {
	return !d.isShared || isSecret(d.cookie(r, "designer"), d.Designer)
}

type guestKey struct{}

// guestOf returns nil for a visitor who has no name yet.
func guestOf(r *http.Request) *guests.Guest { return r.Context().Value(guestKey{}).(*guests.Guest) }

func (d *door) admit(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		guest := d.book.Find(d.cookie(r, "guest"))
		key := r.URL.Query().Get("key")
		switch {
		case !d.isShared && !api.IsLoopback(r.Host):
			http.Error(w, "this host answers only to localhost; --addr shares it", http.StatusForbidden)
		case !d.limitOf(r, guest).Allow():
			w.Header().Set("Retry-After", "1")
			api.Refuse(w, http.StatusTooManyRequests, "that was too many requests at once; wait a moment")
		case isSecret(key, d.Visitor):
			d.trade(w, r, "visitor", key)
		case isSecret(key, d.Designer):
			d.trade(w, r, "designer", key)
		case !d.isDesigner(r) && !isSecret(d.cookie(r, "visitor"), d.Visitor):
			http.Error(w, "Open the whole link that you were given, with its key.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), guestKey{}, guest)))
		}
	})
}

// trade swaps the key in an address for a cookie, so that it stays out of the history and of screenshots.
func (d *door) trade(w http.ResponseWriter, r *http.Request, name, key string) {
	d.setCookie(w, r, name, key)
	query := r.URL.Query()
	query.Del("key")
	address := url.URL{Path: "/" + strings.TrimLeft(r.URL.Path, `/\`), RawQuery: query.Encode()}
	http.Redirect(w, r, address.String(), http.StatusSeeOther)
}

func (d *door) limitOf(r *http.Request, guest *guests.Guest) *rate.Limiter {
	const perSecond, burst, mostAddresses = 50, 1000, 4096 // an office may be behind one address
	if guest != nil {
		return guest.Limit
	}
	address, _, _ := net.SplitHostPort(r.RemoteAddr) // any that can't be read share a limit
	d.lock.Lock()
	defer d.lock.Unlock()
	if len(d.strangers) >= mostAddresses {
		clear(d.strangers)
	}
	if d.strangers[address] == nil {
		d.strangers[address] = rate.NewLimiter(perSecond, burst)
	}
	return d.strangers[address]
}

// named sends a visitor without a name to pick one, and then on.
func (d *door) named(next http.Handler) http.Handler {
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

func (d *door) designer(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !d.isDesigner(r) {
			http.Error(w, "The results are for the designer, who has a link of their own.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func (d *door) sign(gate *api.Gate) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		api.Handler(gate, func(r *http.Request, in struct{ Name string }) (nothing, error) {
			token, err := d.book.Sign(guestOf(r), in.Name)
			if token != "" {
				d.setCookie(w, r, "guest", token)
			}
			return nothing{}, err
		}).ServeHTTP(w, r)
	}
}
