package replica

import (
	"slices"

	"github.com/latchkey/latchkey/world"
)

// fineTicks is a span of time in 65,536ths of a tick. Integers keep a replica the same on every CPU.
type fineTicks int64

const oneTick fineTicks = 1 << 16

// fine saturates at a span that no stall reaches, so that no packet can overflow a sum.
func fine[T ~int32 | ~int64](ticks T) fineTicks {
	const longest = 1 << 40
	return fineTicks(max(-longest, min(longest, int64(ticks)))) * oneTick
}

// peak is the greatest of the samples of the last two seconds or so.
type peak struct {
	slots []fineTicks // the greatest of each half second that had a sample, oldest first
	until step        // when the newest slot is full
}

func (p *peak) add(sample fineTicks, now, second step) {
	const kept = 4
	if len(p.slots) == 0 || now >= p.until {
		p.slots = append(slices.Delete(p.slots, 0, len(p.slots)/kept), sample)
		p.until = now + (second+1)/2
	}
	newest := &p.slots[len(p.slots)-1]
	*newest = max(*newest, sample)
}

func (p *peak) value() fineTicks {
	if len(p.slots) == 0 {
		return 0
	}
	return slices.Max(p.slots)
}

// slew is an offset from the count of steps. It follows a target by running
// fast or slow, so the time that it gives neither jumps nor goes back.
type slew struct {
	offset fineTicks
	rate   fineTicks // what the coming step adds
}

// advance takes a step, and chooses the rate of the next.
func (s *slew) advance(target fineTicks, second step) {
	const slowest = -oneTick * 7 / 8
	s.offset += s.rate
	behind, settling := target-s.offset, fineTicks(second/2+1)
	// At double speed, a client that has slept for an hour would need another.
	overslept := max(0, behind-fine(10*second))
	s.rate = max(slowest, min(oneTick, behind/settling)) + overslept/settling
}

// at returns how far the time is past the count of steps, a fraction of the way to the next.
func (s *slew) at(fraction float64) fineTicks {
	return s.offset + fineTicks(float64(oneTick+s.rate)*unit(fraction))
}

// unit keeps a fraction within 0 and 1, and takes NaN as 0.
func unit(fraction float64) float64 {
	if fraction > 0 {
		return min(fraction, 1)
	}
	return 0
}

// clock tracks the server's tick as the quickest packets bring it. Delay only
// ever makes a packet late, so the earliest of the recent ones is the one to believe.
type clock struct {
	origin world.Tick // the server's tick at step 0, by the first packet
	lead   peak       // of packets' ticks over the steps that apply them
	now    slew

	// Other actors are drawn far enough back to have a pose on either side.
	delay peak
	drawn slew
}

// since returns a tick of the server's on the scale of steps.
func (c *clock) since(tick world.Tick) fineTicks { return fine(tick - c.origin) }

// observe notes a packet that the coming step applies.
func (c *clock) observe(tick world.Tick, steps, second step) {
	c.lead.add(c.since(tick)-fine(steps+1), steps, second)
}

// needed notes that a moving actor's next pose has come, and so how long the one of this tick had to last.
func (c *clock) needed(tick world.Tick, steps, second step) {
	c.delay.add(min(fine(steps+1)+c.lead.value()-c.since(tick), fine(second)), steps, second)
}

func (c *clock) advance(second step) {
	c.now.advance(c.lead.value(), second)
	c.drawn.advance(c.lead.value()-max(oneTick, c.delay.value()), second)
}

// tick returns the whole tick nearest to one of the clock's times.
func (c *clock) tick(of slew, steps step) world.Tick {
	return c.origin + world.Tick(steps) + world.Tick((of.offset+oneTick/2)>>16)
}
