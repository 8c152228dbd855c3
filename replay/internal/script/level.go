package script

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/latchkey/latchkey/replay/internal/yamltree"
	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/level"
)

// source is the level key of a scenario.
type source struct {
	level.Mapping
	file string
}

func mappingKeys() []field[source] {
	names := func(name, doc string, part func(*source) *[]string) field[source] {
		return key(name, doc, listOf(word()), part)
	}
	length := func(name, doc string, part func(*source) *world.Length) field[source] {
		return key(name, doc, extent(), part)
	}
	return []field[source]{
		length("cell_size", "The side of a grid cell in metres.", func(s *source) *world.Length { return &s.CellSize }),
		key("cell_pixels", "The side of a grid cell in the file; by default its grid.", whole(1, math.MaxInt32),
			func(s *source) *int { return &s.CellPixels }),
		length("wall_height", "In metres.", func(s *source) *world.Length { return &s.WallHeight }),
		length("door_height", "In metres.", func(s *source) *world.Length { return &s.DoorHeight }),
		length("door_thickness", "In metres.", func(s *source) *world.Length { return &s.DoorThickness }),
		names("wall_layers", "A layer whose name has one of these words is walls.", func(s *source) *[]string { return &s.WallLayers }),
		key("wall_values", "The IntGrid values that are walls.", listOf(whole(1, math.MaxInt32)),
			func(s *source) *[]int { return &s.WallValues }),
		key("kinds", "The kind for each name, type or layer.", mapOf(kind()), func(s *source) *map[string]world.Kind { return &s.Kinds }),
		names("ignore", "Names, types and layers to leave out.", func(s *source) *[]string { return &s.Ignore }),
		names("type_fields", "Fields that hold a type.", func(s *source) *[]string { return &s.TypeFields }),
		names("locked_fields", "Fields that say whether it is locked.", func(s *source) *[]string { return &s.LockedFields }),
		names("key_fields", "Fields that lock it with a key.", func(s *source) *[]string { return &s.KeyFields }),
		names("text_fields", "Fields that hold a sign's text.", func(s *source) *[]string { return &s.TextFields }),
		names("target_fields", "Fields that name a switch's doors.", func(s *source) *[]string { return &s.TargetFields }),
		names("open_fields", "Fields that say whether a door starts open.", func(s *source) *[]string { return &s.OpenFields }),
		names("spawn_names", "The names and types of spawn points.", func(s *source) *[]string { return &s.SpawnNames }),
		names("levels", "The LDtk levels and worlds to read; by default all.", func(s *source) *[]string { return &s.Levels }),
		key("assets", "Unturned assets to add or override.", listOf(assetKeys().codec()),
			func(s *source) *[]level.Asset { return &s.Assets }),
	}
}

func assetKeys() record[level.Asset] {
	type asset = level.Asset
	return record[asset]{what: "an asset", fields: []field[asset]{
		key("id", "For saves up to version 16.", whole[uint16](0, math.MaxUint16), func(a *asset) *uint16 { return &a.ID }),
		key("guid", "For later saves.", text(), func(a *asset) *string { return &a.GUID }),
		required("kind", "What it is.", kind(), func(a *asset) *world.Kind { return &a.Kind }),
		key("double", "Whether it has two leaves.", boolean(), func(a *asset) *bool { return &a.Double }),
		key("locked", "Whether it turns strangers away.", boolean(), func(a *asset) *bool { return &a.Locked }),
	}}
}

func sourceKeys() record[source] {
	file := required("file", "An LDtk, Tiled or Unturned file, relative to this one.", word(), func(s *source) *string { return &s.file })
	return record[source]{what: "level", fields: slices.Insert(mappingKeys(), 0, file)}
}

// levelKey is read apart by [reader.readLevel], since other keys use its names.
func levelKey() field[Scenario] {
	return field[Scenario]{
		name:   "level",
		read:   func(*reader, *node, *Scenario) {},
		write:  func(*writer, *Scenario) *node { return nil },
		schema: sourceKeys().schema().described("A level whose objects come before the scenario's own."),
	}
}

func (r *reader) readLevel(n *node) []Object {
	if n == nil {
		return nil
	}
	if n.IsScalar() && !n.IsNull() {
		r.failAt(n.Line, "level must be a map, such as {file: %s}", excerpt(n.Text))
	}
	s := sourceKeys().codec().read(r, n)
	if r.err != nil {
		return nil
	}
	path := filepath.FromSlash(strings.ReplaceAll(s.file, `\`, "/"))
	if !filepath.IsAbs(path) {
		// Not Join, whose cleaning of ".." goes wrong past a symbolic link.
		dir, _ := filepath.Split(r.File)
		path = dir + path
	}
	line := n.Get("file").Line
	l, err := level.ReadFile(path, s.Mapping)
	if err != nil {
		r.failAt(line, "level: %w", err)
		return nil
	}
	return r.adopt(l, line)
}

func (r *reader) adopt(l *level.Level, line int) []Object {
	objects := make([]Object, len(l.Objects))
	for i, o := range l.Objects {
		r.declare(l.Names[i], declaration{line: line, kind: o.Kind})
		objects[i] = Object{Object: o, Line: line}
	}
	r.SpawnPoints, r.Rooms, r.LevelFiles = l.SpawnPoints, l.Rooms, l.Files
	for _, warning := range l.Warnings {
		r.warn(line, "%s", warning)
	}
	return objects
}

// Import reads a level as a scenario with no actors and no steps.
func Import(path string, mapping level.Mapping) (*Scenario, error) {
	l, err := level.ReadFile(path, mapping)
	if err != nil {
		return nil, err
	}
	r := newReader(path)
	r.Name, r.imported = filepath.Base(path), &source{mapping, path}
	r.Objects = r.adopt(l, 0)
	r.Ticks = r.defaultTicks()
	return r.Scenario, r.err
}

// Loadable returns an imported level as a file, in YAML or JSON, that [Load]
// accepts. If its objects would take the file over the limits, it names the
// level instead, by its absolute path, and adds a warning that says so.
func (s *Scenario) Loadable(asJSON bool) ([]byte, error) {
	format := yamltree.AppendYAML
	if asJSON {
		format = yamltree.AppendJSON
	}
	text := format(nil, s.tree())
	if s.imported == nil || len(text) <= MaxFileBytes && yamltree.Fits(text) {
		return text, nil
	}
	s.Warnings = append(s.Warnings, located(s.File, 0,
		fmt.Sprintf("its %d objects are more than a scenario file may list, so the scenario names the level instead", len(s.Objects))))
	path, err := filepath.Abs(s.imported.file)
	root := &node{Kind: yamltree.Map}
	root.Set("name", quoted(strings.ToValidUTF8(s.Name, "?")))
	root.Set("level", sourceKeys().write(&writer{}, source{s.imported.Mapping, filepath.ToSlash(path)}))
	return format(nil, root), err
}

// LoadMapping reads a file that has the keys of a scenario's level, less file.
func LoadMapping(path string) (level.Mapping, error) {
	data, err := readFile(path)
	if err != nil {
		return level.Mapping{}, err
	}
	return ParseMapping(path, data)
}

// ParseMapping is [LoadMapping] for text at hand. The name is for messages.
func ParseMapping(name string, data []byte) (level.Mapping, error) {
	root, err := parseTree(name, data)
	if err != nil {
		return level.Mapping{}, err
	}
	r := newReader(name)
	s := record[source]{what: "a mapping", fields: mappingKeys(), foreign: []string{"file"}}.codec().read(r, root)
	return s.Mapping, r.err
}
