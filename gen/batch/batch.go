// Package batch spreads work over cores without changing its order or its result.
//
// This is plumbing. It is public because several of the top folders share it, and is not meant for other programs.
package batch

import (
	"iter"
	"runtime"
)

// Map yields work's result for each item, in order. Only a few items per job are in memory at a time, so a stream of
// any length takes constant memory. Jobs below 1 means one for each core.
func Map[In, Out any](jobs int, items iter.Seq[In], work func(In) Out) iter.Seq[Out] {
	if cores := runtime.GOMAXPROCS(0); jobs < 1 || jobs > cores {
		jobs = cores
	}
	return func(yield func(Out) bool) {
		if jobs == 1 {
			for item := range items {
				if !yield(work(item)) {
					return
				}
			}
			return
		}
		const inHandPerJob = 8 // lets the others go on while one item is slow
		var pending []chan Out
		running := make(chan struct{}, jobs)
		defer func() {
			for _, result := range pending {
				<-result
			}
		}()
		deliver := func() bool {
			first := pending[0]
			pending = pending[1:]
			return yield(<-first)
		}
		for item := range items {
			running <- struct{}{}
			result := make(chan Out, 1)
			pending = append(pending, result)
			go func() {
				result <- work(item)
				<-running
			}()
			for len(pending) >= inHandPerJob*jobs || len(pending) > 0 && len(pending[0]) > 0 {
				if !deliver() {
					return
				}
			}
		}
		for len(pending) > 0 && deliver() {
		}
	}
}

// Count yields 0 to n-1.
func Count(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i < n && yield(i); i++ {
		}
	}
}

// Spans cuts 0 to n-1 into runs of at most size, each as its first number and its length.
func Spans(n, size int) iter.Seq[[2]int] {
	return func(yield func([2]int) bool) {
		for first := 0; first < n && yield([2]int{first, min(size, n-first)}); first += min(size, n-first) {
		}
	}
}
