package unturned

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/level/internal/plan"
)

// stateFlagAt is where a state has a door's open flag, or the length of a sign's text.
const stateFlagAt = 16

type builder struct {
	*plan.Plan
	version        uint8
	builtIn, added map[Key]Asset
}

func kindOfBuild(build uint8) world.Kind {
	switch build {
	case 2:
		return world.Door
	case 3:
		return world.Gate
	case 6, 20:
		return world.Storage
	case 16, 37:
		return world.Sign
	case 24:
		return world.Shutter
	case 33:
		return world.Note
	case 34:
		return world.Hatch
	case 35:
		return world.Mannequin
	}
	return 0
}

func (b builder) add(r record) {
	asset, known := b.added[r.asset]
	if !known {
		if asset, known = b.builtIn[r.asset]; b.version >= withBuilds {
			asset.Kind = kindOfBuild(r.build)
		}
	}
	o := world.Object{
		Kind: asset.Kind, Type: uint32(asset.ID), Locked: asset.Locked, Double: asset.Double && asset.Kind.IsDoor(),
		At: world.Meters(r.position[0], r.position[1], r.position[2]), Yaw: b.yaw(r, asset.Kind),
	}
	if plan.InRange(float64(o.At.Y)) {
		o.At.Y -= b.pivotHeight(o.Kind)
	}
	switch {
	case o.Kind == 0 && b.version >= withBuilds:
		b.SkipUnknown("barricade", 1, "build "+strconv.Itoa(int(r.build)))
	case o.Kind == 0:
		b.SkipUnknown("barricade", 1, r.asset.String())
	case !plan.InRange(float64(o.At.X), float64(o.At.Y), float64(o.At.Z)):
		b.SkipOutOfRange(o.Kind)
	case !o.Yaw.Valid():
		b.Count(plan.Skipped("barricade", "whose yaw is not a number"), o.Kind.String(), 1)
	case !b.readState(&o, r.state):
		b.Count(plan.Skipped("barricade", "whose state bytes do not fit its kind"), o.Kind.String(), 1)
	default:
		if !known {
			b.Count(plan.Notice{Verb: "left", Noun: "barricade", Rest: "of an unknown asset unlocked"}, r.asset.String(), 1)
		}
		if o.Kind == world.Mannequin {
			o.Outfit = b.readOutfit(r.state)
		}
		b.AddObject(b.name(r), o)
	}
}

// pivotHeight returns how far above the bottom of its box a kind's saved position
// is. Where the models of a kind differ, the box is centred on it.
func (b builder) pivotHeight(kind world.Kind) world.Length {
	switch kind {
	case world.Door:
		return 1200 * world.Millimeter
	case world.Gate:
		return 1700 * world.Millimeter
	case world.Mannequin:
		return world.Meter
	}
	return b.UsualSize(kind).Y / 2
}

// yaw returns how far the model's width is turned. Models are pitched by a
// quarter turn to stand up, and then their roll turns them about Y as well.
func (b builder) yaw(r record, kind world.Kind) world.Angle {
	yaw := world.Degrees(r.angles[1])
	if !yaw.Valid() || r.angles[2] == 0 || !world.Degrees(r.angles[0]).Valid() || !world.Degrees(r.angles[2]).Valid() {
		return yaw
	}
	pitch, roll := plan.Heading(r.angles[0]), plan.Heading(r.angles[2])
	if b.version < withEulerAngles && kind.IsDoor() { // the last turn was about the model's Y, and only other kinds were stood up first
		pitch = plan.Heading(r.angles[0] - 90)
	} else if b.version < withEulerAngles {
		pitch = plan.Heading(r.angles[0] - 180)
	}
	return (yaw + plan.Facing(roll.Mul(plan.Point{X: 1, Z: pitch.Z}))).Normalized()
}

// readOutfit reads a mannequin's state. After the owner and the group come, for
// each of seven slots, a cosmetic; then an item and its quality; then the item's
// own state. The pose is last.
func (b builder) readOutfit(state []byte) (outfit world.Outfit) {
	d, cosmetics := &decoder{data: state, at: stateFlagAt}, 0
	for range outfit.Items {
		cosmetics += int(min(d.u32(), 1))
	}
	for i := range outfit.Items {
		outfit.Items[i] = uint32(d.u16())
		d.u8()
	}
	for range outfit.Items {
		d.take(int(d.u8()))
	}
	if outfit.Pose = d.u8(); d.err != nil {
		b.Count(plan.Skipped("outfit", "whose state bytes are cut short"), "", 1)
		return world.Outfit{}
	}
	b.Count(plan.Skipped("cosmetic", "on mannequins, which keep only items"), "", cosmetics)
	return outfit
}

func (b builder) name(r record) string {
	if b.version < withInstanceIDs {
		return ""
	}
	return strconv.FormatUint(uint64(r.instance), 10)
}

func (b builder) readState(o *world.Object, state []byte) bool {
	if o.UnmarshalState(state) != nil {
		// The game ignores bytes past those it knows, so a mod may keep its own there.
		known := stateFlagAt + 1
		if o.Kind.HasText() && len(state) > stateFlagAt {
			known += int(state[stateFlagAt])
		}
		if len(state) <= known || o.UnmarshalState(state[:known]) != nil {
			return false
		}
		b.Count(plan.Notice{Verb: "ignored", Noun: "lock override", Rest: "other than 0, 1 or 2"}, o.Kind.String(), 1)
	}
	if !utf8.ValidString(o.Text) {
		b.Count(plan.Notice{Verb: "mended", Noun: "text", Rest: "with bytes that are not UTF-8"}, o.Text, 1)
		o.Text = strings.ToValidUTF8(o.Text, "?")
	}
	o.Text = b.FitText(o.Text)
	return true
}
