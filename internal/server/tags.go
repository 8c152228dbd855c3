package server

import "slices"

// Tags says, of each tag that a trigger or an actor has named, whether an actor
// ever carried it. It feeds a warning and no rule, so it is outside the hash.
type Tags map[string]bool

// Want notes the tags that a trigger lists.
func (t Tags) Want(tags []string) {
	for _, tag := range tags {
		if !t[tag] {
			t[tag] = false
		}
	}
}

// Carry notes the tags that an actor carries.
func (t Tags) Carry(tags []string) {
	for _, tag := range tags {
		t[tag] = true
	}
}

// Unused returns, in order, the tags that were wanted and never carried.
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
