package tomldoc_test

import (
	"testing"

	"github.com/mahsmith/mahsmith/boards/tomldoc"
)

func TestAValueIsSetInEveryFormOfTable(t *testing.T) {
	for before, after := range map[string]string{
		"[a]\nb = { c = 1 } # note\n":           "[a]\nb = { c = 1, k = 2 } # note\n",
		"[a]\nB = { K = 1 }":                    "[a]\nB = { K = 2 }",
		"[a]\nb = {}":                           "[a]\nb = { k = 2 }",
		"[a]\nx = 1 # note\n\n[z]\n":            "[a]\nx = 1 # note\nb = { k = 2 }\n\n[z]\n",
		"[a]\nx = 1\n[a.y]\nz = 1\n":            "[a]\nx = 1\nb = { k = 2 }\n[a.y]\nz = 1\n",
		"[a.b] # note\n[z]\n":                   "[a.b] # note\nk = 2\n[z]\n",
		"[a]\r\n  b.c = 1\r\n":                  "[a]\r\n  b.c = 1\r\n  b.k = 2\r\n",
		"a = { x = [1] }":                       "a = { x = [1], b = { k = 2 } }",
		"[z]\n":                                 "a = { b = { k = 2 } }\n[z]\n",
		"\ufeff[a]\nx = [\n  1,\n] # the end\n": "\ufeff[a]\nx = [\n  1,\n] # the end\nb = { k = 2 }\n",
	} {
		doc, err := tomldoc.Parse([]byte(before)).Set("2", "a", "b", "k")
		if err != nil || string(doc.Bytes()) != after {
			t.Errorf("%q became %v (%v)", before, doc, err)
		}
	}
}

func TestAValueIsDeletedAndItsCommentStays(t *testing.T) {
	for before, after := range map[string]string{
		"a = { k = 1 }":               "a = {}",
		"a = { k = 1, l = 2 }":        "a = { l = 2 }",
		"a = { j = 0, k = 1, l = 2 }": "a = { j = 0, l = 2 }",
		"[a]\nk = 1\nl = 2\n":         "[a]\nl = 2\n",
		"[a]\nk = 1 # why\n":          "[a]\n# why\n",
		"[a]\n":                       "[a]\n",
	} {
		doc, err := tomldoc.Parse([]byte(before)).Delete("a", "k")
		if err != nil || doc.Text != after {
			t.Errorf("%q became %v (%v)", before, doc, err)
		}
	}
}
