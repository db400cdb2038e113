package editor_test

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/daily"
	"github.com/mahsmith/mahsmith/gen/table"
)

func dealOf(id string) *gen.Deal {
	dealer, _ := gen.NewDealer(library.Get(id), gen.Options{})
	deal, _ := dealer.Deal(7)
	return deal
}

func TestAWholeTurtleByMouse(t *testing.T) {
	t.Parallel()
	b := browse(t, "/play/turtle?seed=7")
	for i, move := range dealOf("turtle").Solution {
		b.click(tile(move[0]))
		b.click(tile(move[1]))
		b.has("[data-tile]", 142-2*i)
		if i == 30 {
			b = b.afterRestart("/play")
			b.shows("#moves", "31")
			b.click("#undo")
			b.shows("#moves", "30")
			b.click(tile(move[0]))
			b.click(tile(move[1]))
			b.shows("#moves", "31")
		}
	}
	const rising, top = 240 + 280 + 320 + 360 + 400 + 440 + 480 + 520 + 560, 600
	b.shows("#cover", fmt.Sprint("You cleared TurtleScore", rising+63*top))
	b.shows("#cover", "Wins1Losses0Win rate100%Streak1")
	b.click("#cover .primary")
	b.shows("h1", "Fortress")
}

func TestAWholeGameByKeyboard(t *testing.T) {
	t.Parallel()
	b := browse(t, "/play/key?seed=7")
	deal := dealOf("key")
	b.has("[data-tile]", len(deal.Faces))
	for i, move := range deal.Solution {
		for _, wanted := range move {
			for presses := 0; !evaluate[bool](b, "document.activeElement.matches(%q)", tile(wanted)); presses++ {
				b.keys(kb.ArrowRight)
				if presses > len(deal.Faces) {
					t.Fatalf("the arrow keys never reach tile %d", wanted)
				}
			}
			b.keys(kb.Enter)
		}
		b.has("[data-tile]", len(deal.Faces)-2*i-2)
	}
	b.shows("#cover", "You cleared Key")
}

func TestAHintShowsTheLosingMoveAndGoesBack(t *testing.T) {
	t.Parallel()
	// Taking the two loose tiles leaves the other two of their kind on top of each other.
	const pack = `{"boards":[{"id":"trap","tiles":[[0,0,0],[4,0,0],[8,0,0],[12,0,0],[16,0,0],[0,0,1]]}],` +
		`"deals":[{"board":"trap","faces":["a","a","a","b","b","a"]}]}`
	b := browse(t, "/")
	b.call("POST", "play", object{"do": "open", "pack": []byte(pack), "deal": 1})
	b.open("/play")
	for _, index := range []int{1, 2, 3, 4} {
		b.click(tile(index))
	}
	b.has("#shuffle.lit", 1)
	b.keys("s")
	b.shows("#toasts", "huffle")
	b.keys("h")
	b.shows("#news", "2 moves ago")
	b.has(tile(1)+".losing, "+tile(2)+".losing", 2)
	b.click("#rewind")
	b.shows("#left", "6")
	b.keys("h")
	b.shows("#news", "can still be won")
}

func TestBlitzScoresTenAPair(t *testing.T) {
	t.Parallel()
	b := browse(t, "/play?blitz&seed=1")
	b.shows("#left", "76")
	b.shows("#time", "1:00")
	b.keys("h")
	b.has(".hinted", 2)
	for _, index := range evaluate[[]int](
		b, "[...document.querySelectorAll('.hinted')].map((e) => Number(e.dataset.tile))",
	) {
		b.click(tile(index))
	}
	b.shows("#score", "10")
}

func TestEastWinsARecordedWall(t *testing.T) {
	t.Parallel()
	wall, _ := table.Bake(3, table.Options{Seats: 4, Level: table.Medium})
	b := browse(t, "/table?seed=3&winnable")
	b.hurry()
	for i, action := range wall.Record {
		// The page asks once about a discard, where the record may have a pass for each lesser claim.
		isAskedAgain := action.Do == table.Pass && i+1 < len(wall.Record) && wall.Record[i+1].Seat == 0 &&
			slices.Contains([]table.Verb{table.Pass, table.Chow, table.Pung}, wall.Record[i+1].Do)
		if action.Seat != 0 || isAskedAgain {
			continue
		}
		control := fmt.Sprintf(`[data-do=%q]:enabled`, action.Do)
		switch action.Do {
		case table.Discard:
			control = fmt.Sprintf(`#hand button:enabled:has([href="#face-%v"])`, action.Tile)
		case table.Chow:
			control += fmt.Sprintf(`:has(svg:first-child [href="#face-%v"])`, action.Tile)
		}
		b.until("document.querySelector(%q)", control)
		evaluate[bool](b, "!!(window.before = document.querySelector('#hand button'))")
		b.click(control)
		if action.Do == table.Discard {
			b.click(control)
		}
		b.until("!before.isConnected")
		if i%5 == 0 {
			b.do(chromedp.Reload())
		}
	}
	b.shows("#news", "You win")
	b.shows("#news table", "fan")
}

// The example game is no part of the editor, but this is where the browser is.
func TestTheExampleGameCanBeWon(t *testing.T) {
	t.Parallel()
	s := folderOf(t)
	key, _ := daily.NewKey("k")
	today := daily.DateOf(time.Now())
	_, err := daily.Bake(daily.Request{
		Dir:      s.dir + "/daily",
		Key:      key,
		First:    today - 1,
		Last:     today + 1,
		Schedule: daily.Schedule{{Pool: []daily.Entry{{Board: library.Get("key")}}}},
	})
	s.ok(errors.Join(err, os.CopyFS(s.dir, os.DirFS("../docs/game"))))
	s.listen(http.FileServer(http.Dir(s.dir)))
	b := s.visit("/")
	b.shows("#title", "Key, ")
	day, _ := daily.ParseDate(strings.TrimPrefix(evaluate[string](b, "title.textContent"), "Key, "))
	p, err := daily.Load(b.dir+"/daily", day, "")
	b.ok(err)
	for _, move := range p.Deals[0].Solution {
		b.click(tile(move[0]))
		b.click(tile(move[1]))
	}
	b.shows("#news", "Cleared")
}

func TestHintsAloneWinAFairDeal(t *testing.T) {
	t.Parallel()
	b := browse(t, "/play/star?seed=3&depth=2")
	b.shows("#seed", "Fair, depth 2, seed 3")
	b.shows("#counts", "Dealt with 4 tiles of each kind, but2 of")
	b.keys("s")
	b.until("!document.querySelector('#undo').disabled")
	b.do(chromedp.Reload())
	b.shows("#seed", "Fair")
	b.until("!document.querySelector('#undo').disabled")
	for left := 78; left > 0; left -= 2 {
		b.keys("h")
		b.shows("#news", "Safe: these are the only")
		// The first move has the number 1, unless all of the step's tiles are free and match.
		pair := evaluate[[]int](b, `{
			const hinted = [...document.querySelectorAll('.hinted')];
			const firsts = [...numbers.querySelectorAll('circle')].slice(0, 2);
			const bears = (tile, badge) => ['x', 'y'].every((axis) =>
				tile.lastChild[axis].baseVal.value + 6 === badge['c' + axis].baseVal.value);
			const pair = firsts.length ? firsts.map((badge) => hinted.find((tile) => bears(tile, badge))) : hinted;
			pair.map((tile) => Number(tile.dataset.tile));
		}`)
		b.click(tile(pair[0]))
		b.click(tile(pair[1]))
		b.has("[data-tile]", left-2)
	}
	b.shows("#cover", "You cleared")
}

func TestTheClockStopsSoonAfterTheServerHasGone(t *testing.T) {
	t.Parallel()
	b := browse(t, "/play?timed")
	b.shows("#time", "5:00")
	b.click("[data-free]")
	b.shows("#time", "4:")
	b.down.Store(true)
	b.shows("#news", "the clock has stopped")
}
