package systems

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

func carryRiders(s *server.State, vehicle *components.Body) {
	s.Carry(vehicle.ID, vehicle.At, vehicle.Yaw)
	for _, o := range s.Riders(vehicle.ID) {
		review(s, o, components.ReviewCount)
		if storage := o.Storage(); storage != nil && storage.Holder != 0 {
			s.Stretched = append(s.Stretched, storage.Holder)
		}
	}
}

// stopForPlayers cuts a vehicle's slide short where a solid mounted on it would enter a player.
func stopForPlayers(s *server.State, vehicle store.Actor, end components.Vec) components.Vec {
	// A shorter move may slide another way, so it is tested in its turn.
	const tries = 4
	for range tries {
		stop := beforePlayers(s, vehicle, end)
		if stop == end {
			return end
		}
		end = s.Query.Slide(vehicle, stop)
	}
	return vehicle.Body().At
}

// beforePlayers returns how far toward a point a vehicle gets in a straight line. It
// sweeps each player the other way, against the mounted solids as they stand.
func beforePlayers(s *server.State, vehicle store.Actor, to components.Vec) components.Vec {
	body := vehicle.Body()
	hull := geom.Upright(body.At, body.Yaw, body.Size)
	s.Solids = s.Solids[:0]
	for _, o := range s.Riders(body.ID) {
		s.Solids = o.AppendSolids(s.Solids)
	}
	if len(s.Solids) == 0 {
		return to
	}
	area, by := s.Solids[0].AABB(), to.Sub(body.At)
	for i := range s.Solids {
		box := s.Solids[i].AABB()
		area = geom.AABB{
			Min: components.Vec{X: min(area.Min.X, box.Min.X), Y: min(area.Min.Y, box.Min.Y), Z: min(area.Min.Z, box.Min.Z)},
			Max: components.Vec{X: max(area.Max.X, box.Max.X), Y: max(area.Max.Y, box.Max.Y), Z: max(area.Max.Z, box.Max.Z)},
		}
	}
	way, first := by, components.ID(0)
	for _, a := range s.Query.LivingIn(area.Swept(by)) {
		player := a.Shape()
		axis := geom.Body{At: player.At, Size: player.Size, Radius: 1}
		if a.Body().Class != components.ClassPlayer || axis.Overlaps(hull) {
			continue
		}
		_, stop, hit := geom.FirstHit(player, player.At.Sub(by), s.Solids)
		gone, least := geom.DistanceSquared(stop, player.At), geom.DistanceSquared(way, components.Vec{})
		if hit && (gone < least || gone == least && a.ID() < first) {
			way, first = player.At.Sub(stop), a.ID()
		}
	}
	return body.At.Add(way)
}
