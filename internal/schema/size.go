package schema

// MostBytes bounds the length of a valid layout's values.
func (l *Layout) MostBytes() (most int) {
	for _, f := range l.Fields {
		most += int(f.mostBytes())
	}
	return most
}
