package play_test

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/play"
	"github.com/mahsmith/mahsmith/gen/random"
)

var noon = time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func turtle(seed random.Seed) *play.Game {
	return must(play.New(must(play.Deal(library.Get("turtle"), nil, seed))))
}

func take(g *play.Game, move boards.Move) play.Event {
	g.Tap(move[0], noon)
	return g.Tap(move[1], noon)
}

func TestTapsAndPoints(t *testing.T) {
	g := must(
		play.New(play.Setup{
			Tiles: boardtest.Drawn("[][][]..[]/[]..[]..[]..[]").Tiles,
			Dealt: strings.Fields("A B A B C C D D"),
		}),
	)
	for i, c := range []struct {
		tile          int
		kind          play.Kind
		chosen, score int
	}{
		{0, play.Chose, 0, 0}, {0, play.LetGo, -1, 0}, {4, play.Chose, 4, 0}, {5, play.Matched, -1, 240},
		{5, play.Ignored, -1, 240},
		{6, play.Chose, 6, 240}, {7, play.Matched, -1, 520}, {0, play.Chose, 0, 520}, {1, play.Blocked, 0, 520},
		{2, play.Matched, -1, 760}, {1, play.Chose, 1, 760}, {3, play.Matched, -1, 1040},
	} {
		event := g.Tap(c.tile, noon.Add(time.Duration(i)*time.Second))
		if event.Kind != c.kind || g.Chosen != c.chosen || g.Score != c.score {
			t.Fatalf("tap %d: %v, chosen %d, score %d", i, event, g.Chosen, g.Score)
		}
	}
	if !g.Over(noon) || g.Clock.Elapsed(noon.Add(time.Hour)) != 11*time.Second {
		t.Errorf("the clock shows %v", g.Clock)
	}
}

func TestARunIsCappedUndoneAndBrokenByAMismatch(t *testing.T) {
	g := turtle(1)
	solution := must(g.Hint(0)).Solution
	var points []int
	for _, move := range solution[:12] {
		points = append(points, take(g, move).Points)
	}
	if !slices.Equal(points, []int{240, 280, 320, 360, 400, 440, 480, 520, 560, 600, 600, 600}) {
		t.Error(points)
	}
	for range 10 {
		g.Undo()
	}
	if g.Score != 520 || take(g, solution[2]).Points != 320 {
		t.Errorf("score %d, run %d", g.Score, g.Run)
	}
	next := solution[3]
	other := g.Free()[slices.IndexFunc(g.Free(), func(tile int) bool {
		return g.Faces[tile][1] != g.Faces[next[0]][1]
	})]
	event := take(g, boards.Move{other, next[0]})
	if event.Kind != play.Mismatched || event.Tiles[0] != other || g.Tap(next[1], noon).Points != 240 {
		t.Error(event)
	}
}

func TestUndoGoesBackThroughShufflesAndJSON(t *testing.T) {
	g := turtle(2)
	for i := range 20 {
		take(g, g.OpenPairs()[0])
		if i%7 == 0 && g.Shuffle() != nil {
			t.Fatal("the shuffle failed")
		}
	}
	kept := &play.Game{}
	err := json.Unmarshal(must(json.Marshal(g)), kept)
	if err != nil || !reflect.DeepEqual(kept.OpenPairs(), g.OpenPairs()) {
		t.Fatal(err)
	}
	for kept.Undo() {
	}
	if !slices.Equal(kept.Faces, g.Dealt) || kept.Score+kept.Moves+kept.Shuffles != 0 {
		t.Errorf("%+v", kept)
	}
}

func TestTheLosingMoveIsExact(t *testing.T) {
	losses, hopeless := 0, 0
	for seed := range random.Seed(80) {
		g := turtle(seed)
		for g.OpenPairs() != nil {
			take(g, g.OpenPairs()[0])
		}
		if g.Left() == 0 {
			continue
		}
		losing := must(g.Hint(0)).Losing
		if err := g.Shuffle(); errors.Is(err, gen.ErrCannotEmpty) {
			hopeless++
		} else if must(g.Hint(0)).Lost || !g.Undo() {
			t.Fatalf("seed %v is lost after a shuffle", seed)
		}
		for range losing.Back {
			g.Undo()
		}
		losses++
		if !slices.Equal(g.Faces, losing.Faces) || must(g.Hint(0)).Lost || take(g, losing.Move).Kind != play.Matched ||
			!must(g.Hint(0)).Lost {
			t.Fatalf("seed %v: %v was not the losing move", seed, losing.Move)
		}
	}
	if losses < 20 || hopeless == 0 {
		t.Errorf("%d losses, %d beyond a shuffle", losses, hopeless)
	}
}

func TestBlitzAlwaysLeavesAMoveAndRefillsAsReleased(t *testing.T) {
	boardsSeen := sha256.New()
	chance := rand.New(rand.NewPCG(1, 1))
	for seed := range random.Seed(300) {
		board := library.Get("blitz")
		if seed > 20 {
			board = boardtest.Cramped(chance, 2+2*chance.IntN(12))
		}
		setup, err := play.Deal(board, faces.BuiltIn("blitz"), seed)
		setup.Blitz = true
		if err != nil {
			continue
		}
		g := must(play.New(setup))
		for range 100 {
			pairs := g.OpenPairs()
			if pairs == nil || g.Left() < min(10, len(board.Tiles)) {
				t.Fatalf("seed %v has %d tiles and %d moves", seed, g.Left(), len(pairs))
			}
			move := pairs[chance.IntN(len(pairs))]
			take(g, move)
			fmt.Fprintln(boardsSeen, g.Faces)
		}
		if g.Score != 1000 || g.Undo() || g.Shuffle() == nil ||
			g.Over(noon.Add(59*time.Second)) || g.Tap(g.Free()[0], noon.Add(time.Minute)).Kind != play.Ignored {
			t.Fatalf("seed %v: %+v", seed, g)
		}
	}
	if got := fmt.Sprintf("%.8x", boardsSeen.Sum(nil)); got != "83e934f7e55d9978" {
		t.Errorf("got %s: the refills are not those of dealer 1", got)
	}
}

func TestRecord(t *testing.T) {
	var r play.Record
	won, begun := turtle(1), turtle(1)
	for _, move := range must(won.Hint(0)).Solution {
		take(won, move)
	}
	begun.Tap(0, noon)
	for _, g := range []*play.Game{won, turtle(1), won, begun, won} {
		r.Finish(g, noon)
	}
	if r != (play.Record{Wins: 3, Losses: 1, Streak: 1, BestStreak: 2}) {
		t.Errorf("%+v", r)
	}
}

func TestTimedGivesAndTakesTime(t *testing.T) {
	row := boardtest.Drawn("[].[].[].[]")
	start := time.Unix(0, 0)
	g, _ := play.New(play.Setup{Mode: play.Timed, Tiles: row.Tiles, Dealt: []string{"a", "b", "a", "b"}})
	left := func(seconds, want int) {
		t.Helper()
		if got := g.TimeLeft(start.Add(time.Duration(seconds) * time.Second)); got != time.Duration(want)*time.Second {
			t.Errorf("%v left after %d seconds, not %d", got, seconds, want)
		}
	}
	g.Tap(0, start)
	g.Tap(1, start)
	left(10, 289)
	g.Tap(3, start)
	left(10, 291)
	g.Undo()
	if hint, _ := g.Hint(0); len(hint.Solution) != 1 {
		t.Errorf("a hint gives %v", hint.Solution)
	}
	left(10, 286)
	g.Pause(start.Add(10 * time.Second))
	if g.Tap(0, start).Kind != play.Ignored {
		t.Error("a paused game takes a tap")
	}
	g.Resume(start.Add(100 * time.Second))
	left(100, 286)
	if g.Over(start.Add(385*time.Second)) || !g.Over(start.Add(386*time.Second)) {
		t.Error("the time is not up when it runs out")
	}
	for _, tile := range []int{0, 2, 1, 3} {
		g.Tap(tile, start.Add(100*time.Second))
	}
	if g.Bonus != 290 || g.Score != 240+280+290 {
		t.Errorf("a bonus of %d in a score of %d", g.Bonus, g.Score)
	}

	g, _ = play.New(g.Setup)
	for _, tile := range []int{0, 2, 1, 3} {
		g.Tap(tile, start)
	}
	if g.Bonus != 300 {
		t.Errorf("with 304 seconds left the bonus is %d", g.Bonus)
	}
}
