package editor_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/mahsmith/mahsmith/editor"
)

// endsAfter opens an event stream, which stop must bring to its end.
func endsAfter(t *testing.T, client *http.Client, url string, stop func()) {
	t.Helper()
	client.Timeout = patience
	response, err := client.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	stop()
	if _, err := io.ReadAll(response.Body); err != nil || response.StatusCode != http.StatusOK {
		t.Errorf("the stream, with status %d, does not end: %v", response.StatusCode, err)
	}
}

func TestTheEditorsEventsEndWithItsContext(t *testing.T) {
	t.Parallel()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	handler, err := editor.New(ctx, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(handler)
	defer server.Close()
	endsAfter(t, server.Client(), server.URL+"/api/events", stop)
	// A page reconnects at once, and that must not hold up a shutdown either.
	endsAfter(t, server.Client(), server.URL+"/api/events", stop)
}

func TestATablesEventsEndWithTheHostsContext(t *testing.T) {
	t.Parallel()
	p := host(t, time.Hour)
	ann := p.guest("Ann")
	code := seat(ann, p.guest("Bo"))
	endsAfter(t, ann.client, p.url+"/api/tables/"+code+"/events", p.stop)
}
