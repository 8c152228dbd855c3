package replica

import (
	"cmp"
	"errors"

	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/world"
)

// PlaceVehicle tells the replica where a vehicle is, for a host that replicates
// actors itself, and carries along whatever is mounted on it now or later.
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
	r.placed[vehicle] = pose{at, yaw}
	r.carry(vehicle, r.placed[vehicle])
	return nil
}

func (r *Replica) carry(vehicle world.ID, to pose) {
	r.vehicles[vehicle] = to
	r.store.Carry(vehicle, to.at, to.yaw)
}

// ForgetVehicle undoes [Replica.PlaceVehicle], for one that is removed or out of sight.
// One that the replica holds as an actor goes back to where the server has it.
func (r *Replica) ForgetVehicle(vehicle world.ID) {
	delete(r.placed, vehicle)
	if a, held := r.store.Actor(vehicle); held {
		r.place(a, poseOf(a))
	} else {
		r.park(vehicle)
	}
}

// park puts a vehicle back where the host has it, if anywhere.
func (r *Replica) park(vehicle world.ID) {
	if placed, ok := r.placed[vehicle]; ok {
		r.carry(vehicle, placed)
		return
	}
	delete(r.vehicles, vehicle)
	parked := r.vehiclePose(vehicle)
	r.store.Carry(vehicle, parked.at, parked.yaw)
}

// vehiclePose parks a vehicle that has not been placed below the world, where no query reaches.
func (r *Replica) vehiclePose(vehicle world.ID) pose {
	if placed, ok := r.vehicles[vehicle]; ok {
		return placed
	}
	return pose{at: world.Vec{Y: -world.MaxCoordinate - 4*world.MaxSize}}
}
