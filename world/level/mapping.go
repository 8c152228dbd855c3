package level

import "github.com/latchkey/latchkey/world"

// Mapping says what a file's layers, names and fields mean. The zero value
// gives the defaults. A nil list is the default and an empty one is nothing.
// Names match in any letter case. Reading neither changes nor keeps a Mapping.
type Mapping struct {
	// For LDtk and Tiled.
	CellSize      world.Length // the side of a grid cell; zero is 1 m
	CellPixels    int          // the side of a grid cell in the file; zero is the file's grid
	WallHeight    world.Length // zero is 3 m
	DoorHeight    world.Length // zero is the kind's default
	DoorThickness world.Length // zero is the kind's default

	WallLayers []string // a layer whose name has one of these is walls; nil is "wall", "collision", "collider" and "solid"
	WallValues []int    // the IntGrid values that are walls in such an LDtk layer; nil goes by their names, or is 1

	// Kinds gives the kind of the entities, objects and tiles with a name or
	// type, or in a layer with that name. It adds to and overrides the defaults:
	// each kind's own name, "wall" among them, and "button" for a switch.
	Kinds  map[string]world.Kind
	Ignore []string // names, types, layers and fields to leave out, with no warning

	TypeFields   []string // fields that hold a type; nil is "type"
	LockedFields []string // fields that say whether it is locked; nil is "locked" and "isLocked"
	KeyFields    []string // fields that lock it with a key; nil is "lockedWith" and "key"
	TextFields   []string // fields that hold a sign's text; nil is "text"
	TargetFields []string // fields that name a switch's doors; nil is "targets" and "target"

	// For LDtk.
	Levels []string // the names or iids of the levels and worlds to read; none is all

	// For Unturned.
	Assets []Asset // add to and override the game's own, as a mod does

	// For LDtk and Tiled.
	OpenFields []string // fields that say whether a door starts open; nil is "open", "isOpen" and "opened"
	SpawnNames []string // the names and types of spawn points; nil is "spawn", "player", "start" and the like
}

// Asset describes one of Unturned's barricade assets. It needs a Kind, and an
// ID for saves up to version 16 or a GUID for later ones.
type Asset struct {
	ID     uint16
	GUID   string // 32 hex digits, as in the asset's file; dashes are allowed
	Kind   world.Kind
	Double bool
	Locked bool
}
