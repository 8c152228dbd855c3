package replay

import (
	"cmp"
	"fmt"
	"io"

	"github.com/latchkey/latchkey/world"
)

// Export writes a stretch of what the player has as a complete recording of its
// own, in the latest version: the state at the end of one tick, and the ticks
// up to another. It plays and checks them, and leaves the player at the last.
func (p *Player) Export(dst io.Writer, first, last world.Tick) error {
	if first > last {
		return fmt.Errorf("the first tick, %d, is after the last, %d", first, last)
	}
	if err := cmp.Or(p.checkTick(first), p.checkTick(last)); err != nil {
		return err
	}
	if err := p.Seek(first); err != nil {
		return err
	}
	recorder, err := Record(dst, p.world, Options{Title: p.info.Title, Names: p.info.Names, FlushTicks: -1})
	if err != nil {
		return err
	}
	for err == nil && p.state.Tick < last {
		err = cmp.Or(p.Step(), recorder.Err())
	}
	if err != nil {
		recorder.stop(err) // with no end block, so that the file does not pass for complete
		return err
	}
	return recorder.Close()
}
