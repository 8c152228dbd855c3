package wire

import (
	"math"

	"github.com/latchkey/latchkey/components"
)

// MaxInputs is how many inputs a client's packet can have.
const MaxInputs = 128

// Input is one tick of a player's wish to move.
type Input struct {
	Step components.Vec   // from wherever the actor then is; each part is within MaxStep
	Yaw  components.Angle // normalized
}

// MaxStep bounds each part of a step, and of a stride.
const MaxStep = maxSize

// Stride is how far an actor may move in a tick.
type Stride struct{ Ground, Vertical components.Length }

// StrideOf returns the least stride that holds a step.
func StrideOf(step components.Vec) Stride {
	square := int64(step.X)*int64(step.X) + int64(step.Z)*int64(step.Z)
	ground := int64(math.Sqrt(float64(square))) // IEEE 754 fixes its bits
	if ground*ground < square {
		ground++
	}
	return Stride{components.Length(ground), max(step.Y, -step.Y)}
}

// Clamp shortens a step to fit the stride. The server and a predicting client both call it.
func (s Stride) Clamp(step components.Vec) components.Vec {
	if ground := int64(StrideOf(step).Ground); ground > int64(s.Ground) {
		step.X = components.Length(int64(step.X) * int64(s.Ground) / ground)
		step.Z = components.Length(int64(step.Z) * int64(s.Ground) / ground)
	}
	step.Y = max(-s.Vertical, min(s.Vertical, step.Y))
	return step
}

// Self is the state of the client's own actor, to which it reconciles.
type Self struct {
	Actor  components.ID
	Input  uint64           // the last that the server has applied or passed over
	Age    components.Ticks // since then
	Queued int              // how many more it holds
	At     components.Vec
	Yaw    components.Angle
	Stride Stride // zero while it is dead or has no speed limit
}

// Self writes the state of the client's own actor.
func (w *Writer) Self(s *Self) {
	w.open(extensionSelf)
	b := appendUint(w.buf, uint64(s.Actor), s.Input, uint64(s.Age), uint64(s.Queued))
	w.buf = appendUint(appendYaw(appendPoint(b, s.At), s.Yaw), s.Stride.Ground, s.Stride.Vertical)
	w.Close()
}

func readSelf(r *reader) Self {
	return Self{
		Actor: r.id("id"), Input: r.uint("input", 0, MaxCounter), Age: r.ticks("age"), Queued: int(r.uint("queued", 0, math.MaxUint16)),
		At: r.point(), Yaw: r.yaw(), Stride: Stride{r.length("stride", 0, MaxStep), r.length("stride", 0, MaxStep)},
	}
}

// The first byte of a run of equal inputs: what differs from the run before, and how many more there are.
const (
	inputX = 1 << iota
	inputY
	inputZ
	inputYaw
	inputFlagBits = iota
	maxRun        = 1 << (8 - inputFlagBits)
)

// appendInputs writes the newest inputs that keep b within a length.
func appendInputs(b []byte, first uint64, inputs []Input, limit int) []byte {
	for count := min(len(inputs), MaxInputs); count > 0; count /= 2 {
		skipped := len(inputs) - count
		with, body := openExtension(b, extensionInputs)
		if with = closeExtension(appendRuns(appendUint(with, first+uint64(skipped)), inputs[skipped:]), body); len(with) <= limit {
			return with
		}
		b = with[:len(b)]
	}
	return b
}

func appendRuns(b []byte, inputs []Input) []byte {
	for last := (Input{}); len(inputs) > 0; {
		in, run := inputs[0], 1
		for run < min(len(inputs), maxRun) && inputs[run] == in {
			run++
		}
		change := in.Step.Sub(last.Step)
		b = append(b, byte(run-1)<<inputFlagBits|flagIf(change.X != 0, inputX)|flagIf(change.Y != 0, inputY)|
			flagIf(change.Z != 0, inputZ)|flagIf(in.Yaw != last.Yaw, inputYaw))
		for _, part := range [...]components.Length{change.X, change.Y, change.Z} {
			if part != 0 {
				b = appendFrom(b, 0, part)
			}
		}
		if in.Yaw != last.Yaw {
			b = appendYaw(b, in.Yaw)
		}
		last, inputs = in, inputs[run:]
	}
	return b
}

func (p *Reply) readInputs(r *reader) {
	p.FirstInput, p.Inputs = r.uint("first input", 1, MaxCounter-MaxInputs), p.Inputs[:0]
	for in := (Input{}); r.more(); {
		head := r.byte("input")
		for i, part := range [...]*components.Length{&in.Step.X, &in.Step.Y, &in.Step.Z} {
			if head&(inputX<<i) != 0 {
				*part = components.Length(r.from(int64(*part), "step", -int64(MaxStep), int64(MaxStep)))
			}
		}
		if head&inputYaw != 0 {
			in.Yaw = r.yaw()
		}
		for range 1 + head>>inputFlagBits {
			p.Inputs = append(p.Inputs, in)
		}
		if len(p.Inputs) > MaxInputs {
			r.fail("over %d inputs", MaxInputs)
		}
	}
}
