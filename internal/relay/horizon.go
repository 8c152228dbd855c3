package relay

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/store"
)

// horizon is the directions from which the walls and closed doors around a secret
// surely hide it. Most secrets are shut in a room, so for most viewers it spares
// the lines of sight and every read of the store. Where it says nothing, they are
// cast, so its floats decide no result.
type horizon struct {
	hidden      uint64            // a bit for each sector
	bottom, top components.Length // between which an eye must be
	radius      float32           // of the secret on the ground; zero until the horizon is worked out
	axis        [2]float32        // of the secret
}

const (
	sectors = 64
	// horizonRange is how far along its own axes a solid counts, and horizonClear how far from a secret that can be.
	horizonRange = 5 * components.Meter
	horizonClear = horizonRange * 3 / 2
	// Solids lower than this would keep a standing player's eye out of the horizon's heights.
	horizonHeight = 2 * components.Meter
	// sightInset is how far inside a box the rule of sight takes its points.
	sightInset = 10 * components.Millimeter
)

// bearing is a cheap stand-in for an angle, in sectors. It grows by at most sectors/4 for each radian.
func bearing(x, z float64) float64 {
	quarter := z / (math.Abs(x) + math.Abs(z))
	if x < 0 {
		quarter = 2 - quarter
	} else if z < 0 {
		quarter += 4
	}
	return quarter * sectors / 4
}

// sectorsFrom returns the bits of so many sectors from one on, round the circle.
func sectorsFrom(first, count float64) uint64 {
	return bits.RotateLeft64(1<<uint(min(sectors, max(0, count)))-1, int(first))
}

// behindHorizon reports whether a secret that never moves is surely hidden from an eye.
func (r *Relay) behindHorizon(s *listedSecret, eye components.Vec) bool {
	x, z := float64(eye.X-s.x), float64(eye.Z-s.z)
	h, distance := &s.horizon, math.Sqrt(x*x+z*z)
	if distance <= float64(horizonClear) {
		return false
	}
	if h.radius == 0 {
		o, _ := r.store.Object(s.id)
		*h = r.horizonOf(o)
	}
	// Square on to the secret its nearest point is no corner, and the horizon knows only those and the centre.
	radius, cos, sin := float64(h.radius), float64(h.axis[0]), float64(h.axis[1])
	if eye.Y <= h.bottom || eye.Y >= h.top || distance <= float64(horizonClear)+radius || min(math.Abs(x*cos+z*sin), math.Abs(z*cos-x*sin)) <= radius {
		return false
	}
	middle, spread := bearing(x, z), sectors/4*radius/(distance-radius)
	first := math.Floor(middle - spread)
	return sectorsFrom(first, math.Ceil(middle+spread)-first)&^h.hidden == 0
}

// screen is the ground of a solid or of a secret.
type screen struct{ x, z, cos, sin, halfX, halfZ float64 }

func screenOf(at, size components.Vec, yaw components.Angle) screen {
	const unit = 1 << 20
	axis := geom.Rotate(components.Vec{X: unit}, yaw)
	return screen{float64(at.X), float64(at.Z), float64(axis.X) / unit, float64(axis.Z) / unit, float64(size.X) / 2, float64(size.Z) / 2}
}

// offset turns one along the screen's axes into one along the world's.
func (s *screen) offset(x, z float64) (float64, float64) { return x*s.cos - z*s.sin, x*s.sin + z*s.cos }

func (r *Relay) horizonOf(o store.Object) horizon {
	place := o.Placement()
	own := screenOf(place.At, place.Size, place.Yaw)
	h := horizon{
		hidden: math.MaxUint64, bottom: math.MinInt32, top: math.MaxInt32,
		radius: float32(math.Sqrt(own.halfX*own.halfX+own.halfZ*own.halfZ)) + 1, axis: [2]float32{float32(own.cos), float32(own.sin)},
	}
	around := geom.Cube(place.At, horizonRange)
	around.Min.Y, around.Max.Y = place.At.Y, place.At.Y+1
	r.objects, r.screens = r.store.AppendObjectsAlong(r.objects[:0], around, components.Vec{}), r.screens[:0]
	for _, other := range store.Prefetching(r.objects) {
		if other == o || other.Mount() != nil {
			continue
		}
		r.solids = other.AppendSolids(r.solids[:0])
		for i := range r.solids { // leaves come and go unobserved
			at, size := r.solids[i].Pose()
			if r.solids[i].Part != components.PartLeaf && at.Y <= place.At.Y && at.Y+size.Y > place.At.Y+max(place.Size.Y, horizonHeight) {
				h.bottom, h.top = max(h.bottom, at.Y+1), min(h.top, at.Y+size.Y-1)
				r.screens = append(r.screens, screenOf(at, size, r.solids[i].Yaw))
			}
		}
	}
	if min(place.Size.X, place.Size.Y, place.Size.Z) < 2*sightInset {
		h.hidden = 0 // its points may lie on a solid's face
	}
	x, z := own.halfX-float64(sightInset), own.halfZ-float64(sightInset)
	for _, corner := range [...][2]float64{{0, 0}, {-x, -z}, {x, -z}, {-x, z}, {x, z}} {
		if dx, dz := own.offset(corner[0], corner[1]); h.hidden != 0 {
			h.hidden &= r.screened(own.x+dx, own.z+dz)
		}
	}
	return h
}

// arc is a span of bearings. It may go past a whole turn.
type arc struct{ from, to float64 }

// screened returns the sectors that r.screens wholly cover, seen from a point.
func (r *Relay) screened(x, z float64) (covered uint64) {
	const reach, doubt, joint = float64(horizonRange), 3, 0.5 // millimetres; sight passes no joint that narrow
	r.arcs = r.arcs[:0]
	for i := range r.screens {
		s := &r.screens[i]
		u, v := (s.x-x)*s.cos+(s.z-z)*s.sin, (s.z-z)*s.cos-(s.x-x)*s.sin
		outside := max(math.Abs(u)-s.halfX, math.Abs(v)-s.halfZ)
		if outside < -doubt {
			return math.MaxUint64
		}
		if outside <= doubt || outside >= reach {
			continue
		}
		u0, u1, v0, v1 := max(-reach, u-s.halfX-joint), min(reach, u+s.halfX+joint), max(-reach, v-s.halfZ-joint), min(reach, v+s.halfZ+joint)
		// Its outline is less than half a turn, so bearings are taken from that of one corner.
		base, a := bearing(s.offset(u0, v0)), arc{}
		for _, corner := range [...][2]float64{{u1, v0}, {u0, v1}, {u1, v1}} {
			turn := bearing(s.offset(corner[0], corner[1])) - base
			turn -= sectors * math.Round(turn/sectors)
			a = arc{min(a.from, turn), max(a.to, turn)}
		}
		base -= sectors * math.Floor((base+a.from)/sectors)
		if r.arcs = append(r.arcs, arc{base + a.from, base + a.to}); base+a.to > sectors {
			r.arcs = append(r.arcs, arc{base + a.from - sectors, base + a.to - sectors})
		}
	}
	slices.SortFunc(r.arcs, func(a, b arc) int { return cmp.Compare(a.from, b.from) })
	var run arc
	for i, a := range r.arcs {
		if i == 0 || a.from > run.to {
			run = a
		}
		run.to = max(run.to, a.to)
		first := math.Floor(run.from) + 1
		covered |= sectorsFrom(first, math.Ceil(run.to)-1-first)
	}
	return covered
}

// forgetHorizons comes with a change to an object, and forgets those that it may be part of.
func (r *Relay) forgetHorizons(o store.Object) {
	if kind := o.Kind(); r.settings.secretRange == 0 || !kind.IsDoor() && kind != components.KindWall || o.Mount() != nil {
		return
	}
	near := o.Shape().Box().Bounds().Grown(2*horizonRange + r.store.Rules.Barrier.Margin + r.store.Rules.Barrier.Thickness)
	for _, g := range r.watched(r.areaOf(near)) {
		for i := range g.secrets {
			if s := &g.secrets[i]; near.Contains(geom.Around(components.Vec{X: s.x, Z: s.z}, 0)) {
				s.horizon = horizon{}
			}
		}
	}
}
