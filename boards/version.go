package boards

import "strings"

// CheckVersion refuses a stored format's version that is newer than this release reads. The argument what names the
// version in the message, as in "pack version". The error is a Diagnostic.
func CheckVersion(what string, found, newest int) error {
	if found <= newest {
		return nil
	}
	lastWord := what[strings.LastIndex(what, " ")+1:]
	return Errorf(CodeNewerFormat, Place{}, "%s %d needs a newer mahsmith; this one reads %s %d",
		what, found, lastWord, newest)
}
