//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/play"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate/solve"
)

// Vectors are a flat pack whose deals each say what a port must find; docs/game.md lists the keys.

var update = flag.Bool("update", false, "write docs/game/vectors.json anew")

type expectation struct {
	Free      []int    `json:"free"`
	Winnable  bool     `json:"winnable"`
	StepDepth int      `json:"step_depth"`
	Shuffled  []string `json:"shuffled"`
}

type vectors struct {
	*testing.T
	pack   pack.Pack
	expect []expectation
}

func newVectors(t *testing.T) *vectors {
	v := &vectors{T: t, pack: pack.Pack{Header: pack.NewHeader()}}
	v.pack.Flat = true
	return v
}

func (v *vectors) must(err error) {
	v.Helper()
	if err != nil {
		v.Fatal(err)
	}
}

func (v *vectors) add(b *boards.Board, deck *faces.Deck, d pack.Deal) {
	entry, err := v.pack.Add(b, deck)
	v.must(err)
	d.Board = entry.ID
	game, err := play.New(play.Setup{Tiles: b.Tiles, Match: deck.Match, Dealt: d.Faces})
	v.must(err)
	matcher, _ := faces.NewMatcher(deck.Match)
	solver, _ := solve.New(b.Tiles)
	result, err := solver.Solve(matcher.Groups(d.Faces), solve.Options{NoCause: true})
	if err != nil || result.Solvable == boards.Undecided {
		v.Fatalf("%s has no verdict: %v", b.ID, err)
	}
	e := expectation{game.Free(), result.Solvable == boards.Yes, -1, []string{}}
	if step := game.SafeStep(); step != nil && d.Fair && e.Winnable {
		e.StepDepth = step.Depth
	}
	if shuffled, err := gen.Reshuffle(b.Tiles, d.Faces, deck.Match, 7); err == nil {
		e.Shuffled = shuffled.Faces
	} else if !errors.Is(err, gen.ErrCannotEmpty) {
		v.Fatal(err)
	}
	v.pack.Deals = append(v.pack.Deals, &d)
	v.expect = append(v.expect, e)
}

// addGames adds a plain shuffle of a board, and if it can be emptied a deal and a position from its middle.
func (v *vectors) addGames(b *boards.Board, o gen.Options, seed string) {
	number, _ := random.ParseSeed(seed)
	if !o.Fair {
		v.add(b, o.Deck, pack.Deal{Faces: gen.Shuffled(o.Deck, len(b.Tiles), number)})
	}
	dealer, err := gen.NewDealer(b, o)
	if err != nil {
		return
	}
	deal, err := dealer.Deal(number)
	v.must(err)
	if o.Fair {
		seed = "" // a port deals only plain seeds
	}
	v.add(b, o.Deck, pack.Deal{Seed: seed, Faces: deal.Faces, Fair: o.Fair})
	middle := slices.Clone(deal.Faces)
	for _, move := range deal.Solution[:len(deal.Solution)/2] {
		middle[move[0]], middle[move[1]] = faces.Gone, faces.Gone
	}
	v.add(b, o.Deck, pack.Deal{Faces: middle, Fair: o.Fair})
}

func (v *vectors) bytes() []byte {
	var out bytes.Buffer
	w := pack.NewWriter(&out, v.pack.Header, false)
	var lines bytes.Buffer
	flat := pack.NewWriter(&lines, v.pack.Header, true)
	for _, deal := range v.pack.Deals {
		v.must(flat.Write(deal))
	}
	v.must(flat.Close())
	for i, line := range slices.Collect(bytes.Lines(lines.Bytes()))[1:] {
		expect, _ := json.Marshal(v.expect[i])
		v.must(w.WriteLines(fmt.Appendf(nil, "%s,\"expect\":%s}\n", bytes.TrimSuffix(line, []byte("}\n")), expect)))
	}
	v.must(w.Close())
	return out.Bytes()
}

func (v *vectors) addCramped(count int) {
	chance := rand.New(rand.NewPCG(1, uint64(count)))
	pairs := &faces.Deck{Name: "three", Faces: []string{"x", "y", "z"}, Copies: 4}
	for i := range count {
		b := boardtest.Cramped(chance, 8+2*(i%8))
		b.ID = fmt.Sprint("cramped-", i)
		v.addGames(b, gen.Options{Deck: pairs}, fmt.Sprint(i))
	}
}

func ownVectors(t *testing.T) []byte {
	v := newVectors(t)
	own := &faces.Deck{
		Name:   "own",
		Faces:  []string{"a", "猫"},
		Match:  [][]string{{"p", "q", "r", "s", "t", "u", "v"}},
		Copies: 6,
	}
	for _, deck := range []*faces.Deck{faces.Standard(), faces.BuiltIn("no-bonus"), faces.BuiltIn("blitz"), own} {
		v.addGames(library.Get("key"), gen.Options{Deck: deck}, "18446744073709551615")
		v.addGames(boardtest.Tower(6, 6), gen.Options{Deck: deck}, "grüße")
	}
	v.addGames(library.Get("heart"), gen.Options{Deck: faces.Standard()}, "1")
	v.addGames(library.Get("turtle"), gen.Options{Deck: faces.Standard()}, "42")
	v.addGames(boardtest.Repeated(library.Get("key"), 3), gen.Options{Deck: faces.Standard()}, "2")
	for depth := range 4 {
		v.addGames(library.Get("heart"), gen.Options{Deck: faces.Standard(), Fair: true, Depth: &depth}, "3")
	}
	v.addCramped(16)
	return v.bytes()
}

func TestTheVectorsAreWhatGoGives(t *testing.T) {
	path := root + "/docs/game/vectors.json"
	if *update {
		_ = os.WriteFile(path, ownVectors(t), 0o600)
	}
	if kept, _ := os.ReadFile(path); !bytes.Equal(kept, ownVectors(t)) {
		t.Error("docs/game/vectors.json is out of date; run this test with -update")
	}
}

// ports returns, for each, a command that takes a file of vectors and the number of hints that may be undecided.
func ports() map[string]func(*testing.T, string) string {
	source, _ := filepath.Abs("testdata")
	return map[string]func(*testing.T, string) string{
		"JavaScript": func(t *testing.T, _ string) string {
			if _, err := exec.LookPath("node"); err != nil {
				boardtest.Missing(t, "Node")
			}
			return "node '" + source + "/vectors.test.mjs'"
		},
		"C#": func(t *testing.T, dir string) string {
			if _, err := exec.LookPath("mcs"); err != nil {
				boardtest.Missing(t, "Mono")
			}
			mustRun(t, dir, "mahsmith game --only csharp --out . && "+
				"mcs -warnaserror -optimize -r:System.Web.Extensions -out:vectors.exe Mahsmith.cs '"+
				source+"/Vectors.cs'")
			return "mono vectors.exe"
		},
	}
}

func holdPortsTo(t *testing.T, data []byte, undecided int) {
	for name, commandIn := range ports() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			_ = os.WriteFile(dir+"/vectors.json", data, 0o600)
			out, err := command(t, dir, fmt.Sprint(commandIn(t, dir), " vectors.json ", undecided)).CombinedOutput()
			if err != nil {
				t.Errorf("%v\n%s", err, out)
			}
			t.Logf("%s", out)
		})
	}
}

func TestThePortsAgreeWithTheVectors(t *testing.T) { holdPortsTo(t, ownVectors(t), 0) }

func TestThePortsAgreeOnAwkwardShapes(t *testing.T) {
	v := newVectors(t)
	v.addCramped(200)
	for i, c := range boardtest.Awkward(t) {
		if os.Getenv("MAHSMITH_TEST_ALL") == "" && i%4 != 0 { // CI takes them all
			continue
		}
		v.addGames(boards.New(fmt.Sprint("awkward-", i), c.Tiles), gen.Options{Deck: faces.Standard()}, fmt.Sprint(i))
	}
	holdPortsTo(t, v.bytes(), len(v.expect)/100)
}

// CI takes 452 of them and a developer's run a quarter of that. MAHSMITH_ALL_SHUFFLES takes all 4,400, which needs a
// quarter of an hour.
func TestThePortsGiveNoWrongVerdictOnTheReferenceShuffles(t *testing.T) {
	for layout, count := range map[string]int{"turtle": 400, "bridge": 20, "ox": 20, "stairs": 6, "checkers": 6} {
		t.Run(layout, func(t *testing.T) {
			data, _ := os.ReadFile(boardtest.Shared(t, "cases/shuffled-"+layout+".jsonl"))
			p, err := pack.Read(bytes.NewReader(data))
			v := newVectors(t)
			v.must(err)
			if os.Getenv("MAHSMITH_TEST_ALL") == "" {
				count = (count + 3) / 4
			}
			if os.Getenv("MAHSMITH_ALL_SHUFFLES") == "" {
				p.Deals = p.Deals[:count]
			}
			deck := &faces.Deck{Name: "theirs", Faces: []string{}, Match: p.Match, Copies: 4}
			for _, deal := range p.Deals {
				v.add(&boards.Board{ID: layout, Tiles: p.Boards[0].Tiles}, deck, pack.Deal{Faces: deal.Faces})
			}
			undecided := (len(p.Deals)*3 + 2) / 4
			if layout == "turtle" {
				undecided = max(len(p.Deals)/100-1, 1)
			}
			holdPortsTo(t, v.bytes(), undecided)
		})
	}
}
