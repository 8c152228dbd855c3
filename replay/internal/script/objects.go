package script

import (
	"maps"
	"math"
	"slices"
	"time"

	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay/internal/yamltree"
	"github.com/latchkey/latchkey/world"
)

func kind() codec[world.Kind] {
	return enumeration("kind", world.Door)
}

func class() codec[world.Class] {
	return enumeration("class", world.Player)
}

const (
	mountDoc  = "The vehicle that carries it, to which at and yaw are relative."
	secretDoc = "Whether the hardened rules send it only to clients that see it."
)

func objectKeys(leaveOut func(field[Object]) bool) union[Object, world.Kind] {
	tag := required("kind", "What the object is.", kind(), func(o *Object) *world.Kind { return &o.Kind })
	placement, lock := placementKeys(), lockKeys()
	extras := []field[Object]{
		key("secret", secretDoc, boolean(), func(o *Object) *bool { return &o.Secret }),
		withKey(func(o *Object) *[]world.Value { return &o.With }),
	}
	relock := key("relock_after", "Seconds from the latest unlock until it locks again; 0 is at once.", timer(world.Instant),
		func(o *Object) *time.Duration { return &o.RelockAfter })
	return newUnion("an object", tag, func(o *Object) world.Kind { return o.Kind }, func(k world.Kind) record[Object] {
		id := ownName(func(o *Object) *world.ID { return &o.ID })
		id.required = k != world.Wall
		fields := slices.Concat([]field[Object]{id, tag}, placement, lock, keysOfKind(k), extras)
		if k.Usable() {
			fields = append(fields, relock)
		}
		fields = slices.DeleteFunc(fields, leaveOut)
		for i, f := range fields {
			fields[i].required = f.required || k == world.Wall && f.name == "size"
		}
		return record[Object]{what: "a " + k.String(), fields: fields}
	})
}

func placementKeys() []field[Object] {
	return []field[Object]{
		key("type", "The host's number for the model to draw.", whole[uint32](0, math.MaxUint32),
			func(o *Object) *uint32 { return &o.Type }),
		atKey(func(o *Object) *world.Vec { return &o.At }),
		key("yaw", "Degrees about Y; 90 takes local +Z to world +X.", degrees(), func(o *Object) *world.Angle { return &o.Yaw }),
		key("size", "Width, height and thickness in metres.", size(), func(o *Object) *world.Vec { return &o.Size }),
		key("mount", mountDoc, vehicleName(), func(o *Object) *world.ID { return &o.Mount }),
	}
}

// atKey is the at key, which is written even for the origin.
func atKey[T any](at func(*T) *world.Vec) field[T] {
	f := required("at", "The centre of the bottom face, in metres. Y is up.", point(), at)
	f.required = false
	return f
}

func lockKeys() []field[Object] {
	override := enumeration("override", world.OverrideNone)
	return []field[Object]{
		key("locked", "Whether it turns strangers away.", boolean(), func(o *Object) *bool { return &o.Locked }),
		key("override", "As if the host had already locked or unlocked it.", override,
			func(o *Object) *world.LockOverride { return &o.Override }),
		key("owner", "The player id that passes the lock.", playerID(), func(o *Object) *world.PlayerID { return &o.Owner }),
		key("group", "The group that passes the lock.", groupID(), func(o *Object) *world.GroupID { return &o.Group }),
		key("key", "The key that passes the lock.", text(), func(o *Object) *string { return &o.Key }),
		key("code", "The code that passes the lock.", text(), func(o *Object) *string { return &o.Code }),
	}
}

func keysOfKind(k world.Kind) []field[Object] {
	switch {
	case k.IsDoor():
		return doorKeys(k)
	case k.HasText():
		return []field[Object]{key("text", "What it says.", text(), func(o *Object) *string { return &o.Text })}
	case k == world.Mannequin:
		return outfitKeys(func(o *Object) *world.Outfit { return &o.Outfit })
	case k == world.Switch:
		return switchKeys()
	}
	return nil
}

func doorKeys(k world.Kind) []field[Object] {
	double := boolean()
	if k == world.Shutter {
		double.read = func(r *reader, n *node) bool {
			given := boolean().read(r, n)
			if !given {
				r.warn(n.Line, "a shutter is always double")
			}
			return given
		}
	}
	return []field[Object]{
		key("open", "Whether it starts open.", boolean(), func(o *Object) *bool { return &o.Open }),
		key("bolted", "Whether it starts bolted.", boolean(), func(o *Object) *bool { return &o.Bolted }),
		key("double", "Whether it has two leaves.", double, func(o *Object) *bool { return &o.Double }),
		key("swing", "Seconds to open or close; 0 is at once.", timer(world.Instant),
			func(o *Object) *time.Duration { return &o.Swing }),
		linkKey(),
		triggerKey(),
		key("close_after", "Seconds from opening until a door with no trigger closes; 0 is at once.", timer(world.Instant),
			func(o *Object) *time.Duration { return &o.CloseAfter }),
		key("clear_after", "Seconds into an opening for which its barrier stays up.", seconds(store.MaxDuration),
			func(o *Object) *time.Duration { return &o.ClearAfter }),
		key("interlock", "Of the doors with this name and one owner, at most one is open or swinging.", word(),
			func(o *Object) *string { return &o.Interlock }),
	}
}

func switchKeys() []field[Object] {
	return []field[Object]{
		key("targets", "The doors that it opens.", listOf(reference("door", "doors", declaration.isDoor)),
			func(o *Object) *[]world.ID { return &o.Targets }),
		key("armed", "False lets shots pass through it.", negated(), func(o *Object) *bool { return &o.Disarmed }),
		key("opens", "False reports a hit and opens nothing.", negated(), func(o *Object) *bool { return &o.SignalOnly }),
		key("live_while_open", "Whether it takes hits when all its targets are open.", boolean(),
			func(o *Object) *bool { return &o.LiveWhileOpen }),
		key("retrigger", "The least seconds between hits.", timer(world.Instant),
			func(o *Object) *time.Duration { return &o.Retrigger }),
		key("pressable", "Whether players can press it.", boolean(), func(o *Object) *bool { return &o.Pressable }),
		triggerKey(),
	}
}

func outfitKeys[T any](outfit func(*T) *world.Outfit) []field[T] {
	type items = [len(world.Outfit{}.Items)]uint32
	list := convert(tupleOf(whole[uint32](0, math.MaxUint32), len(items{}), "seven item ids"),
		func(ids []uint32) items { return items(ids) }, func(ids items) []uint32 { return ids[:] })
	return []field[T]{
		key("outfit", "A mannequin's seven item ids.", list, func(t *T) *items { return &outfit(t).Items }),
		key("pose", "A mannequin's pose.", whole[uint8](0, math.MaxUint8), func(t *T) *uint8 { return &outfit(t).Pose }),
	}
}

// link is the doors that share a link name.
type link struct {
	first   world.ID
	line    int
	members int
}

func linkKey() field[Object] {
	name := word()
	return field[Object]{
		name:   "link",
		schema: name.schema.described("A name shared by the doors that change, lock and bolt as one."),
		read: func(r *reader, n *node, o *Object) {
			l, known := r.links[name.read(r, n)]
			if known {
				o.Link = l.first
				l.members++
			} else {
				r.links[n.Text] = &link{first: o.ID, line: n.Line, members: 1}
			}
		},
		write: func(w *writer, o *Object) *node {
			if first := w.firstOfSet(o.ID); first != 0 {
				return quoted(w.names.Of(first))
			}
			return nil
		},
	}
}

// warnOfLoneLinks catches a misspelt link name, which would fail silently.
func (r *reader) warnOfLoneLinks() {
	for _, name := range slices.Sorted(maps.Keys(r.links)) {
		if l := r.links[name]; l.members == 1 {
			r.warn(l.line, "no other door has the link %s", excerpt(name))
		}
	}
}

func triggerKey() field[Object] {
	flag, trigger := boolean(), triggerKeys().codec()
	return field[Object]{
		name: "trigger",
		schema: schema{AnyOf: []schema{flag.schema, trigger.schema}}.
			described("The box that opens a door, or presses a switch, for whoever is in it. {} gives the defaults and false none."),
		read: func(r *reader, n *node, o *Object) {
			on, isFlag := parseBool(n.Text)
			switch {
			case n.Kind == yamltree.Map:
				o.Trigger = new(trigger.read(r, n))
			case !isFlag:
				r.refuse(n, "a map, {} for the defaults, or false")
			case on:
				o.Trigger = &world.Trigger{}
			default:
				o.NoTrigger = o.Kind == world.Slider
			}
		},
		write: func(w *writer, o *Object) *node {
			switch {
			case o.Trigger != nil:
				return trigger.write(w, *o.Trigger)
			case o.NoTrigger:
				return flag.write(w, false)
			}
			return nil
		},
	}
}

func triggerKeys() record[world.Trigger] {
	type trigger = world.Trigger
	// The world would take no classes for the default ones.
	classes := checked(listOf(class()), "at least one class", func(c []world.Class) bool { return len(c) > 0 })
	classes.schema.MinItems = 1
	return record[trigger]{what: "a trigger", fields: []field[trigger]{
		key("size", "Width, height and depth in metres.", size(), func(t *trigger) *world.Vec { return &t.Size }),
		key("classes", "Who counts; by default players and npcs.", classes, func(t *trigger) *[]world.Class { return &t.Classes }),
		key("tags", "If there are any, an actor must carry one.", listOf(word()), func(t *trigger) *[]string { return &t.Tags }),
		key("auto_close", "False turns both timers off.", negated(), func(t *trigger) *bool { return &t.StayOpen }),
		key("close_delay", "Seconds until it closes after the last occupant leaves; 0 is at once.", timer(world.Instant),
			func(t *trigger) *time.Duration { return &t.CloseDelay }),
		key("max_open", "Seconds until it closes when opened with nobody there; 0 is never.", timer(world.Never),
			func(t *trigger) *time.Duration { return &t.MaxOpen }),
	}}
}

func (g *grammar) object() codec[Object] {
	return codec[Object]{
		read: func(r *reader, n *node) Object {
			o := Object{Object: world.Object{ID: r.nextID()}, Line: n.Line}
			g.objects.readInto(r, n, &o)
			return o
		},
		write:  g.objects.write,
		schema: g.objects.schema().shared("object"),
	}
}
