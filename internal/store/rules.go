package store

import (
	"cmp"
	"fmt"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/markup"
	"github.com/latchkey/latchkey/internal/shape"
)

// Rules are a world's numbers in ticks and millimetres. Package world documents each.
type Rules struct {
	TickRate     int
	Singleplayer bool

	Sizes       [components.KindSwitch + 1]components.Vec // by Kind, as format 1 lists them; read it with SizeOf
	TriggerSize components.Vec
	VehicleSize components.Vec
	ActorRadius components.Length
	ActorHeight components.Length

	Reach      components.Length
	Pace       [components.ActionBuild + 1]components.Ticks // by Action
	FloodDrops int
	CodeTries  int
	CodeWindow components.Ticks // the most that the first and last wrong code may be apart
	LockOut    components.Ticks
	Text       markup.Limits

	Cooldown    components.Ticks // from a change to the first toggle allowed
	Swing       components.Ticks
	LeafRecheck components.Ticks
	Barrier     shape.BarrierRule
	NoiseRadius components.Length
	CloseDelay  components.Ticks
	MaxOpen     components.Ticks
	Retrigger   components.Ticks
	MaxLinked   int
	LinkRange   components.Length

	BuildReach  components.Length
	BuildMargin components.Length
	GateRadius  components.Length
	GateBehind  components.Length
	GateBelow   components.Length

	RegionSize      components.Length
	ViewRegions     int
	ViewMargin      components.Length
	RequestsPerTick int
	RequestTimeout  components.Ticks

	// The added rules, and Text's VerticalTab and Strict. Zero is what the first release did.
	SealJoints     bool
	FlushBuilds    bool
	TrimBarriers   bool
	Sight          bool
	BuildScale     int
	ClaimRange     components.Length
	BuildsNeedRoom bool
	MountGap       components.Length
	StorageRecheck components.Ticks
	LockTries      int
	LockWindow     components.Ticks
	GuestsByCode   bool
	HideOwners     bool
	SecretRange    components.Length
	TimersWait     bool
	VehiclesStop   bool
}

// SizeOf returns the default size of a valid kind.
func (r *Rules) SizeOf(kind components.Kind) components.Vec {
	if int(kind) >= len(r.Sizes) {
		kind = components.KindSign
	}
	return r.Sizes[kind]
}

// NextLeafCheck returns the first tick, from the given one on, at which leaves
// that are off look for room: the end of the swing, and at intervals after it.
func (r *Rules) NextLeafCheck(a components.Animation, from components.Tick) components.Tick {
	interval := components.Tick(r.LeafRecheck)
	return a.EndsAt + (max(0, from-a.EndsAt)+interval-1)/interval*interval
}

// ruleVisitor either codes each rule or checks it against its range, so that
// no rule can be stored without being checked.
type ruleVisitor struct {
	coder *codec.Coder // nil when checking
	err   error
}

func rule[T ~int | ~int32](v *ruleVisitor, name string, value *T, least, most T) {
	if v.coder != nil {
		codec.Int(v.coder, name, value)
	} else {
		v.err = cmp.Or(v.err, CheckRange(name, *value, least, most))
	}
}

func (v *ruleVisitor) size(name string, size *components.Vec) {
	if v.coder != nil {
		codec.Vec(v.coder, name, size)
	} else {
		v.err = cmp.Or(v.err, checkSize(name, *size))
	}
}

// Visit lists the rules of format 1, on the same terms as [ObjectRecord.Visit].
func (r *Rules) Visit(c *codec.Coder) {
	codec.Bool(c, "singleplayer", &r.Singleplayer)
	codec.Bool(c, "lenient markup", &r.Text.Lenient)
	r.visitNumbers(&ruleVisitor{coder: c})
}

// Validate returns an error that names the first rule out of its range.
func (r *Rules) Validate() error {
	var v ruleVisitor
	r.visitNumbers(&v)
	for _, added := range r.added() {
		v.err = cmp.Or(v.err, CheckRange(added.name, added.get(), 0, added.most))
	}
	return v.err
}

func (r *Rules) visitNumbers(v *ruleVisitor) {
	const far = geom.MaxSize
	rule(v, "tick rate", &r.TickRate, 1, MaxTickRate)
	for kind := components.KindDoor; int(kind) < len(r.Sizes); kind++ {
		if kind != components.KindWall {
			v.size(fmt.Sprint(kind, " size"), &r.Sizes[kind])
		}
	}
	v.size("trigger size", &r.TriggerSize)
	v.size("vehicle size", &r.VehicleSize)
	rule(v, "actor radius", &r.ActorRadius, 1, geom.MaxRadius)
	rule(v, "actor height", &r.ActorHeight, 1, far)

	rule(v, "reach", &r.Reach, 0, far)
	for action := components.ActionToggle; action <= components.ActionBuild; action++ {
		rule(v, fmt.Sprint(action, " interval"), &r.Pace[action], 0, MaxTicks)
	}
	rule(v, "flood drops", &r.FloodDrops, 1, 250)
	rule(v, "code tries", &r.CodeTries, 1, MaxListLength)
	rule(v, "code window", &r.CodeWindow, 0, MaxTicks)
	rule(v, "lock-out", &r.LockOut, 0, MaxTicks)
	rule(v, "text bytes", &r.Text.MaxBytes, 0, MaxSignBytes)
	rule(v, "line breaks", &r.Text.MaxLineBreaks, 0, MaxSignBytes)
	rule(v, "open tags", &r.Text.MaxDepth, 0, MaxSignBytes)

	rule(v, "cooldown", &r.Cooldown, 0, MaxTicks)
	rule(v, "swing", &r.Swing, 0, MaxTicks)
	rule(v, "leaf recheck", &r.LeafRecheck, 1, MaxTicks)
	rule(v, "barrier margin", &r.Barrier.Margin, 0, MaxMargin)
	rule(v, "barrier thickness", &r.Barrier.Thickness, 1, MaxMargin)
	rule(v, "noise radius", &r.NoiseRadius, 0, far)
	rule(v, "close delay", &r.CloseDelay, 0, MaxTicks)
	rule(v, "max open", &r.MaxOpen, 0, MaxTicks)
	rule(v, "retrigger", &r.Retrigger, 0, MaxTicks)
	rule(v, "linked doors", &r.MaxLinked, 1, MaxLinked)
	rule(v, "link range", &r.LinkRange, 0, far)

	rule(v, "build reach", &r.BuildReach, 0, far)
	rule(v, "build margin", &r.BuildMargin, 0, MaxMargin)
	rule(v, "gate radius", &r.GateRadius, 0, MaxMargin)
	rule(v, "gate behind", &r.GateBehind, 0, MaxMargin)
	rule(v, "gate below", &r.GateBelow, 0, MaxMargin)

	rule(v, "region size", &r.RegionSize, components.Meter, far)
	rule(v, "view regions", &r.ViewRegions, 0, 7)
	rule(v, "view margin", &r.ViewMargin, 0, r.RegionSize/2)
	rule(v, "requests per tick", &r.RequestsPerTick, 1, 32)
	rule(v, "request timeout", &r.RequestTimeout, 1, MaxTicks)
}
