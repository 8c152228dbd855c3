// Package level turns LDtk projects, Tiled maps and worlds, and Unturned's Barricades.dat
// into object definitions for a world. It tells the format from the content.
//
// Reading keeps no state, so any number of goroutines may do it at once, and a
// file gives the same objects on every CPU. See docs/levels.md for the rules.
package level

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/level/internal/ldtk"
	"github.com/latchkey/latchkey/world/level/internal/plan"
	"github.com/latchkey/latchkey/world/level/internal/source"
	"github.com/latchkey/latchkey/world/level/internal/tiled"
	"github.com/latchkey/latchkey/world/level/internal/unturned"
)

// Level is what a file holds. It belongs to the caller.
type Level struct {
	// Objects is ready for [world.World.Load] on a new world with the default
	// rules. The ids run from 1, and a switch's Targets refer to them.
	Objects []world.Object
	// Names holds a unique name for each object: the file's id, or else one made
	// from its kind and place, such as "door_3.5_2".
	Names []string
	// SpawnPoints are where players arrive, in the order of the file.
	SpawnPoints []world.Vec
	// Rooms are the levels of an LDtk project, or the maps of a Tiled world.
	Rooms []Room
	// Files names every file that was read, the level's own first.
	Files []string
	// Warnings count what was left out or changed.
	Warnings []string
}

// Room is a named part of a level, and the box that it fills.
type Room struct {
	Name     string
	Min, Max world.Vec
}

// ReadFile reads the level at path, and the tilesets, templates and level files
// that it names, wherever they are. For files from strangers, use [Read] with
// the file system of an [os.Root].
func ReadFile(path string, mapping Mapping) (*Level, error) {
	return read(source.New(nil), path, mapping)
}

// Read reads the named level from fsys, which must also hold the files that it
// refers to. An error names the file and, for text, the line.
func Read(fsys fs.FS, name string, mapping Mapping) (*Level, error) {
	if fsys == nil {
		return nil, errors.New("the file system is nil")
	}
	return read(source.New(fsys), name, mapping)
}

func read(files *source.Files, name string, mapping Mapping) (*Level, error) {
	assets, err := mapping.assets()
	if err := cmp.Or(mapping.check(), err); err != nil {
		return nil, fmt.Errorf("mapping: %w", err)
	}
	data, err := files.Read(name)
	if err != nil {
		return nil, err
	}
	p := plan.New(mapping.legend())
	if unturned.Is(data) {
		err = cmp.Or(mapping.oneLevel(), unturned.Read(p, data, assets))
	} else if readTree(p, files.Parse(name, data), mapping); files.Err() != nil {
		return nil, files.Err()
	}
	var level Level
	if err == nil {
		level.Objects, level.Names, err = p.Finish()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source.Printable(name), err)
	}
	level.SpawnPoints, level.Files, level.Warnings = p.SpawnPoints, files.Names(), p.Lines()
	for _, room := range p.Rooms {
		level.Rooms = append(level.Rooms, Room(room))
	}
	return &level, nil
}

func readTree(p *plan.Plan, root *source.Node, mapping Mapping) {
	switch what := tiled.What(root); {
	case ldtk.Is(root):
		ldtk.Read(p, root, folded(mapping.Levels))
	case what == "map" || what == "world":
		root.Check(mapping.oneLevel())
		tiled.Read(p, root)
	case what != "":
		root.Failf("not a level file: it is a Tiled %s, and only maps and worlds can be read", what)
	default:
		holds := map[string]int{root.Name(): 1}
		for child := range root.All() {
			holds[child.Name()]++
		}
		root.Failf("not a level file: it is neither LDtk's nor Tiled's, and holds %s", cmp.Or(plan.List(holds), "nothing"))
	}
}
