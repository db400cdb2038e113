package editor

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/editor/internal/api"
	"github.com/mahsmith/mahsmith/gen/table"
)

func (h *Host) checkTableArt() error {
	if h.space.Look().Tileset.Check(faces.Plain()) != nil {
		return errors.New("this host's tiles lack faces that the four-player game needs")
	}
	return nil
}

type tableCode struct {
	Code string `json:"code"`
}

func (h *Host) createTable(r *http.Request, in struct{ Level table.Level }) (tableCode, error) {
	if err := h.checkTableArt(); err != nil {
		return tableCode{}, err
	}
	code, err := h.hall.Create(guestOf(r).ID, cmp.Or(in.Level, table.Medium))
	return tableCode{code}, err
}

type tableMove struct {
	Do     string
	Action table.Action
	Turn   int
}

// moveAtTable answers with nothing: every page hears of a move in the same way, from its events.
func (h *Host) moveAtTable(r *http.Request, m tableMove) (nothing, error) {
	t, err := h.hall.Find(r.PathValue("code"))
	if err != nil {
		return nothing{}, err
	}
	switch player := guestOf(r).ID; m.Do {
	case "join":
		err = t.Join(player)
	case "leave":
		err = t.Leave(player)
	case "start":
		err = t.Start(player)
	case "act":
		err = t.Act(player, m.Action, m.Turn)
	default:
		err = fmt.Errorf("there is no move %.20q", m.Do)
	}
	return nothing{}, err
}

// tableEvents sends a seat's whole view at each change, so that a page which reconnects needs no history.
func (h *Host) tableEvents(w http.ResponseWriter, r *http.Request) {
	const heartbeat = 15 * time.Second // finds phones that have dropped off, and keeps a proxy from hanging up
	guest := guestOf(r)
	t, err := h.hall.Find(r.PathValue("code"))
	if err == nil {
		_, _, err = t.View(guest.ID, nil)
	}
	if err != nil {
		api.Refuse(w, http.StatusNotFound, err.Error())
		return
	}
	select {
	case guest.Streams <- struct{}{}:
		defer func() { <-guest.Streams }()
	default:
		api.Refuse(w, http.StatusTooManyRequests, "you have too many tables open")
		return
	}
	defer t.Watch(guest.ID)()
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no")
	stream := http.NewResponseController(w)
	_ = stream.SetReadDeadline(time.Time{}) // the server's limit on reading a request would end the stream
	var seen *int
	for {
		view, change, err := t.View(guest.ID, seen)
		if err != nil {
			return
		}
		seen = new(view.Deeds)
		data, _ := json.Marshal(view) // every field can be encoded
		_ = stream.SetWriteDeadline(time.Now().Add(2 * heartbeat))
		fmt.Fprintf(w, "retry: 1000\ndata: %s\n\n", data)
		if stream.Flush() != nil {
			return
		}
		select {
		case <-change:
		case <-time.After(heartbeat):
		case <-h.ended:
			return
		case <-r.Context().Done():
			return
		}
	}
}
