package play

import (
	"iter"
	"math/rand/v2"
	"slices"
	"sort"
	"time"

	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

// Link is one direction of a simulated network. Its seeds decide every fault.
type Link struct {
	Network script.Network // for packets sent from now on
	Ordered bool           // no packet overtakes another

	rate   int
	random *rand.PCG
	flying []flight // by arrival, then in the order sent
	sentAt world.Tick
}

type flight struct {
	arrives world.Tick
	packet  []byte
}

// NewLink returns a perfect link, on which a packet arrives in the tick that sent it.
func NewLink(tickRate int, seed, stream uint64) *Link {
	return &Link{rate: tickRate, random: rand.NewPCG(seed, stream)}
}

// Ready reports whether the link's interval has passed since the last packet.
func (l *Link) Ready(now world.Tick) bool {
	return l.sentAt == 0 || now-l.sentAt >= l.ticks(l.Network.Interval)
}

// Send puts a copy of a packet on its way.
func (l *Link) Send(now world.Tick, packet []byte) {
	if l.sentAt = now; l.happens(l.Network.Loss) {
		return
	}
	packet = slices.Clone(packet)
	l.launch(now, packet)
	if l.happens(l.Network.Duplicate) {
		l.launch(now, packet)
	}
}

// Arrivals takes off the link each packet that is due. Duplicates share memory.
func (l *Link) Arrivals(now world.Tick) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for len(l.flying) > 0 && l.flying[0].arrives <= now {
			packet := l.flying[0].packet
			if l.flying = l.flying[1:]; !yield(packet) {
				return
			}
		}
	}
}

func (l *Link) happens(c script.Chance) bool {
	return l.random.Uint64()%uint64(script.Certain) < uint64(c)
}

func (l *Link) launch(now world.Tick, packet []byte) {
	arrives := now + l.ticks(l.Network.Latency) + world.Tick(l.random.Uint64()%uint64(l.ticks(l.Network.Jitter)+1))
	if l.Ordered && len(l.flying) > 0 {
		arrives = max(arrives, l.flying[len(l.flying)-1].arrives)
	}
	behind := sort.Search(len(l.flying), func(i int) bool { return l.flying[i].arrives > arrives })
	l.flying = slices.Insert(l.flying, behind, flight{arrives, packet})
}

func (l *Link) ticks(d time.Duration) world.Tick {
	return world.Tick(store.TicksFor(d, l.rate))
}
