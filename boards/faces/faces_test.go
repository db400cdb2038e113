package faces_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mahsmith/mahsmith/boards/faces"
)

func TestFlowersMatchFlowersAndNotSeasons(t *testing.T) {
	matcher, _ := faces.NewMatcher(faces.Standard().Match)
	got := matcher.Groups([]string{"1f", "4f", "5f", "8f", "1m", "1p", "1m", faces.Gone})
	if !slices.Equal(got, []int{0, 0, 1, 1, 2, 3, 2, faces.NoGroup}) {
		t.Errorf("got %v", got)
	}
}

func TestDeckFiles(t *testing.T) {
	for text, want := range map[string]string{
		"faces = ['a', 'b']\nmatch = [['x', 'y']]":                  "[[a] [b] [x y]] 4",
		"\ufeffFaces = ['a', 'x', 'y']\r\nMATCH = [['x', 'y']]\r\n": "[[a] [x y]] 4",
		"faces = ['a']\ncopies = 6":                                 "[[a]] 6",
		"faces = ['a']\ncopies = 3":                                 "copies must be an even number",
		"faces = ['a', 'a']":                                        `face "a" is listed twice`,
		"match = [['x', 'y'], ['y', 'z']]":                          `face "y" is listed twice`,
		"":                                                          "has no faces",
		"face = ['a']":                                              "line 1, column 1",
	} {
		deck, err := faces.Parse("own.toml", []byte(text))
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(deck.Groups(), deck.Copies)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestCheckDealtRefusesWhatTheDeckWouldNotGive(t *testing.T) {
	for dealt, want := range map[string]string{
		"1m 1m 2p 2p 2p 2p":       "<nil>",
		"1f 2f 3f 4f 5f 6f 7f 8f": "<nil>",
		"1m 1m 1m 1m 1m 1m":       `6 tiles match "1m"`,
		"1f 2f 3f 4f":             "all its bonus tiles or none",
		"1f 1f 1f 1f 5f 6f 7f 8f": "not used evenly",
		"cat cat":                 `face "cat" is not in the standard deck`,
	} {
		if got := fmt.Sprint(faces.Standard().CheckDealt(strings.Fields(dealt))); !strings.Contains(got, want) {
			t.Errorf("%s: got %s", dealt, got)
		}
	}
}

func TestAFaceInTwoListsIsRefused(t *testing.T) {
	if _, err := faces.NewMatcher([][]string{{"a", "b"}, {"a", "c"}}); err == nil {
		t.Error("b would match c")
	}
}

func TestGroupsCountInOrderOfAppearanceHoweverFacesAreSpelt(t *testing.T) {
	want := []int{0, 1, 2, 1, 0, 3, 1}
	for _, c := range []struct{ match, dealt string }{
		{"1f 2f", "9s 2f 1m 1f 9s 5f 2f"},
		{"1f 2f", "9s 2f 1m 1f 9s moon 2f"},
		{"rose 2f", "9s 2f 1m rose 9s 5f 2f"},
		{"rose 1f 2f", "9s 2f 1m 1f 9s 5f 2f"},
	} {
		matcher, _ := faces.NewMatcher([][]string{strings.Fields(c.match)})
		if got := matcher.Groups(strings.Fields(c.dealt)); !slices.Equal(got, want) {
			t.Errorf("%v: got %v", c, got)
		}
	}
}
