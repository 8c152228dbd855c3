package script

import (
	"slices"

	"github.com/latchkey/latchkey/world"
)

func actorKeys() union[Actor, world.Class] {
	tag := key("class", "What the actor is; by default a player.", class(), func(a *Actor) *world.Class { return &a.Class })
	common := []field[Actor]{
		ownName(func(a *Actor) *world.ID { return &a.ID }),
		tag,
		actorAtKey(),
		key("yaw", "Degrees about Y. Only a vehicle's matters.", degrees(), func(a *Actor) *world.Angle { return &a.Yaw }),
		key("player", "Its player id; 0, the default, owns nothing.", playerID(), func(a *Actor) *world.PlayerID { return &a.Player }),
		key("group", "Its group; 0 is none.", groupID(), func(a *Actor) *world.GroupID { return &a.Group }),
		key("admin", "Whether it passes every lock.", boolean(), func(a *Actor) *bool { return &a.Admin }),
		key("keys", "The keys it holds.", listOf(word()), func(a *Actor) *[]string { return &a.Keys }),
		key("tags", "The tags it shows to triggers.", listOf(word()), func(a *Actor) *[]string { return &a.Tags }),
		withKey(func(a *Actor) *[]world.Value { return &a.With }),
	}
	return newUnion("an actor", tag, func(a *Actor) world.Class { return a.Class }, func(c world.Class) record[Actor] {
		return record[Actor]{what: "an actor of class " + c.String(), fields: slices.Concat(common, shapeKeys(c))}
	})
}

func shapeKeys(c world.Class) []field[Actor] {
	if c == world.Vehicle {
		return []field[Actor]{
			key("size", "A vehicle's width, height and length in metres.", size(), func(a *Actor) *world.Vec { return &a.Size }),
		}
	}
	return []field[Actor]{
		key("radius", "In metres.", extent(), func(a *Actor) *world.Length { return &a.Radius }),
		key("height", "In metres.", extent(), func(a *Actor) *world.Length { return &a.Height }),
	}
}

func (g *grammar) actor() codec[Actor] {
	return codec[Actor]{
		read: func(r *reader, n *node) Actor {
			a := Actor{Actor: world.Actor{ID: r.nextID()}, Line: n.Line}
			g.actors.readInto(r, n, &a)
			return a
		},
		write:  g.actors.write,
		schema: g.actors.schema(),
	}
}
