package replica

import (
	"cmp"
	"errors"

	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/world"
)

type pose struct {
	at  world.Vec
	yaw world.Angle
}

// PlaceVehicle tells the replica where a vehicle is, which the host replicates
// itself, and carries along whatever is mounted on it now or later.
//
// Until its vehicle is placed, a mounted object has its state but no place: its
// At and Yaw are zero, and it is in nothing's way and out of everyone's reach.
func (r *Replica) PlaceVehicle(vehicle world.ID, at world.Vec, yaw world.Angle) error {
	yaw = store.NormalizedYaw(yaw)
	if vehicle == 0 {
		return errors.New("no vehicle has id 0")
	}
	if err := cmp.Or(store.CheckPoint("position", at), store.CheckYaw(yaw)); err != nil {
		return err
	}
	r.vehicles[vehicle] = pose{at, yaw}
	r.store.Carry(vehicle, at, yaw)
	return nil
}

// ForgetVehicle undoes [Replica.PlaceVehicle], for one that is removed or out of sight.
func (r *Replica) ForgetVehicle(vehicle world.ID) {
	delete(r.vehicles, vehicle)
	parked := r.poseOf(vehicle)
	r.store.Carry(vehicle, parked.at, parked.yaw)
}

// poseOf parks a vehicle that has not been placed below the world, where no query reaches.
func (r *Replica) poseOf(vehicle world.ID) pose {
	if placed, ok := r.vehicles[vehicle]; ok {
		return placed
	}
	return pose{at: world.Vec{Y: -world.MaxCoordinate - 4*world.MaxSize}}
}
