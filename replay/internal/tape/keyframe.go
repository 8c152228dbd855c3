package tape

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay/internal/blocks"
)

const (
	// leastSlice is the fewest objects that a tick adds to a keyframe, so a small world is saved at once.
	leastSlice = 256
	// sliceBody is the length of a block, in bytes, that a tick compresses without a hitch.
	sliceBody = 8 << 10
)

// KeyframeWriter saves the state of one tick over the ticks that follow. It
// walks the objects a slice at a time and, as the store's [store.Watcher], saves
// one out of turn when it is about to change.
type KeyframeWriter struct {
	stateWriter

	// ids has every object, and those deleted since the walk last passed. The
	// store's own list would have to be copied, which is a hitch in itself.
	ids        []components.ID
	next, stop int // what is left of the walk
	kept       int // how many of ids[:next] still exist; they have been moved to the front
	slice      int

	underWay bool
	settled  []uint64 // a bit for each slot whose object has been saved, or is newer than the keyframe
}

// NewKeyframeWriter returns a writer for keyframes of s. It must be the store's watcher from now on.
func NewKeyframeWriter(out *blocks.Writer, s *server.State) *KeyframeWriter {
	return &KeyframeWriter{stateWriter: stateWriter{sectionWriter: sectionWriter{out: out}, s: s}, ids: s.AppendObjectIDs(nil)}
}

// Start begins a keyframe of the state as it is, which at most so many calls of Advance will end.
func (w *KeyframeWriter) Start(within int) {
	clear(w.settled)
	w.underWay, w.next, w.kept, w.stop = true, 0, 0, len(w.ids)
	w.slice = max(leastSlice, w.stop/within+1)
	w.out.Hurried = w.slice < w.stop // the first part cannot be spread, and compressing it would double its cost
	w.begin()
	w.out.Hurried = false
}

// Advance writes the next slice of the keyframe under way, and reports whether that ended one.
func (w *KeyframeWriter) Advance() (ended bool) {
	if !w.underWay {
		return false
	}
	for until := min(w.stop, w.next+w.slice); w.next < until; w.next++ {
		if o, ok := w.s.Object(w.ids[w.next]); ok {
			w.Changing(o)
			w.ids[w.kept] = w.ids[w.next]
			w.kept++
		}
	}
	if w.next < w.stop {
		if len(w.body.Buf) >= sliceBody {
			w.seal()
		}
		return false
	}
	w.end()
	w.underWay, w.ids = false, append(w.ids[:w.kept], w.ids[w.stop:]...)
	return true
}

// Finish writes all that is left of the keyframe under way.
func (w *KeyframeWriter) Finish() {
	w.slice = w.stop
	w.Advance()
}

// Replace puts an equal state in the place of another, whose recorder, if it has one, goes on.
func Replace(old, equal *server.State) {
	if w, ok := old.Watcher.(*KeyframeWriter); ok {
		w.Finish() // the other store has other slots
	}
	equal.Journal, equal.Watcher = old.Journal, old.Watcher
	*old = *equal
}

// Inserted keeps a new object out of the keyframe under way, and lists it for the next.
func (w *KeyframeWriter) Inserted(o store.Object, id components.ID) {
	if w.ids = append(w.ids, id); w.underWay {
		w.settle(o)
	}
}

// Changing saves an object while it is still as it was when the keyframe began.
func (w *KeyframeWriter) Changing(o store.Object) {
	if w.underWay && w.settle(o) {
		w.object(o)
	}
}

// settle sets an object's bit, and reports whether it was clear.
func (w *KeyframeWriter) settle(o store.Object) bool {
	word, bit := int(o.Slot()/64), uint64(1)<<(o.Slot()%64)
	if word >= len(w.settled) {
		w.settled = append(w.settled, make([]uint64, word+1-len(w.settled))...)
	}
	wasClear := w.settled[word]&bit == 0
	w.settled[word] |= bit
	return wasClear
}
