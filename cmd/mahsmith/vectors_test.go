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
	"time"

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

var update = flag.Bool("update", false, "write docs/game/vectors.json, or the reference of flags, anew")

type expectation struct {
	Free      []int    `json:"free"`
	Winnable  bool     `json:"winnable"`
	StepDepth int      `json:"step_depth"`
	Shuffled  []string `json:"shuffled"`

	CanShuffle bool  `json:"can_shuffle"`
	Played     []int `json:"played"`
	Tray       []int `json:"tray"`
	Won        bool  `json:"won"`
	Back       int   `json:"back"`
}

type vectors struct {
	*testing.T
	pack   pack.Pack
	expect []expectation
	setups []play.Setup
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
	setup := play.Setup{Tiles: b.Tiles, Match: deck.Match, Dealt: d.Faces, TrayRules: d.Rules, Marks: d.Marks}
	if d.Marks == nil {
		setup.Marks = b.Marks
	}
	game, err := play.New(setup)
	v.must(err)
	hint, err := game.Judge(solve.DefaultBudget)
	v.must(err)
	e := expectation{Free: game.Free(), Winnable: !hint.Lost, StepDepth: -1, Shuffled: []string{}}
	if step := game.SafeStep(); step != nil && d.Fair && e.Winnable {
		e.StepDepth = step.Depth
	}
	position := gen.Position{Tiles: b.Tiles, Rules: d.Rules, Marks: setup.Marks, Match: deck.Match, Faces: d.Faces}
	shuffled, err := position.Reshuffle(7)
	e.CanShuffle = err == nil
	if !errors.Is(err, gen.ErrCannotEmpty) {
		v.must(err)
	}
	if e.CanShuffle && !d.Rules.HasTray() && !setup.Marks.AffectPlay() {
		e.Shuffled = shuffled.Faces
	}
	v.playAtRandom(game, &e)
	v.pack.Deals = append(v.pack.Deals, &d)
	v.expect = append(v.expect, e)
	v.setups = append(v.setups, setup)
}

// playAtRandom plays a small game to its end. In a large one, a port might not find the losing move in its budget.
func (v *vectors) playAtRandom(game *play.Game, e *expectation) {
	const largest = 60
	e.Played, e.Tray = []int{}, []int{}
	chance := rand.New(rand.NewPCG(2, uint64(len(v.expect))))
	for len(game.Tiles) <= largest && !game.Won() && !game.Stuck() {
		free, pairs := game.Free(), game.OpenPairs()
		move := free[chance.IntN(len(free)):][:1]
		if !game.TrayRules.HasTray() {
			move = pairs[chance.IntN(len(pairs))][:]
		}
		tapAll(game, move)
		e.Played = append(e.Played, move...)
	}
	for _, held := range game.Tray {
		e.Tray = append(e.Tray, held.Tile)
	}
	e.Won = game.Won()
	if e.Won || len(e.Played) == 0 {
		return
	}
	hint, err := game.Judge(solve.DefaultBudget)
	v.must(err)
	if hint.Losing != nil {
		e.Back = hint.Losing.Back
	}
}

func tapAll(game *play.Game, tiles []int) {
	for _, tile := range tiles {
		game.Tap(tile, time.Time{})
		if game.TrayRules.HasTray() && game.Marks.Of(tile).Down { // the first tap only turned it
			game.Tap(tile, time.Time{})
		}
	}
}

// addSpecial adds deals with a tray or marks, and each with its faces mixed up, which often loses.
func (v *vectors) addSpecial(b *boards.Board, o gen.Options, seed random.Seed) {
	dealer, err := gen.NewDealer(b, o)
	if err != nil {
		return
	}
	deal, err := dealer.Deal(seed)
	if err != nil {
		return
	}
	v.add(b, o.Deck, pack.Deal{Faces: deal.Faces, Rules: deal.Rules, Marks: deal.Marks, Fair: o.Fair})
	if len(b.Marks.Faces())+len(deal.Marks.Faces()) > 0 {
		return
	}
	mixed := slices.Clone(deal.Faces)
	rand.New(rand.NewPCG(3, uint64(seed))).Shuffle(len(mixed),
		func(i, j int) { mixed[i], mixed[j] = mixed[j], mixed[i] })
	v.add(b, o.Deck, pack.Deal{Faces: mixed, Rules: deal.Rules, Marks: deal.Marks})
}

func (v *vectors) addMarked(count int) {
	chance := rand.New(rand.NewPCG(4, uint64(count)))
	deck := &faces.Deck{Name: "four", Faces: []string{"w", "x", "y", "z"}, Copies: 6}
	for i := range count {
		b := boardtest.Heap(chance, 12+6*(i%2))
		b.ID = fmt.Sprint("marked-", i)
		b.Marks = boardtest.SomeMarks(chance, len(b.Tiles))
		o := gen.Options{Deck: deck, Rules: boards.RuleNames[i%3]}
		if i%3 > 0 {
			o.Slots = 2 + i%3
		}
		v.addSpecial(b, o, random.Seed(i))
	}
}

// A portShuffle is one that a port made after some of an expectation's moves.
type portShuffle struct {
	Deal, Played int
	Fair         bool
	Faces        []string
}

// judge holds a port's shuffles, which need not be Go's, to what a shuffle promises.
func (v *vectors) judge(t *testing.T, shuffles []portShuffle) {
	if len(shuffles) == 0 {
		t.Error("the port made no shuffle")
	}
	for _, s := range shuffles {
		game, _ := play.New(v.setups[s.Deal])
		tapAll(game, v.expect[s.Deal].Played[:s.Played])
		before := slices.Clone(game.Faces)
		for tile, face := range before {
			if face != faces.Gone {
				game.Faces[tile] = s.Faces[tile]
			}
			if game.Marks.Of(tile).Face != "" && game.Faces[tile] != face {
				t.Errorf("deal %d: a set face has moved", s.Deal+1)
			}
		}
		if !slices.Equal(slices.Sorted(slices.Values(before)), slices.Sorted(slices.Values(game.Faces))) {
			t.Errorf("deal %d: a shuffle has changed the faces", s.Deal+1)
		}
		game.History = nil
		if hint, err := game.Judge(solve.DefaultBudget); err != nil || hint.Lost {
			t.Errorf("deal %d: a shuffle can't be won (%v)", s.Deal+1, err)
		}
		if s.Fair && game.Fairness().Fair != boards.Yes {
			t.Errorf("deal %d: a fair shuffle is not fair", s.Deal+1)
		}
	}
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

func ownVectors(t *testing.T) *vectors {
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
	for _, id := range []string{"windfall", "haystack", "think-first", "face-down", "buried-gold", "lock-and-key"} {
		v.addSpecial(library.Get(id), gen.Options{Deck: faces.Standard()}, 1)
	}
	for _, o := range []gen.Options{
		{Rules: "holder"}, {Rules: "triples", Kinds: 8}, {Rules: "holder", Goals: 2, Locks: 2}, {Fair: true, Down: 6},
		{Fair: true, Locks: 2}, {Fair: true, Goals: 2},
	} {
		o.Deck = faces.Standard()
		v.addSpecial(library.Get("heart"), o, 2)
	}
	v.addMarked(12)
	return v
}

func TestTheVectorsAreWhatGoGives(t *testing.T) {
	path := root + "/docs/game/vectors.json"
	if *update {
		_ = os.WriteFile(path, ownVectors(t).bytes(), 0o600)
	}
	if kept, _ := os.ReadFile(path); !bytes.Equal(kept, ownVectors(t).bytes()) {
		t.Error("docs/game/vectors.json is out of date; run this test with -update")
	}
}

// ports returns, for each, a command that takes a file of vectors and the number of hints that may be undecided.
func ports() map[string]func(*testing.T, string) string {
	source, _ := filepath.Abs("testdata")
	return map[string]func(*testing.T, string) string{
		"JavaScript": func(t *testing.T, dir string) string {
			if _, err := exec.LookPath("node"); err != nil {
				boardtest.Missing(t, "Node")
			}
			mustRun(t, dir, "mahsmith game --only module --out . && cp '"+source+"/vectors.test.mjs' .")
			return "node vectors.test.mjs"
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

func holdPortsTo(t *testing.T, v *vectors, undecided int) {
	data := v.bytes()
	for name, commandIn := range ports() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			_ = os.WriteFile(dir+"/vectors.json", data, 0o600)
			out, err := command(t, dir, fmt.Sprint(commandIn(t, dir), " vectors.json ", undecided)).CombinedOutput()
			if err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
			t.Logf("%s", out)
			v.judge(t, boardtest.Lines[portShuffle](t, dir+"/shuffles.jsonl"))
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
	holdPortsTo(t, v, len(v.expect)/100)
}

func TestThePortsAgreeOnTraysAndMarks(t *testing.T) {
	v := newVectors(t)
	v.addMarked(300)
	holdPortsTo(t, v, 0)
}

func TestThePortsKeepFairDealsFair(t *testing.T) {
	v := newVectors(t)
	for i, b := range library.All()[:40] {
		v.addSpecial(b, gen.Options{Deck: faces.Standard(), Fair: true, Goals: 2 * (i % 2)}, random.Seed(i))
	}
	holdPortsTo(t, v, 2)
}

// A trimmed or AOT build, such as Godot's for iOS, has no reflection.
func TestTheCSharpFileLoadsPacksWithoutReflection(t *testing.T) {
	if _, err := exec.LookPath("dotnet"); err != nil {
		boardtest.Missing(t, ".NET")
	}
	t.Parallel()
	source, _ := filepath.Abs("testdata/dotnet")
	mustRun(t, t.TempDir(), "cp '"+source+`'/* . && mahsmith game --only csharp --out . &&
		mahsmith deal key windfall lock-and-key --out nested.json &&
		mahsmith deal key windfall lock-and-key --flat --out flat.json &&
		DOTNET_CLI_HOME=$PWD DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 \
		dotnet run --disable-build-servers -- nested.json flat.json`)
}

func TestTheModuleIsImportedByNodeAndStrictTypeScript(t *testing.T) {
	tsc, _ := filepath.Abs(root + "/.ci/node_modules/.bin/tsc")
	if _, err := os.Stat(tsc); err != nil {
		boardtest.Missing(t, "TypeScript, which .ci/run installs")
	}
	t.Parallel()
	dir := t.TempDir()
	_ = os.WriteFile(dir+"/play.mts", []byte(`import { Game, deal } from './mahsmith.mjs';
		const game = new Game(deal({ tiles: [[0, 0, 0], [2, 0, 0]] }, 1));
		const hint = game.hint();
		if (hint.move) game.take(...hint.move);
		if (hint.pick !== undefined) game.pick(hint.pick);
		if (!game.won) throw new Error('The hint did not win.');`), 0o600)
	mustRun(t, dir, `echo '{ "type": "commonjs" }' > package.json && mahsmith game --only module --out . && '`+
		tsc+`' --strict --module nodenext --target es2022 --skipDefaultLibCheck play.mts && node play.mjs`)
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
			holdPortsTo(t, v, len(p.Deals)/100)
		})
	}
}
