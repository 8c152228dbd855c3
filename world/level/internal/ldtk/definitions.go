package ldtk

import (
	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/level/internal/plan"
	"github.com/latchkey/latchkey/world/level/internal/source"
)

// member is an IntGrid value of a layer, or a tile of a tileset.
type member struct{ owner, number int }

type outline struct{ size, pivot plan.Point }

// definitions is what instances leave to the project.
type definitions struct {
	entities   map[int]outline      // for files too old to repeat it in each instance
	valueNames map[member][2]string // its own and its group's
	wallsNamed map[int]bool         // the layers that have a value named as a wall
	tileTags   map[member][]string
}

func readDefinitions(legend *plan.Legend, defs *source.Node) definitions {
	d := definitions{map[int]outline{}, map[member][2]string{}, map[int]bool{}, map[member][]string{}}
	for entity := range defs.Get("entities").Items() {
		d.entities[entity.Get("uid").Int()] = outline{plan.PointOf(entity, "width", "height"), plan.PointOf(entity, "pivotX", "pivotY")}
	}
	for layer := range defs.Get("layers").Items() {
		d.readValues(legend, layer)
	}
	for tileset := range defs.Get("tilesets").Items() {
		d.readTags(tileset)
	}
	return d
}

func (d definitions) readValues(legend *plan.Legend, layer *source.Node) {
	groups := map[int]string{}
	for group := range layer.Get("intGridValuesGroups").Items() {
		groups[group.Get("uid").Int()] = group.Get("identifier").Text()
	}
	uid, number := layer.Get("uid").Int(), 0
	for value := range layer.Get("intGridValues").Items() {
		if number++; value.Get("value") != nil {
			number = value.Get("value").Int()
		}
		names := [2]string{value.Get("identifier").Text(), groups[value.Get("groupUid").Int()]}
		if plan.IsPassable(names[0]) && legend.Kinds[plan.Fold(names[1])] == 0 { // a ladder is no wall, even among the "Collisions"
			names[1] = ""
		}
		d.valueNames[member{uid, number}] = names
		// What the mapping calls a wall only adds to the defaults.
		if kind, _ := new(plan.Legend).Kind(plan.Layer{}, "", plan.Fields{}, names[:]...); kind == world.Wall && !legend.Ignores(names[:]...) {
			d.wallsNamed[uid] = true
		}
	}
}

func (d definitions) readTags(tileset *source.Node) {
	const maxTagged, maxTagsEach = 1 << 20, 64
	uid := tileset.Get("uid").Int()
	for tag := range tileset.Get("enumTags").Items() {
		name, ids := tag.Get("enumValueId").Text(), tag.Get("tileIds")
		for id := range ids.Values() {
			tile := member{uid, ids.ParseInt(id)}
			if d.tileTags[tile] = append(d.tileTags[tile], name); len(d.tileTags) > maxTagged || len(d.tileTags[tile]) > maxTagsEach {
				ids.Failf("too large: a project may tag %d tiles, %d times each", maxTagged, maxTagsEach)
			}
		}
	}
}
