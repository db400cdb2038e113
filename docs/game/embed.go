// Package game holds the files that `mahsmith game` writes. They lie among the docs, so that they can be read and
// copied from there too.
package game

import "embed"

// Files are the module with its types, the C# file, and the example game.
//
//go:embed *.js *.d.ts *.cs index.html
var Files embed.FS
