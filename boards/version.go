package boards

import "strings"

// CheckVersion refuses what a newer release has stored. Every stored format is held to it. What names the number,
// as in "pack version", and the error is a Diagnostic.
func CheckVersion(what string, found, newest int) error {
	if found <= newest {
		return nil
	}
	lastWord := what[strings.LastIndex(what, " ")+1:]
	return Errorf(CodeNewerFormat, Place{}, "%s %d needs a newer mahsmith; this one reads %s %d",
		what, found, lastWord, newest)
}
