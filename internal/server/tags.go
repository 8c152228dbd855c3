package server

import "slices"

// Tags says, of each tag that a trigger lists or an actor carries, whether an
// actor has carried it. It feeds a warning and no rule, so it is outside the hash.
type Tags map[string]bool

// UseTags notes the tags of a new trigger, or those that an actor now carries.
func (s *State) UseTags(tags []string, carried bool) {
	for _, tag := range tags {
		s.Tags[tag] = s.Tags[tag] || carried
		s.tagUses[tag]++
	}
}

// DropTags undoes UseTags, and forgets each tag that nothing names any more.
func (s *State) DropTags(tags []string) {
	for _, tag := range tags {
		if s.tagUses[tag]--; s.tagUses[tag] <= 0 {
			delete(s.tagUses, tag)
			delete(s.Tags, tag)
		}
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
