// Package prefetch asks the processor for memory ahead of its use. In a large world
// most reads miss the cache, and misses asked for together overlap. It is only a
// hint, so no result depends on it, and on other processors it does nothing.
package prefetch

import "unsafe"

// Line asks for the cache line that a pointer leads into. The pointer may be nil.
func Line[T any](p *T) {
	if p != nil {
		line(unsafe.Pointer(p))
	}
}

// All asks for the whole of a value.
func All[T any](p *T) { Each(unsafe.Slice(p, 1)) }

// Each asks for every element of a slice.
func Each[T any](s []T) {
	const lineBytes = 64
	start := unsafe.Pointer(unsafe.SliceData(s))
	for offset := uintptr(0); offset < uintptr(len(s))*unsafe.Sizeof(s[0]); offset += lineBytes {
		line(unsafe.Add(start, offset))
	}
}
