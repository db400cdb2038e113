package boardfile

import (
	"slices"
	"strings"
)

// MayBeCutOff reports whether the file could be the beginning of a board, which ends before its first layer.
func (f *File) MayBeCutOff() bool {
	for _, entry := range f.doc.Root.Children {
		isBegun := func(key string) bool { return strings.HasPrefix(key, strings.ToLower(entry.Key)) }
		if !slices.ContainsFunc(boardKeys, isBegun) && !isBegun("rules") && !isBegun("marks") {
			return false
		}
	}
	return true
}
