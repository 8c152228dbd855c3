package store

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
)

// Validate checks what a record says of itself. Whether the ids in it name the
// right things is for whoever knows the world.
func (r *ObjectRecord) Validate(rules *Rules) error {
	if !r.Kind.Valid() {
		return fmt.Errorf("kind %v is not a kind of object", r.Kind)
	}
	// Not cmp.Or, since a restore comes here for each object.
	if err := r.ValidatePose(); err != nil {
		return err
	}
	if err := checkSize("size", r.Placement.Size); err != nil {
		return err
	}
	if r.Lock.Override == components.OverrideNone && r.Key == "" && r.Code == "" {
		return r.validateContents(rules)
	}
	return cmp.Or(
		CheckRange("lock override", r.Lock.Override, components.OverrideNone, components.OverrideUnlocked),
		CheckName("key", r.Key),
		CheckName("code", r.Code),
		r.validateContents(rules),
	)
}

// ValidatePose is the part of Validate that checks where the object stands.
func (r *ObjectRecord) ValidatePose() error {
	if r.Mount.Vehicle != 0 {
		// Half, so that the offset stays within MaxSize of the vehicle at any yaw.
		return cmp.Or(checkVec("position on the mount", r.Mount.At, -geom.MaxSize/2, geom.MaxSize/2), CheckYaw(r.Mount.Yaw))
	}
	if !InWorld(r.Placement.At) {
		return CheckPoint("position", r.Placement.At)
	}
	return CheckYaw(r.Placement.Yaw)
}

func (r *ObjectRecord) validateContents(rules *Rules) error {
	switch {
	case r.Kind.IsDoor():
		return cmp.Or(CheckRange("swing in ticks", r.Animation.Swing, 0, MaxTicks), r.validateTrigger())
	case r.Kind.HasText() && len(r.Text) > rules.Text.MaxBytes:
		return fmt.Errorf("text is too long: %d bytes, and the limit is %d", len(r.Text), rules.Text.MaxBytes)
	case r.Kind == components.KindSwitch:
		return cmp.Or(
			CheckRange("retrigger in ticks", r.Switch.Retrigger, 0, MaxTicks),
			CheckRange("the number of targets", len(r.Targets), 0, MaxListLength),
		)
	}
	return nil
}

func (r *ObjectRecord) validateTrigger() error {
	if !r.Automatic {
		return nil
	}
	t := &r.Trigger
	return cmp.Or(
		checkSize("trigger size", t.Size),
		checkClasses(t.Classes),
		checkNames("trigger tag", r.Tags),
		CheckRange("close delay in ticks", t.CloseDelay, 0, MaxTicks),
		CheckRange("max open in ticks", t.MaxOpen, 0, MaxTicks),
		CheckRange("trigger review", t.Review, components.ReviewNone, components.ReviewReact),
	)
}

func checkClasses(set components.ClassSet) error {
	return CheckRange("trigger class set", set, 1, 1<<(components.ClassVehicle+1)-1)
}

// ValidateBuild is Validate for what a player builds.
func (r *ObjectRecord) ValidateBuild(rules *Rules) error {
	switch {
	case len(r.Targets) > 0:
		return errors.New("a player cannot build a switch with targets")
	case r.Door.Link != 0:
		return errors.New("a player cannot build a door with a link")
	case r.Door.Bolted:
		return errors.New("a player cannot build a bolted door")
	}
	return r.Validate(rules)
}

func (r *ObjectRecord) validateBlueprint(rules *Rules) error {
	if r.ID != 0 || r.Mount != (components.Mount{}) || r.Placement != (components.Placement{Size: r.Placement.Size}) || r.Lock.Owner != 0 || r.Lock.Group != 0 {
		return errors.New("it cannot have an id, a place, a mount, an owner or a group, since each build has its own")
	}
	return r.ValidateBuild(rules)
}

// Validate checks what a record says of itself.
func (r *ActorRecord) Validate() error {
	return cmp.Or(CheckBody(&r.Body), CheckCredentials(r.Credentials))
}

// CheckBody returns an error that names what is out of range in a body.
func CheckBody(b *components.Body) error {
	var err error
	switch {
	case b.Class > components.ClassVehicle:
		err = fmt.Errorf("class %v is not a class of actor", b.Class)
	case b.Class == components.ClassVehicle && b.Radius != 0:
		err = errors.New("a vehicle has a size, not a radius")
	case b.Class == components.ClassVehicle:
		err = checkSize("size", b.Size)
	default:
		err = cmp.Or(CheckRange("radius", b.Radius, 1, geom.MaxRadius), CheckRange("height", b.Size.Y, 1, geom.MaxSize))
	}
	return cmp.Or(err, CheckPoint("position", b.At), CheckYaw(b.Yaw))
}

// CheckCredentials returns an error for keys or tags that are empty, too long or too many.
func CheckCredentials(who components.Credentials) error {
	return cmp.Or(checkNames("key", who.Keys), checkNames("tag", who.Tags))
}
