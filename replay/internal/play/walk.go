package play

import (
	"cmp"
	"math/bits"

	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

// walk is a walk step that has not ended.
type walk struct {
	*script.Step
	remainder int64 // distance not yet walked, in millimetres times the tick rate
	carry     carry
}

// carry is what rounding to millimetres has left over on each axis. Without it
// every stride would err the same way, and a diagonal walk would miss its speed.
type carry struct{ x, y, z int64 }

// carryBits is how many binary places of a millimetre a carry holds.
const carryBits = 24

// stride moves each walker. It follows the tick's steps, which may have ended a walk.
func (r *Runner) stride(steps []script.Step) error {
	if len(r.walks) == 0 {
		return nil
	}
	// The world applies this tick's places and moves later, so it cannot say where they end.
	steered := map[world.ID]*script.Step{}
	for i := range steps {
		if s := &steps[i]; s.Do == script.Place || s.Do == script.Move {
			steered[s.Actor] = s
		}
	}
	going := r.walks[:0]
	for _, w := range r.walks {
		from, pace := r.footing(w.Step, steered[w.Actor])
		if pace == ends || pace == goes && from.At == w.To {
			continue
		}
		if pace == goes {
			rate := int64(r.world.TickRate())
			w.remainder += int64(cmp.Or(w.Speed, script.DefaultSpeed))
			if err := r.move(w.Step, from, w.carry.toward(from.At, w.To, world.Length(w.remainder/rate))); err != nil {
				return located(r.scenario, w.Line, err)
			}
			w.remainder %= rate
		}
		going = append(going, w)
	}
	r.walks = going
	return nil
}

// pace is what a walk does in one tick.
type pace uint8

const (
	goes pace = iota
	waits
	ends
)

// footing returns the walker as it is before this tick's stride, given any place or move earlier in the tick.
func (r *Runner) footing(s, earlier *script.Step) (world.ActorState, pace) {
	a, exists := r.world.Actor(s.Actor)
	switch c := r.clientOf[s.Actor]; {
	case !exists || r.walking[s.Actor] != s || s.Remote && c == nil:
		return a, ends
	case s.Remote:
		if a, exists = c.Replica.Actor(s.Actor); !exists {
			return a, waits // for the client to hear where it is
		}
	case earlier == nil:
	case earlier.Do == script.Move:
		return a, waits // it sets off next tick, from wherever the move stops
	default:
		a.At = earlier.To
	}
	return a, goes
}

func (r *Runner) move(s *script.Step, from world.ActorState, to world.Vec) error {
	if s.Remote {
		return r.clientOf[s.Actor].Replica.Move(to.Sub(from.At), from.Yaw)
	}
	return r.world.Move(s.Actor, to)
}

// Toward returns the point a distance along the way from one point of the world
// to another, and no further than that one. It uses only integers.
func Toward(from, to world.Vec, distance world.Length) world.Vec {
	return new(carry).toward(from, to, distance)
}

func (c *carry) toward(from, to world.Vec, distance world.Length) world.Vec {
	d := to.Sub(from)
	whole := int64(root(geom.DistanceSquared(from, to)))
	if whole <= int64(distance) {
		return to
	}
	part := func(l world.Length, left *int64) world.Length {
		scaled := int64(l) * int64(distance)
		*left += (scaled % whole << carryBits) / whole
		rounded := (*left + 1<<(carryBits-1)) >> carryBits
		*left -= rounded << carryBits
		return world.Length(scaled/whole + rounded)
	}
	return from.Add(world.Vec{X: part(d.X, &c.x), Y: part(d.Y, &c.y), Z: part(d.Z, &c.z)})
}

// root is the square root, rounded down.
func root(n uint64) uint64 {
	if n == 0 {
		return 0
	}
	x := uint64(1) << ((bits.Len64(n) + 1) / 2)
	for next := (x + n/x) / 2; next < x; next = (x + n/x) / 2 {
		x = next
	}
	return x
}
