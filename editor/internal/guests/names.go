package guests

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/norm"
)

const longestName = 24

var errName = fmt.Errorf("a name is 1 to %d characters that can be seen", longestName)

// isUnseen reports whether a character is invisible. Persian, emoji and flags need some of these, and the profile for
// nicknames would refuse them, so they stay in a name but don't count.
func isUnseen(r rune) bool {
	const blankBraille = '\u2800'
	return r == blankBraille ||
		unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// turnsText reports whether r is a bidirectional control that also changes the direction of the text after it.
func turnsText(r rune) bool { return '\u202a' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069' }

// keyOf is equal for names that look the same. The tags that make one flag differ from another are part of it.
func keyOf(name string) (string, error) {
	const blackFlag, firstTag, lastTag = '\U0001f3f4', '\U000e0020', '\U000e007e'
	var seen, tags strings.Builder
	last := rune(0)
	for _, r := range name {
		if !isUnseen(r) {
			seen.WriteRune(r)
			last = r
		} else if last == blackFlag && firstTag <= r && r <= lastTag {
			tags.WriteRune(r)
		}
	}
	isSign := func(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.S, unicode.P) }
	key, err := precis.Nickname.CompareKey(seen.String())
	if err != nil || len([]rune(seen.String())) > longestName || !strings.ContainsFunc(key, isSign) {
		return "", errName
	}
	return key + tags.String(), nil
}

// parseName returns a name as it is shown, and its key.
func parseName(typed string) (name, key string, err error) {
	const mostBytes = 32 * longestName
	name = strings.Join(strings.Fields(norm.NFC.String(typed)), " ")
	if len(name) > mostBytes || strings.ContainsFunc(name, turnsText) {
		return "", "", errName
	}
	key, err = keyOf(name)
	return name, key, err
}
