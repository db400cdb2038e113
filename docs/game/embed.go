// Package game holds the files that `mahsmith game` writes. They lie among the docs, so that they can be read
// there too.
package game

import "embed"

// Files are the sources of the module and of the C# file, the module's types, and the example game.
//
//go:embed *.js *.d.ts *.css index.html module csharp
var Files embed.FS
