package replica

import (
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/world"
)

// setup is what a connection has of the server's rules and manifest.
type setup struct {
	assembler wire.Assembler
	complete  bool           // one has come whole
	columns   []store.Column // by the number of a component in packets, less one
}

// takeSetup checks what decoding could not, and takes the packet's part of the
// setup. A packet that needs a part which was lost is not usable. After an error nothing has changed.
func (r *Replica) takeSetup(u *wire.Update) (usable bool, err error) {
	next, whole := r.setup, []byte(nil)
	if u.HasSetup {
		if whole, usable = next.assembler.Take(u.Setup); !usable {
			return false, nil
		}
	}
	if whole == nil {
		if err := checkValues(r.store, next.columns, u.Values); err != nil {
			return false, err
		}
		r.setup = next
		return true, nil
	}
	told, err := wire.DecodeSetup(whole)
	if err == nil {
		err = r.trySetup(told, u.Values)
	}
	if err != nil {
		return false, err
	}
	next.columns, _ = declare(r.store, told) // it was tried
	r.withdraw(next.columns)
	if r.setup.complete && told.Rules.HideOwners != r.store.Rules.HideOwners {
		r.expectOwners()
	}
	r.setup, r.setup.complete = next, true
	r.setRules(told.Rules)
	return true, nil
}

// trySetup applies a setup to an empty store that knows what the replica's does.
func (r *Replica) trySetup(told *wire.Setup, values []wire.Values) error {
	trial, known := store.New(told.Rules, store.Client), wire.Setup{Reasons: r.store.Manifest.Reasons}
	known.Components = r.store.Manifest.Components
	for _, request := range r.store.Manifest.Requests {
		known.Requests = append(known.Requests, request.Declaration)
	}
	_, _ = declare(trial, &known) // the replica's store took them
	columns, err := declare(trial, told)
	if err != nil {
		return fmt.Errorf("%w: the setup: %w", wire.ErrMalformed, err)
	}
	for _, fits := range r.bindings {
		if err := fits(&trial.Manifest); err != nil {
			return err
		}
	}
	return checkValues(trial, columns, values)
}

// declare adds a setup's declarations to a store's manifest, and returns the columns of its components.
func declare(s *store.Store, told *wire.Setup) (columns []store.Column, err error) {
	m := &s.Manifest
	for _, d := range slices.Concat(told.Components, told.Requests) {
		if err := m.Declare(d); err != nil {
			return nil, err
		}
		if column, ok := m.Column(d.Layout.Name); ok && d.Sort == store.SortComponent {
			columns = append(columns, column)
		}
	}
	m.Reasons, m.Blueprints = told.Reasons, told.Blueprints
	return columns, nil
}

func checkValues(s *store.Store, columns []store.Column, records []wire.Values) error {
	for _, record := range records {
		for _, v := range record.List {
			if int(v.Component) > len(columns) {
				return fmt.Errorf("%w: the setup has no component %d", wire.ErrMalformed, v.Component)
			}
			if _, err := s.CheckValue(store.Value{Name: s.Manifest.Layout(columns[v.Component-1]).Name, Data: v.Bytes}); err != nil {
				return fmt.Errorf("%w: %w", wire.ErrMalformed, err)
			}
		}
	}
	return nil
}

// withdraw removes the components that the server no longer shows to anyone.
func (r *Replica) withdraw(shown []store.Column) {
	for _, column := range r.setup.columns {
		if slices.Contains(shown, column) {
			continue
		}
		for _, id := range r.store.AppendOwnersOf(nil, column) {
			r.removeValue(id, column)
		}
	}
}

// welcome takes the few rules that a welcome has. It comes again when they change.
func (r *Replica) welcome(told *store.Rules) {
	rules := r.store.Rules
	rules.TickRate, rules.Singleplayer, rules.RequestTimeout = told.TickRate, told.Singleplayer, told.RequestTimeout
	rules.RegionSize, rules.Reach, rules.Barrier = told.RegionSize, told.Reach, told.Barrier
	rules.ActorRadius, rules.ActorHeight, rules.VehicleSize = told.ActorRadius, told.ActorHeight, told.VehicleSize
	r.setRules(rules)
	r.roundTrip.welcomed(r.steps)
}

func (r *Replica) setRules(rules store.Rules) {
	if rules != r.store.Rules {
		r.store.Refile(func() { r.store.Rules = rules })
		r.roundTrip.welcomedAt = r.steps
	}
}

// provisionalRules serve until packets bring the server's. Protocol 1 never brings the corrections.
func provisionalRules() store.Rules {
	defaults := world.DefaultRules()
	return store.Rules{
		RequestTimeout: 50, LeafRecheck: 1,
		ActorRadius: defaults.ActorRadius, ActorHeight: defaults.ActorHeight, VehicleSize: defaults.VehicleSize,
		SealJoints: defaults.SealJoints, TrimBarriers: defaults.TrimBarriers,
	}
}

// Ready reports whether the replica has the server's rules and, under protocol 2,
// its components, requests, reasons and blueprints, which can take several packets.
func (r *Replica) Ready() bool { return r.protocol == wire.Protocol1 || r.setup.complete }

// Blueprints returns what the client may ask to build with [world.ActionBuildBlueprint],
// in order of name. Each Object has its Kind, Type, Size and Double.
func (r *Replica) Blueprints() []world.Blueprint {
	var list []world.Blueprint
	for _, b := range r.store.Manifest.Blueprints {
		o := &b.Object
		list = append(list, world.Blueprint{Name: b.Name, Object: world.Object{Kind: o.Kind, Type: o.Type, Size: o.Placement.Size, Double: o.Door.Double}})
	}
	return list
}
