package level

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/level/internal/plan"
	"github.com/latchkey/latchkey/world/level/internal/unturned"
)

func (m Mapping) check() error {
	err := cmp.Or(
		checkLength("cell size", m.CellSize), checkLength("wall height", m.WallHeight),
		checkLength("door height", m.DoorHeight), checkLength("door thickness", m.DoorThickness),
		checkKinds(m.Kinds),
	)
	names := slices.Concat(m.WallLayers, m.Ignore, m.Levels, slices.Collect(maps.Keys(m.Kinds)),
		m.TypeFields, m.LockedFields, m.KeyFields, m.TextFields, m.TargetFields, m.OpenFields, m.SpawnNames)
	switch {
	case m.CellPixels < 0:
		return fmt.Errorf("cell pixels is %d, and cannot be negative", m.CellPixels)
	case slices.ContainsFunc(m.WallValues, func(value int) bool { return value < 1 }):
		return errors.New("wall values start at 1, since 0 is an empty cell")
	case slices.Contains(folded(names), ""):
		return errors.New("a name is empty")
	}
	return err
}

func checkLength(what string, length world.Length) error {
	if length < 0 || length > world.MaxSize {
		return fmt.Errorf("%s is %v, and must be from 0 m to %v", what, length, world.MaxSize)
	}
	return nil
}

func checkKinds(kinds map[string]world.Kind) error {
	seen := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(kinds)) {
		if !kinds[name].Valid() {
			return fmt.Errorf("%q is given no kind", name)
		}
		if other, ok := seen[plan.Fold(name)]; ok && kinds[other] != kinds[name] {
			return fmt.Errorf("%q and %q are one name with two kinds", other, name)
		}
		seen[plan.Fold(name)] = name
	}
	return nil
}

// oneLevel refuses a choice of levels, for the formats that have none to choose from.
func (m Mapping) oneLevel() error {
	if len(m.Levels) > 0 {
		return errors.New("the mapping chooses levels, which only an LDtk project has")
	}
	return nil
}

func (m Mapping) assets() ([]unturned.Asset, error) {
	assets := make([]unturned.Asset, len(m.Assets))
	for i, a := range m.Assets {
		assets[i] = unturned.Asset{Key: unturned.Key{ID: a.ID}, Kind: a.Kind, Double: a.Double, Locked: a.Locked}
		var err error
		switch {
		case !a.Kind.Usable():
			err = errors.New("its kind must be one of the doors, or sign, note, storage or mannequin")
		case a.Double && !a.Kind.IsDoor():
			err = fmt.Errorf("a %v cannot be double", a.Kind)
		case a.GUID != "":
			assets[i].GUID, err = unturned.ParseGUID(a.GUID)
		case a.ID == 0:
			err = errors.New("it needs an id or a GUID")
		}
		if err != nil {
			return nil, fmt.Errorf("asset %d: %w", i+1, err)
		}
	}
	return assets, nil
}

func (m Mapping) legend() plan.Legend {
	legend := plan.Legend{
		CellSize:      cmp.Or(m.CellSize, world.Meter),
		CellPixels:    m.CellPixels,
		WallHeight:    cmp.Or(m.WallHeight, 3*world.Meter),
		DoorHeight:    m.DoorHeight,
		DoorThickness: m.DoorThickness,
		WallValues:    m.WallValues,
		WallLayers:    folded(m.WallLayers, plan.WallWords()...),
		Kinds:         map[string]world.Kind{},
		Ignore:        folded(m.Ignore),
		KindStems:     map[string]world.Kind{},
		SpawnNames: stems(m.SpawnNames, "spawn", "spawn point", "start", "start point", "starting point", "start position",
			"player", "player spawn", "player spawn point", "player start", "hero"),
		Fields: map[plan.Role][]string{
			plan.RoleType:    stems(m.TypeFields, "type"),
			plan.RoleLocked:  stems(m.LockedFields, "locked", "isLocked"),
			plan.RoleKey:     stems(m.KeyFields, "lockedWith", "key"),
			plan.RoleText:    stems(m.TextFields, "text"),
			plan.RoleTargets: stems(m.TargetFields, "targets"),
			plan.RoleOpen:    stems(m.OpenFields, "open", "isOpen", "opened"),
		},
	}
	for _, name := range slices.Sorted(maps.Keys(m.Kinds)) {
		legend.Kinds[plan.Fold(name)], legend.KindStems[plan.Stem(name)] = m.Kinds[name], m.Kinds[name]
	}
	return legend
}

func folded(names []string, defaults ...string) []string { return spelt(plan.Fold, names, defaults) }

func stems(names []string, defaults ...string) []string { return spelt(plan.Stem, names, defaults) }

func spelt(spell func(string) string, names, defaults []string) []string {
	if names == nil {
		names = defaults
	}
	names = slices.Clone(names)
	for i, name := range names {
		names[i] = spell(name)
	}
	return names
}
