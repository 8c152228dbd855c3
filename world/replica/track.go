package replica

import (
	"math"
	"slices"

	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/world"
)

// teleportSpeed, in metres a second, is where an actor is no longer drawn passing through the places between.
const teleportSpeed = 200

type sample struct {
	time fineTicks
	pose
}

// track is an actor's poses from the time being drawn on. It never guesses past the newest.
type track struct {
	samples []sample
}

// add takes the newest pose, given the latest time that has been drawn.
func (t *track) add(s sample, drawn fineTicks, second step) {
	spent := 0
	for spent+1 < len(t.samples) && t.samples[spent+1].time <= max(drawn-oneTick, s.time-fine(2*second)) {
		spent++
	}
	if t.samples = slices.Delete(t.samples, 0, spent); len(t.samples) > 0 {
		// An actor that has been drawn standing at its last pose sets off from there, and not from part of the way.
		last := t.samples[len(t.samples)-1]
		leaves := min(max(last.time, drawn), s.time)
		reach := world.Length(min(teleportSpeed*fineTicks(world.Meter)*min(s.time-leaves+oneTick, fine(second))/fine(second), math.MaxInt32))
		if geom.CompareDistance(last.at, s.at, reach) > 0 {
			leaves = s.time
		}
		if leaves > last.time {
			t.samples = append(t.samples, sample{leaves, last.pose})
		}
		if s.time <= last.time { // a second packet of one tick
			t.samples[len(t.samples)-1].pose = s.pose
			return
		}
	}
	t.samples = append(t.samples, s)
}

func (t *track) at(time fineTicks) pose {
	next := slices.IndexFunc(t.samples, func(s sample) bool { return s.time > time })
	switch next {
	case -1:
		return t.samples[len(t.samples)-1].pose
	case 0:
		return t.samples[0].pose
	}
	from, to := t.samples[next-1], t.samples[next]
	return from.toward(to.pose, float64(time-from.time)/float64(to.time-from.time))
}

// toward returns the pose a part of the way to another, turning the shorter way.
func (p pose) toward(to pose, part float64) pose {
	along := func(from, to world.Length) world.Length {
		return from + world.Length(math.Round(float64(to-from)*part))
	}
	turn := world.Angle(math.Round(float64(int16(to.yaw-p.yaw)) * part))
	return pose{world.Vec{X: along(p.at.X, to.at.X), Y: along(p.at.Y, to.at.Y), Z: along(p.at.Z, to.at.Z)}, (p.yaw + turn).Normalized()}
}
