package store

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
)

// Limits that no configuration lifts.
const (
	MaxTickRate   = 1000
	MaxNameBytes  = 128  // of a key, a code or a tag
	MaxListLength = 4096 // of keys, tags or targets
	MaxSignBytes  = 1000
	MaxLinked     = 16
	MaxGuests     = 64
	MaxLockTries  = 128

	MaxTicks  components.Ticks = 1 << 30
	MaxMargin                  = 64 * components.Meter
)

// CheckRange returns an error that names a value outside its range.
func CheckRange[T cmp.Ordered](name string, value, least, most T) error {
	if value < least || value > most {
		return fmt.Errorf("%s is %v; it must be from %v to %v", name, value, least, most)
	}
	return nil
}

// InWorld reports whether CheckPoint accepts a point.
func InWorld(p components.Vec) bool { return within(p, -geom.MaxCoordinate, geom.MaxCoordinate) }

func within(v components.Vec, least, most components.Length) bool {
	return min(v.X, v.Y, v.Z) >= least && max(v.X, v.Y, v.Z) <= most
}

// CheckPoint returns an error that names a coordinate outside the world.
func CheckPoint(name string, p components.Vec) error {
	return checkVec(name, p, -geom.MaxCoordinate, geom.MaxCoordinate)
}

func checkSize(name string, size components.Vec) error { return checkVec(name, size, 1, geom.MaxSize) }

func checkVec(name string, v components.Vec, least, most components.Length) error {
	if !within(v, least, most) {
		return fmt.Errorf("%s is %v; each part must be from %v to %v", name, v, least, most)
	}
	return nil
}

// NormalizedYaw leaves an invalid angle as it is, for CheckYaw to refuse by name.
func NormalizedYaw(yaw components.Angle) components.Angle {
	if !yaw.Valid() {
		return yaw
	}
	return yaw.Normalized()
}

// CheckYaw returns an error unless the yaw is a normalized angle.
func CheckYaw(yaw components.Angle) error {
	if !yaw.Valid() {
		return errors.New("yaw is NaN or infinite")
	}
	return CheckRange("yaw", yaw, 0, components.FullTurn-1)
}

// CheckName returns an error for a key, a code or a tag that is too long.
func CheckName(what, name string) error {
	if len(name) > MaxNameBytes {
		return fmt.Errorf("%s is %d bytes long; the limit is %d", what, len(name), MaxNameBytes)
	}
	return nil
}

func checkNames(what string, names []string) error {
	if len(names) > MaxListLength {
		return fmt.Errorf("there are %d %ss; the limit is %d", len(names), what, MaxListLength)
	}
	for _, name := range names {
		if name == "" {
			return fmt.Errorf("a %s is empty", what)
		}
		if err := CheckName(what, name); err != nil {
			return err
		}
	}
	return nil
}
