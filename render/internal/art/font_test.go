package art

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/di"

	"github.com/mahsmith/mahsmith/boards/boardtest"
)

func systemFont(t *testing.T, path string) *Font {
	t.Helper()
	f, err := ReadFont("/usr/share/fonts/truetype/" + path)
	if err != nil {
		boardtest.Missing(t, "the font "+path)
	}
	return f
}

// Capitals stand for Hebrew letters, as in Unicode's own examples.
func TestMixedDirectionsAreOrderedAsUnicodeSays(t *testing.T) {
	f := systemFont(t, "dejavu/DejaVuSans.ttf")
	for typed, seen := range map[string]string{
		"abc DEF 12 GHI": "abc IHG 12 FED",
		"abc DEF 12 ghi": "abc 12 FED ghi",
		"ABC def 12 GHI": "IHG def 12 CBA",
		"12 ABC def":     "def CBA 12",
		"ABC 12!":        "!12 CBA",
	} {
		letters := []rune(strings.Map(func(r rune) rune {
			if r >= 'A' && r <= 'Z' {
				return r - 'A' + 'א'
			}
			return r
		}, typed))
		got := ""
		for _, run := range f.runsFromLeft(letters) {
			part := []byte(typed[run.RunStart:run.RunEnd])
			if run.Direction == di.DirectionRTL {
				slices.Reverse(part)
			}
			got += string(part)
		}
		if got != seen {
			t.Errorf("%q is seen as %q, and not as %q", typed, got, seen)
		}
	}
}

func TestColourEmojiAreNotTakenForOutlines(t *testing.T) {
	f := systemFont(t, "noto/NotoColorEmoji.ttf")
	if CanSet(f, "Cat 🐱") || !f.HasOnlyInColour("Cat 🐱") || f.HasOnlyInColour("Cat 2") {
		t.Error("an emoji would be drawn blank")
	}
}

func TestWOFF2IsRefusedByName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "font")
	if err := os.WriteFile(path, []byte("wOF2\x00\x01\x00\x00"), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadFont(path); err == nil || !strings.Contains(err.Error(), "WOFF2") {
		t.Error(err)
	}
}
