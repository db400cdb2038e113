package boardfile_test

import (
	"encoding/json"
	"testing"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
)

func TestMetaSurvivesEveryRewrite(t *testing.T) {
	const text = `
[[layer]]
grid = '[][]'
[meta]
par_time = 180
opens = 2027-01-01T09:00:00
stars = [{ under = 1.5 }]
names.de = "Tor"
`
	const want = `{"names":{"de":"Tor"},"opens":"2027-01-01T09:00:00","par_time":180,"stars":[{"under":1.5}]}`
	file := boardfile.Parse("gate.toml", []byte(text))
	taller, _ := file.WithTiles([]boards.Tile{{}, {X: 2}, {Z: 1}, {X: 2, Z: 1}})
	tidy, _ := file.Tidy()
	anew, _ := boardfile.Marshal(file.Board)
	named, _ := file.WithField("name", "Gate")
	for _, data := range [][]byte{[]byte(text), taller, tidy, anew, named.Bytes()} {
		b := boardfile.Parse("gate.toml", data).Board
		if got, _ := json.Marshal(b.Meta); string(got) != want || len(b.Source.Diagnostics) > 0 {
			t.Errorf("%s and %v from\n%s", got, b.Source.Diagnostics, data)
		}
	}
}

func TestAnOddMetaOnlyWarns(t *testing.T) {
	for _, meta := range []string{`meta = "text"`, "meta = { x = nan }", "meta = { grid = '[]' }"} {
		b := boardfile.Parse("gate.toml", []byte(meta+"\nlayer = [{ grid = '[][]' }]")).Board
		if _, err := json.Marshal(b.Meta); err != nil || b.Err() != nil || len(b.Source.Diagnostics) != 1 {
			t.Errorf("%s gives %v, %v", meta, err, b.Source.Diagnostics)
		}
	}
}
