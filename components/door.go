package components

// Door is the state machine that all five kinds of door share.
type Door struct {
	ReadyAt Tick // toggles before this tick are refused for the cooldown
	Link    ID   // the first of the doors that change with this one, which may be itself
	Open    bool
	Bolted  bool
	Double  bool
}

// Animation gives the pose of a door's leaves as a function of time.
type Animation struct {
	EndsAt Tick // when the leaves reach the pose that Door.Open asks for
	Swing  Ticks
}

// Remaining returns how much of the swing is left at a tick.
func (a Animation) Remaining(now Tick) Ticks {
	return Ticks(max(0, min(a.EndsAt-now, Tick(a.Swing))))
}

// Collider says whether a door's leaves are solid. The barrier needs no field,
// since it is solid exactly while the door is closed.
type Collider struct {
	Leaves bool

	// What events last said, so that a tick reports only its net change.
	ReportedLeaves  bool
	ReportedBarrier bool
}

// Trigger opens a door for the actors near it. Linked doors pool their
// occupants, so their triggers all hold the same CloseAt, Occupants and Roll.
type Trigger struct {
	CloseAt    Tick   // zero when no timer runs
	Roll       uint64 // a hash of who the occupants are
	Occupants  uint32
	Size       Vec
	Tags       Handle
	CloseDelay Ticks
	MaxOpen    Ticks // zero is never
	Classes    ClassSet
	AutoClose  bool
	Review     Review
}

// Review is why a trigger is waiting for its stage of the tick. A greater
// value includes the lesser ones.
type Review uint8

// The reasons to look at a trigger again.
const (
	ReviewNone  Review = iota
	ReviewCount        // its occupants may have changed
	ReviewReact        // it is new or its bolt was released: it reacts even if they have not
)
