package main

import (
	"bufio"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func runQuietly(b *testing.B, line string) {
	status := run(&console{out: bufio.NewWriter(io.Discard), err: io.Discard}, strings.Fields(line))
	if status != exitFine {
		b.Fatalf("%s: status %d", line, status)
	}
}

// These run whole commands, JSON included. One op is one deal or wall.

func BenchmarkDealCommand(b *testing.B) {
	runQuietly(b, "deal turtle --format jsonl --jobs 1 --count "+strconv.Itoa(b.N))
}

func BenchmarkWallCommand(b *testing.B) { runQuietly(b, "wall --jobs 1 --count "+strconv.Itoa(b.N)) }

func BenchmarkVerifyCommand(b *testing.B) {
	path := filepath.Join(b.TempDir(), "pack.jsonl")
	runQuietly(b, "deal turtle --out "+path+" --count "+strconv.Itoa(b.N))
	b.ResetTimer()
	runQuietly(b, "verify --jobs 1 "+path)
}

func BenchmarkHardDealCommand(b *testing.B) {
	runQuietly(b, "deal turtle --difficulty hard --jobs 1 --count "+strconv.Itoa(b.N))
}
