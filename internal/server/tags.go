package server

import (
	"maps"
	"slices"
)

// Tags says, of each tag that a trigger or an actor has named, whether an
// actor has carried it. It feeds a warning and no rule, so it is outside the hash.
type Tags map[string]bool

// UseTags notes the tags of a new trigger, or those that an actor now carries.
func (s *State) UseTags(tags []string, carried bool) {
	for _, tag := range tags {
		s.Tags[tag] = s.Tags[tag] || carried
		s.tagUses[tag]++
	}
}

// spareTags is how many tags that nothing names any more are always remembered.
const spareTags = 1024

// DropTags undoes UseTags. Once the tags that nothing names are many, and the most, it forgets them.
func (s *State) DropTags(tags []string) {
	for _, tag := range tags {
		if s.tagUses[tag]--; s.tagUses[tag] <= 0 {
			delete(s.tagUses, tag)
		}
	}
	if len(s.Tags)-len(s.tagUses) > max(spareTags, len(s.tagUses)) {
		maps.DeleteFunc(s.Tags, func(tag string, _ bool) bool { return s.tagUses[tag] == 0 })
	}
}

// Unused returns, in order, the tags that are wanted and were never carried.
func (t Tags) Unused() []string {
	var unused []string
	for tag, carried := range t {
		if !carried {
			unused = append(unused, tag)
		}
	}
	slices.Sort(unused)
	return unused
}
