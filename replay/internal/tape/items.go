package tape

import (
	"fmt"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/replay/internal/blocks"
)

// listWriter says which blocks a long list spills into.
type listWriter struct {
	*blocks.Writer
	kind blocks.Kind
	tick components.Tick
}

// writeList writes a count and then each element. A block may end before any of them.
func writeList[T any](w listWriter, list []T, visit func(*codec.Coder, *T)) {
	count := uint64(len(list))
	codec.Uint(&w.Body, "count", &count)
	for i := 0; i < len(list) && w.Err() == nil; i++ {
		w.Break(w.kind, w.tick)
		visit(&w.Body, &list[i])
	}
}

// items reads values that run on from block to block, none of them split. After
// the first error it reads nothing, so callers may check once, at the end.
type items struct {
	blocks *blocks.Reader
	body   *codec.Coder // what is left of the block; nil before the first
	next   func() error // reads the next block that holds items
	err    error
}

func (in *items) drained() bool { return in.body == nil || len(in.body.Buf) == 0 }

// read visits the next item, and reports whether all is well.
func (in *items) read(visit func(*codec.Coder)) bool {
	for in.err == nil && in.drained() {
		if in.err = in.next(); in.err == nil {
			var body []byte
			body, in.err = in.blocks.Body()
			in.body = codec.Reader(body)
		}
	}
	if in.err == nil {
		body := in.body // visit may read a list, and so go on to other blocks
		visit(body)
		in.check(body.Err())
	}
	return in.err == nil
}

// check blames the block at hand for an error, unless it is nil.
func (in *items) check(err error) {
	if in.err == nil && err != nil {
		in.err = in.blocks.Damaged(err)
	}
}

// readList hands each element of a list to take. It sets nothing aside on the count's word.
func readList[T any](in *items, what string, visit func(*codec.Coder, *T), take func(*T) error) {
	var count uint64
	var element, blank T
	in.read(func(c *codec.Coder) { codec.Uint(c, "count", &count) })
	for i := uint64(0); i < count && in.read(func(c *codec.Coder) { visit(c, &element) }); i++ {
		if err := take(&element); err != nil {
			in.check(fmt.Errorf("%s %d of %d: %w", what, i+1, count, err))
		}
		element = blank
	}
}

// appendTo returns a take for [readList] that keeps up to so many elements.
func appendTo[T any](list *[]T, most int) func(*T) error {
	return func(element *T) error {
		if len(*list) >= most {
			return fmt.Errorf("the limit is %d", most)
		}
		*list = append(*list, *element)
		return nil
	}
}
