package store

// Portable is a component's value with its declaration, which is enough for any
// world to take it. It is what a world.Value is underneath.
type Portable struct {
	declaration Declaration
	data        string
	err         error // why it could not be made
}

// NewPortable returns a value of a declared component, as a copy of data.
func NewPortable(d Declaration, data []byte, err error) Portable {
	return Portable{d, string(data), err}
}

// Parts undoes NewPortable. The bytes must not be changed.
func (p Portable) Parts() (Declaration, []byte, error) { return p.declaration, BytesOf(p.data), p.err }

// IsPortable reports whether a component is part of a definition as it stands:
// a game's own, or a lock's guests. The rest of ours are timers, or have fields of their own there.
func (s *Store) IsPortable(column Column) bool {
	return !IsOurs(s.Manifest.Layout(column).Name) || column == s.BuiltIn.Guests.Column
}
