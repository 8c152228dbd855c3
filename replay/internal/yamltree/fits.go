package yamltree

// Fits reports whether a text has no more values than [Parse] takes, without parsing it.
func Fits(text []byte) bool { return checkCount(text) == nil }
