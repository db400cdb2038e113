package editor

import (
	"fmt"
	"net/http"
	"sync"
)

// A broadcast keeps only the latest state, so it never waits for a slow page,
// and one that reconnects needs no history.
type broadcast struct {
	lock    sync.Mutex
	state   string
	nudges  int
	changed chan struct{}
}

func (b *broadcast) send(state string) {
	b.lock.Lock()
	defer b.lock.Unlock()
	b.state = state
	b.wake()
}

// nudge announces a change that is not to the boards.
func (b *broadcast) nudge() {
	b.lock.Lock()
	defer b.lock.Unlock()
	b.nudges++
	b.wake()
}

func (b *broadcast) wake() {
	if b.changed != nil {
		close(b.changed)
		b.changed = nil
	}
}

func (b *broadcast) latest() (state string, changed <-chan struct{}) {
	b.lock.Lock()
	defer b.lock.Unlock()
	if b.changed == nil {
		b.changed = make(chan struct{})
	}
	if b.nudges > 0 {
		return fmt.Sprint(b.state, "-", b.nudges), b.changed
	}
	return b.state, b.changed
}

func (s *Server) events(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		state, changed := s.changes.latest()
		fmt.Fprintf(w, "retry: 500\ndata: at %s\n\n", state)
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-changed:
		case <-s.ended:
			return
		case <-r.Context().Done():
			return
		}
	}
}
