package names_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mahsmith/mahsmith/gen/names"
)

func TestAFileThatIsNotUnicodeIsReadOnlyInWesternLanguages(t *testing.T) {
	table, err := names.Parse([]byte("id;de;ru\r\nkey;Schl\xfcssel;\r\n"))
	if err != nil || table.Of("key")["de"] != "Schlüssel" {
		t.Errorf("German in Windows-1252 gives %v", err)
	}
	_, err = names.Parse([]byte("id;de;ru\r\nlighthouse;Leuchtturm;\xcc\xe0\xff\xea\r\n"))
	if !strings.Contains(fmt.Sprint(err), "not Unicode, so the names under ru") {
		t.Errorf("Russian in Windows-1251 gives %v", err)
	}
}
