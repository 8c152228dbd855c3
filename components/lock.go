package components

// Lock says who may use an object.
type Lock struct {
	Owner    PlayerID
	Group    GroupID
	Secrets  Handle // the key and the code
	Locked   bool   // as the object was defined
	Override LockOverride
}

// Engaged reports whether the lock turns strangers away.
func (l Lock) Engaged() bool {
	return l.Override == OverrideLocked || l.Override == OverrideNone && l.Locked
}

// LockOverride is the host's decision to lock or unlock one object, whatever
// its definition says. The values are those of the state bytes.
type LockOverride uint8

// The lock overrides.
const (
	OverrideNone LockOverride = iota
	OverrideLocked
	OverrideUnlocked
)

// String returns "none", "locked" or "unlocked".
func (o LockOverride) String() string {
	return name(o, []string{OverrideNone: "none", OverrideLocked: "locked", OverrideUnlocked: "unlocked"})
}
