package pack_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/validate/replay"
)

const (
	head = `{"format":"mahsmith-pack","version":1,"match":[["1f","2f"]],"boards":[{"id":"t",` +
		`"tiles":[[0,0,0],[2,0,0],[4,1,0],[1,0,1]]}]`
	good  = `{"board":"t","seed":42,"faces":["1f","2f","7z","7z"],"solution":[[2,3],[0,1]],"note":{"boards":1}}`
	lines = head + "}\n" + good + "\n"
	whole = head + `,"deals":[` + good + `]}`
)

// faults verifies a pack, and returns a line for each deal or error.
func faults(text string) (found []string) {
	for _, err := range verdicts(text) {
		found = append(found, fmt.Sprint(err))
	}
	return found
}

func verdicts(text string) (found []error) {
	for entry, err := range pack.Entries(strings.NewReader(text)) {
		if err == nil && entry.Number <= 1 && entry.CheckBoards() != nil {
			err = entry.CheckBoards()[0]
		} else if err == nil && entry.Number > 0 {
			var deal *pack.Deal
			deal, err = entry.Decode()
			if err == nil {
				err = entry.Verify(deal, 1e5)
			}
		}
		found = append(found, err)
	}
	return found
}

func TestVerify(t *testing.T) {
	changed := func(old, text string) string { return strings.Replace(lines, old, text, 1) }
	for text, want := range map[string]string{
		lines: "<nil>", whole: "<nil>", lines + lines: "<nil>; <nil>",
		"\ufeff" + strings.ReplaceAll(lines, "\n", "\r\n\r\n"): "<nil>",
		`{"deals":[` + good + `],` + head[1:] + "}":            "<nil>",
		changed(`,"solution":[[2,3],[0,1]]`, ""):               "<nil>",
		changed("[[2,3],[0,1]]", "[[0,1],[2,3]]"):              "move 1, [0,1]: tile 0 is covered by tile 3",
		changed("[[2,3],[0,1]]", "[[2,3]]"):                    "2 tiles left after move 1, the last",
		changed("[[2,3],[0,1]]", "[[2,3],[0,9]]"):              "move 2, [0,9]: there is no tile 9",
		changed("[[2,3],[0,1]]", "[[2,3,0],[0,1]]"):            "move 1 is not two tile numbers",
		changed(`"2f","7z"`, `"3f","7z"`):                      "move 2, [0,1]: the faces do not match",
		changed(`"2f","7z","7z"],"solution"`, `"7z","1f","7z"],"x"`): "it can't be won: " +
			"a kind is stacked on itself (7z): every way to pair it puts a tile on its partner",
		changed(`"board":"t"`, `"board":"u"`): `the pack has no board "u"`,
		changed(`"id":"t"`, `"id":"t","shape":"abc"`): `board "t": its tiles hash to the shape ` +
			`728526054414f8a0, not "abc"`,
		changed(`"id":"t"`, `"id":"t","deck":"no-bonus"`): `face "1f" is not in the no-bonus deck`,
		changed("[4,1,0]", "[3,1,0]"):                     `board "t": tiles 1 and 2 overlap`,
		changed("[4,1,0]", "[4,1]"): `"boards": a tile is three whole numbers, ` +
			`[x, y, z], not "[4,1]"`,
		`{"match":[],"boards":[{"id":"t","shape":"abc","tiles":[[0,0,0],[2,0,0]]}],"deals":[{"board":"t",` +
			`"faces":["a","a"]}],"format":"mahsmith-pack"}`: `board "t": its tiles hash to the shape ` +
			`0390de1a91220635, not "abc"`,
		strings.ReplaceAll(lines+good, "\n", "\r"): "<nil>; <nil>",
		changed(`"version":1`, `"version":"1"`):    `"version": a JSON string stands where a whole number belongs`,
		changed(`"version":1`, `"version":3`):      "pack version 3 needs a newer mahsmith; this one reads version 2",
		changed(`["1f","2f","7z"`, `[1,"2f","7z"`): "faces must be a list of texts in quotes",
		head + "}\n{oops\n" + good: "damaged JSON: invalid character 'o' looking for " +
			"beginning of object key string; <nil>",
		whole[:len(whole)-2]: "<nil>; the file is cut short",
		`{"name":"x"}`:       pack.ErrNotAPack.Error(),
	} {
		if got := strings.Join(faults(text), "; "); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestRoundTripWithOwnDecks(t *testing.T) {
	board := boardtest.Tower(2, 6)
	p := &pack.Pack{Header: pack.NewHeader()}
	for _, deck := range []*faces.Deck{
		faces.Standard(),
		{Name: "own", Faces: []string{`"\`, "é\n"}, Match: [][]string{}, Copies: 4},
		{Name: "own", Faces: []string{}, Match: [][]string{{"a", "b"}}, Copies: 2},
	} {
		o := gen.Options{Deck: deck, Difficulty: gen.Easy}
		dealer, _ := gen.NewDealer(board, o)
		baked, _ := dealer.Deal(1)
		entry, _ := p.Add(board, deck)
		entry.AddBlockers()
		deal := pack.From(entry.ID, baked, o)
		p.Deals = append(p.Deals, &deal)
	}
	back, err := pack.Read(bytes.NewReader(p.JSON()))
	if err != nil || !json.Valid(p.JSON()) || !reflect.DeepEqual(back, p) ||
		strings.Join(faults(string(p.JSON())), "") != "<nil><nil><nil>" {
		t.Errorf("%v: %s", err, p.JSON())
	}
	if _, err := p.Add(board, &faces.Deck{Name: "odd", Match: [][]string{{"1m", "2m"}}, Copies: 4}); err == nil {
		t.Error("a deck that matches 1m with 2m can't join the standard one")
	}
}

func FuzzPack(f *testing.F) {
	f.Add(lines)
	f.Add(whole)
	f.Add(
		strings.Replace(head, `"id"`, `"deck":"d","blockers":[],"id"`, 1) +
			`,"decks":[{"name":"d","faces":["a"],"copies":2}]}` + "\n" + `{"board":"t","faces":["a","a",null,null]}`,
	)
	f.Fuzz(func(t *testing.T, text string) {
		for _, fault := range verdicts(text) {
			if errors.Is(fault, replay.ErrOwnSolution) {
				t.Fatal(fault)
			}
		}
	})
}

func TestAPackSurvivesPackageJSON(t *testing.T) {
	p, _ := pack.Read(strings.NewReader(strings.Replace(whole, `"seed":42`, `"win_rate":0.25,"playouts":8`, 1)))
	data, _ := json.Marshal(p)
	var decoded pack.Pack
	read, err := pack.Read(bytes.NewReader(data))
	if err != nil || json.Unmarshal(data, &decoded) != nil || !reflect.DeepEqual(read, p) ||
		!reflect.DeepEqual(&decoded, p) || p.Deals[0].Wins != 2 {
		t.Errorf("%v: %s", err, data)
	}
}
