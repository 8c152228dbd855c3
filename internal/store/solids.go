package store

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
)

// AppendSolids appends what is solid of the object now. It is the one definition of solidity.
func (o Object) AppendSolids(dst []geom.Solid) []geom.Solid {
	base, door := o.base(), o.doorRow()
	if base.Kind != components.KindWall && door == nil {
		return dst
	}
	if door == nil {
		dst = append(dst, geom.Solid{Across: geom.AxisLeast, Object: base.ID, Part: components.PartWall})
		wall := &dst[len(dst)-1]
		wall.SetUpright(base.At, base.Yaw, base.Size)
		wall.Prepare()
		return dst
	}
	solid := geom.Solid{Box: geom.Upright(base.At, base.Yaw, base.Size), Object: base.ID}
	solid.Prepare()
	shape, sealed, mounted := o.Shape(), o.Sealed(), o.Mount() != nil
	if door.Leaves {
		leaves, count := shape.Leaves(door.Open)
		leaf := solid
		leaf.Across, leaf.Part = shape.Across(door.Open), components.PartLeaf
		for _, leaf.Box = range leaves[:count] {
			dst = append(dst, leaf)
		}
	}
	solid.Across = shape.Across(false)
	switch {
	case !sealed:
	case !mounted:
		solid.Part = components.PartBarrier
		for _, solid.Box = range o.barrier() {
			dst = append(dst, solid)
		}
	case door.Open || !door.Leaves: // closed leaves fill the doorway themselves
		solid.Part = components.PartDoorway
		dst = append(dst, solid)
	}
	return dst
}

// solidity is all that AppendSolids reads of a door and that changes in place.
type solidity struct{ open, leaves, sealed bool }

func (o Object) solidity() solidity {
	door := o.doorRow()
	return solidity{door.Open, door.Leaves, o.Sealed()}
}
