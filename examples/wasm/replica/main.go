//go:build js && wasm

// Replica puts the Go replica in a page's reach. It has the calls that a small
// game needs; add those that yours does. ../replica.mjs is its other half.
package main

import (
	"syscall/js"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

func main() {
	js.Global().Set("newLatchkeyReplica", export(func(args []js.Value) (any, error) {
		view, err := replica.New(replica.Config{Epoch: uint32(args[0].Int()), Reliable: args[1].Truthy()})
		return methods(view), err
	}))
	select {}
}

// export returns an error as an Error, since Go cannot throw one.
func export(call func(args []js.Value) (any, error)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		result, err := call(args)
		if err != nil {
			return js.Global().Get("Error").New(err.Error())
		}
		return result
	})
}

func methods(view *replica.Replica) map[string]any {
	return map[string]any{
		"receive": export(func(args []js.Value) (any, error) {
			packet := make([]byte, args[0].Length())
			js.CopyBytesToGo(packet, args[0])
			return nil, view.Receive(packet)
		}),
		"step": export(func([]js.Value) (any, error) {
			events := []any{}
			for _, e := range view.Step() {
				events = append(events, map[string]any{"event": e.Kind.String(), "target": uint32(e.Target), "predicted": e.Predicted, "at": array(e.At)})
			}
			return events, nil
		}),
		"move": export(func(args []js.Value) (any, error) {
			meters := func(i int) float64 { return args[0].Index(i).Float() / float64(world.Meter) }
			return nil, view.Move(world.Meters(meters(0), meters(1), meters(2)), world.Angle(args[1].Int()))
		}),
		"use": export(func([]js.Value) (any, error) {
			id, _ := view.NearestFor(view.Me())
			door, _ := view.Object(id)
			request, err := view.Predict(view.Me(), world.Request{Action: world.ActionToggle, Target: id, Open: !door.Open})
			return uint32(request), err
		}),
		"packet": export(func([]js.Value) (any, error) {
			packet, err := view.AppendPacket(nil, 0)
			bytes := js.Global().Get("Uint8Array").New(len(packet))
			js.CopyBytesToJS(bytes, packet)
			return bytes, err
		}),
		"self": export(func([]js.Value) (any, error) { return uint32(view.Self()), nil }),
		"pose": export(func(args []js.Value) (any, error) {
			at, yaw, _ := view.Pose(world.ID(args[0].Int()), args[1].Float())
			return map[string]any{"at": array(at), "yaw": int32(yaw)}, nil
		}),
		"object": export(func(args []js.Value) (any, error) {
			id := world.ID(args[0].Int())
			o, _ := view.Object(id)
			return map[string]any{
				"kind": o.Kind.String(), "at": array(o.At), "yaw": int32(o.Yaw), "size": array(o.Size), "progress": view.Progress(id, args[1].Float()),
			}, nil
		}),
	}
}

func array(v world.Vec) []any { return []any{int32(v.X), int32(v.Y), int32(v.Z)} }
