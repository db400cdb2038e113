package pack

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/gen"
)

// BenchmarkJSON sets the hand-written paths beside package json.
func BenchmarkJSON(b *testing.B) {
	maker, _ := NewMaker(library.Get("turtle"), gen.Options{}, false)
	deal, _ := maker.Deal(1)
	line := deal.AppendJSON(nil)
	plain := struct {
		Faces    []string
		Solution []boards.Move
	}{deal.Faces, deal.Solution}
	run := func(name string, do func()) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				do()
			}
		})
	}
	run("write", func() { line = deal.AppendJSON(line[:0]) })
	run("write with package json", func() { _, _ = json.Marshal(plain) })
	run("read", func() { _, _ = Entry{raw: line}.Decode() })
	run("read with package json", func() {
		plain.Faces = nil
		plain.Solution = nil
		_ = json.Unmarshal(line, &plain)
	})
}

func FuzzTheQuickPathReadsAsPackageJSONDoes(f *testing.F) {
	const line = `{"board":"b","seed":"1","faces":["1m","moon"],"solution":[[0,1],[23,456],[4095,10]],"steps":[1]}`
	for at := range len(line) {
		for _, slip := range []string{"", "0", ":", "]", `"`, `\`, " ", "{"} {
			f.Add(line[:at] + slip + line[at+1:])
		}
	}
	f.Add(`{"x":{"a":1,"faces":["a"]},"y":"}"}`)
	f.Add(`{"y":"}","x":{"a":1,"faces":["a"]}}`)
	f.Add(`{"y":1,"faces":["a"],"Faces":null}`)
	f.Fuzz(func(t *testing.T, text string) {
		got, gotErr := Entry{raw: []byte(text)}.Decode()
		want, _, wantErr := decode([]byte(text))
		if !reflect.DeepEqual(got, want) || (gotErr == nil) != (wantErr == nil) {
			t.Errorf("%s gives %+v, %v, and not %+v, %v", text, got, gotErr, want, wantErr)
		}
	})
}
