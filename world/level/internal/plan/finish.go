package plan

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/world"
)

const maxNameBytes = 128

// Finish returns the objects, numbered from 1, and a unique name for each.
func (p *Plan) Finish() ([]world.Object, []string, error) {
	if err := p.dropPictures(); err != nil {
		return nil, nil, err
	}
	if err := p.raiseWalls(); err != nil {
		return nil, nil, err
	}
	if len(p.objects) == 0 {
		return nil, nil, p.nothingUsable()
	}
	if err := p.fitToWalls(); err != nil {
		return nil, nil, err
	}
	if err := p.resolveTargets(); err != nil {
		return nil, nil, err
	}
	objects := make([]world.Object, len(p.objects))
	for i, e := range p.objects {
		objects[i] = e.Object
		objects[i].ID = world.ID(i + 1)
	}
	return objects, p.names(), nil
}

func (p *Plan) nothingUsable() error {
	holds := append(p.Lines(), p.ignored.Lines()...)
	if layers := List(p.Layers); layers != "" {
		holds = append(holds, "its layers are "+layers)
	}
	if len(holds) == 0 {
		holds = []string{"it holds nothing"}
	}
	return fmt.Errorf("found no wall, door or other usable object; %s", strings.Join(holds, "; "))
}

// doorIndex lists the doors that each id or name stands for.
type doorIndex map[string][]world.ID

// indexDoors lets an id win over a name.
func (p *Plan) indexDoors() doorIndex {
	byID, doors := doorIndex{}, doorIndex{}
	for i, e := range p.objects {
		if !e.Kind.IsDoor() {
			continue
		}
		byID[Fold(e.id)] = append(byID[Fold(e.id)], world.ID(i+1))
		for _, name := range slices.Compact([]string{Fold(e.name), Fold(scoped(e.scope, Fold(e.name)))}) {
			doors[name] = append(doors[name], world.ID(i+1))
		}
	}
	maps.Copy(doors, byID)
	delete(doors, "")
	return doors
}

// find prefers the doors of the switch's own map.
func (d doorIndex) find(scope, reference string) []world.ID {
	if found := d[Fold(scoped(scope, Fold(reference)))]; found != nil {
		return found
	}
	return d[Fold(reference)]
}

// resolveTargets fills in each switch's Targets.
func (p *Plan) resolveTargets() error {
	doors, budget := p.indexDoors(), MaxTargets
	for _, e := range p.objects {
		for reference := range e.references(doors) {
			found := doors.find(e.scope, reference)
			if budget -= max(1, len(found)); budget < 0 {
				return fmt.Errorf("too large: a level's switches may have %d targets in all", MaxTargets)
			}
			if len(found) == 0 {
				p.Count(Skipped("target", "naming no door"), reference, 1)
			}
			e.Targets = append(e.Targets, found...)
		}
		e.Targets = distinct(e.Targets)
		if extra := len(e.Targets) - store.MaxListLength; extra > 0 {
			p.Count(Skipped("target", fmt.Sprintf("beyond the %d that a switch may have", store.MaxListLength)), "", extra)
			e.Targets = e.Targets[:store.MaxListLength]
		}
	}
	return nil
}

// references splits each value that is not itself a door's name, since an editor
// without lists leaves people to type "12, 13" or "12 13".
func (e *entry) references(doors doorIndex) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, value := range e.targets {
			separators := ",;\n"
			if doors.find(e.scope, value) != nil {
				separators = ""
			} else if strings.Trim(value, "0123456789 ") == "" {
				separators = " "
			}
			for part := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
				if part = strings.TrimSpace(part); part != "" && !yield(part) {
					return
				}
			}
		}
	}
}

func distinct(ids []world.ID) []world.ID {
	seen := map[world.ID]bool{}
	return slices.DeleteFunc(ids, func(id world.ID) bool {
		repeated := seen[id]
		seen[id] = true
		return repeated
	})
}

// names gives the file's ids first, so that no made name can take one. A made
// name is the kind and the place, which edits elsewhere in the file leave alone.
func (p *Plan) names() []string {
	names := make([]string, len(p.objects))
	uses := make(map[string]int, len(names))
	for i, e := range p.objects {
		if strings.TrimSpace(e.id) != "" && utf8.ValidString(e.id) && uses[e.id] == 0 && len(e.id) <= maxNameBytes {
			names[i], uses[e.id] = strings.Clone(e.id), 1
		} else if e.id != "" {
			p.Count(Notice{"renamed", "object", "whose id is taken, blank or too long"}, e.id, 1)
		}
	}
	for i, e := range p.objects {
		if names[i] != "" {
			continue
		}
		base := e.Kind.String() + "_" + meters(e.At.X) + "_" + meters(e.At.Z)
		name := base
		for uses[name] > 0 {
			uses[base]++
			name = base + "_" + strconv.Itoa(uses[base])
		}
		names[i], uses[name] = name, 1
	}
	return names
}

func meters(l world.Length) string { return strconv.FormatFloat(l.Meters(), 'f', -1, 64) }
