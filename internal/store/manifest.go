package store

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/schema"
)

// Limits of a manifest.
const (
	MaxComponents = 1024 // ours included, and one for each request and each system
	MaxRequests   = 256
	MaxReasons    = 128
	MaxSystems    = 256
	MaxBlueprints = 1024

	// FirstGameReason is the value of the first reason that a game names.
	FirstGameReason components.Reason = 128
)

// Sort is what a [Declaration] declares. The values are stored and sent, and never change.
type Sort uint8

// The sorts of declaration.
const (
	SortComponent Sort = iota + 1
	SortRequest
	SortReason
	SortSystem
)

// Admission is what a request must pass before its handler hears of it.
type Admission struct {
	Interval components.Ticks
	Lock     bool // the actor must pass the target's lock
	NoTarget bool
}

// Declaration is all that must be known of a game's component, request, reason
// or system in order to save, replay and send its state without the game's code.
type Declaration struct {
	Sort       Sort
	Layout     *schema.Layout // has the name, and the fields of a component or a request
	Visibility components.Visibility
	Admission  Admission
	Stage      components.Stage
}

// Visit lists the declaration's fields. [Manifest.Declare] checks them.
func (d *Declaration) Visit(c *codec.Coder) {
	if codec.Uint(c, "sort", &d.Sort); c.Reading() {
		d.Layout = &schema.Layout{}
	}
	d.Layout.Visit(c)
	switch d.Sort {
	case SortComponent:
		codec.Uint(c, "visible", &d.Visibility)
	case SortRequest:
		codec.Int(c, "interval", &d.Admission.Interval)
		codec.Bool(c, "lock", &d.Admission.Lock)
		codec.Bool(c, "no_target", &d.Admission.NoTarget)
	case SortSystem:
		codec.Uint(c, "stage", &d.Stage)
	}
}

// Column is a component's index in [Manifest.Components]. It depends on the
// order of declaration, so it must reach no hash and no file.
type Column uint16

// RequestType is one of our requests since format 1, or one of a game's.
type RequestType struct {
	Declaration
	Action    components.Action
	RateLimit Column // holds each actor's; ActionBuildBlueprint shares that of ActionBuild instead
}

// SystemType is one of a game's systems.
type SystemType struct {
	Declaration
	Timer Column
}

// Blueprint is an object that a client may ask to build.
type Blueprint struct {
	Name   string
	Object ObjectRecord
}

// Visit lists the blueprint's fields, secrets included.
func (b *Blueprint) Visit(c *codec.Coder) {
	codec.String(c, "blueprint", &b.Name)
	b.Object.Visit(c)
	VisitValues(c, &b.Object.With)
}

// Outline returns what a client needs for a preview, and nothing that is secret.
func (b *Blueprint) Outline() Blueprint {
	outline := ObjectRecord{Identity: b.Object.Identity, Placement: b.Object.Placement}
	outline.Door.Double = b.Object.Door.Double
	return Blueprint{b.Name, outline}
}

// Manifest is the registry of one world or replica. Its lists but for Blueprints
// only grow, so an index stays good. Only its methods and [Store.SetBlueprints] change it.
type Manifest struct {
	Components []Declaration
	Requests   []RequestType
	Reasons    []string // from FirstGameReason on
	Systems    []SystemType
	Blueprints []Blueprint // in order of name
	Revision   uint64      // rises with each change

	columns  map[string]Column
	requests map[string]int
	payloads *schema.Binding[payload]
}

// Column finds a component by its name.
func (m *Manifest) Column(name string) (Column, bool) {
	column, ok := m.columns[name]
	return column, ok
}

// Layout returns a component's name and fields.
func (m *Manifest) Layout(column Column) *schema.Layout { return m.Components[column].Layout }

// RequestNamed returns the index of a request in Requests.
func (m *Manifest) RequestNamed(name string) (int, bool) {
	index, ok := m.requests[name]
	return index, ok
}

// SystemNamed returns the index of a system in Systems, or -1.
func (m *Manifest) SystemNamed(name string) int {
	return slices.IndexFunc(m.Systems, func(s SystemType) bool { return s.Layout.Name == name })
}

// ReasonNamed returns one of the game's reasons.
func (m *Manifest) ReasonNamed(name string) (components.Reason, bool) {
	i := slices.Index(m.Reasons, name)
	return FirstGameReason + components.Reason(i), i >= 0
}

// ReasonName returns the name of one of the game's reasons, and nothing for any other.
func (m *Manifest) ReasonName(reason components.Reason) string {
	if reason >= FirstGameReason && int(reason-FirstGameReason) < len(m.Reasons) {
		return m.Reasons[reason-FirstGameReason]
	}
	return ""
}

// IsAnswer reports whether a server can answer a request with this reason.
func (m *Manifest) IsAnswer(reason components.Reason) bool {
	return reason <= components.ReasonListFull && reason != components.ReasonTimedOut || m.ReasonName(reason) != ""
}

// Blueprint finds a blueprint by its name.
func (m *Manifest) Blueprint(name string) (*ObjectRecord, bool) {
	i, ok := slices.BinarySearchFunc(m.Blueprints, name, func(b Blueprint, name string) int { return strings.Compare(b.Name, name) })
	if !ok {
		return nil, false
	}
	return &m.Blueprints[i].Object, true
}

// Declared returns what the manifest has under a declaration's sort and name, or nil.
func (m *Manifest) Declared(d *Declaration) *Declaration {
	name := d.Layout.Name
	if i, ok := m.columns[name]; ok && d.Sort == SortComponent {
		return &m.Components[i]
	}
	if i, ok := m.requests[name]; ok && d.Sort == SortRequest {
		return &m.Requests[i].Declaration
	}
	if d.Sort == SortSystem && m.SystemNamed(name) >= 0 {
		return &m.Systems[m.SystemNamed(name)].Declaration
	}
	if d.Sort == SortReason && slices.Contains(m.Reasons, name) {
		return d
	}
	return nil
}

// Resolve returns a declaration merged with what the manifest has under its
// name, and whether declaring it would change anything. It changes nothing itself.
func (m *Manifest) Resolve(d Declaration) (merged Declaration, isNews bool, err error) {
	if err := d.validate(); err != nil {
		return d, false, err
	}
	old := m.Declared(&d)
	if old == nil {
		return d, true, m.checkRoom(&d)
	}
	if IsOurs(d.Layout.Name) {
		d.Visibility = old.Visibility
	}
	if d.Layout, err = old.Layout.Merge(d.Layout); err != nil {
		return d, false, err
	}
	return d, d != *old, nil
}

func (d *Declaration) validate() error {
	err := cmp.Or(
		CheckRange("the sort of declaration", d.Sort, SortComponent, SortSystem),
		d.Layout.Validate(),
		CheckRange("visibility", d.Visibility, components.VisibleToNone, components.VisibleToManagers),
		CheckRange("interval in ticks", d.Admission.Interval, 0, MaxTicks),
	)
	switch {
	case err != nil:
		return err
	case d.Admission.Lock && d.Admission.NoTarget:
		return fmt.Errorf("%s has no target, and so no lock to pass", d.Layout.Name)
	case d.Sort == SortSystem:
		return cmp.Or(schema.CheckName(d.Layout.Name), CheckRange("stage", d.Stage, components.BeforeMoves, components.AfterTriggers))
	case d.Sort != SortComponent:
		return schema.CheckName(strings.TrimPrefix(d.Layout.Name, ours))
	}
	return nil
}

func (m *Manifest) checkRoom(d *Declaration) error {
	count, most, what := len(m.Components), MaxComponents, "components"
	_, hasColumn := m.columns[derivedName(d)]
	switch {
	case d.Sort == SortReason:
		count, most, what = len(m.Reasons), MaxReasons, "reasons"
	case count >= most && !hasColumn:
	case d.Sort == SortRequest:
		count, most, what = len(m.Requests), MaxRequests, "requests"
	case d.Sort == SortSystem:
		count, most, what = len(m.Systems), MaxSystems, "systems"
	}
	if count >= most {
		return fmt.Errorf("there is no room for %s: the limit is %d %s", d.Layout.Name, most, what)
	}
	return nil
}

// Declare adds a declaration, or merges it with the one of its name. After an error nothing has changed.
func (m *Manifest) Declare(d Declaration) error {
	d, isNews, err := m.Resolve(d)
	if err != nil || !isNews {
		return err
	}
	if old := m.Declared(&d); old != nil {
		*old = d
	} else {
		m.add(d, components.ActionCustom)
	}
	m.Revision++
	return nil
}

func (m *Manifest) add(d Declaration, action components.Action) {
	switch name := d.Layout.Name; d.Sort {
	case SortComponent:
		m.addComponent(d.Layout, d.Visibility)
	case SortRequest:
		m.requests[name] = len(m.Requests)
		m.Requests = append(m.Requests, RequestType{d, action, m.derive(&d, rateLimitFields())})
	case SortReason:
		m.Reasons = append(m.Reasons, name)
	case SortSystem:
		m.Systems = append(m.Systems, SystemType{d, m.derive(&d, timerFields())})
	}
}

func (m *Manifest) addComponent(layout *schema.Layout, visibility components.Visibility) Column {
	column := Column(len(m.Components))
	m.columns[layout.Name] = column
	m.Components = append(m.Components, Declaration{Sort: SortComponent, Layout: layout, Visibility: visibility})
	return column
}

// The prefixes of our own names.
const (
	ours            = "latchkey."
	timerPrefix     = ours + "timer."
	rateLimitPrefix = ours + "rate_limit."
)

// IsOurs reports whether a name is the library's and not a game's.
func IsOurs(name string) bool { return strings.HasPrefix(name, ours) }

// derivedName names the hidden component that holds a request's rate limits or a system's timers.
func derivedName(d *Declaration) string {
	switch d.Sort {
	case SortRequest:
		return rateLimitPrefix + d.Layout.Name
	case SortSystem:
		return timerPrefix + d.Layout.Name
	}
	return ""
}

func (m *Manifest) derive(d *Declaration, fields []schema.Field) Column {
	name := derivedName(d)
	if _, ok := m.columns[name]; !ok {
		m.addComponent(&schema.Layout{Name: name, Fields: fields}, components.VisibleToNone)
	}
	return m.columns[name]
}

// Declarations returns what a new store must be told, in order, to hold this
// one's state: all that the game declared, and those of our components that are in use.
func (s *Store) Declarations() []Declaration {
	m := &s.Manifest
	var all []Declaration
	for column, d := range m.Components {
		if !IsOurs(d.Layout.Name) || s.CountValues(Column(column)) > 0 {
			all = append(all, d)
		}
	}
	slices.SortFunc(all, func(a, b Declaration) int { return strings.Compare(a.Layout.Name, b.Layout.Name) })
	for _, request := range m.Requests {
		if request.Action == components.ActionCustom {
			all = append(all, request.Declaration)
		}
	}
	for _, name := range m.Reasons {
		all = append(all, Declaration{Sort: SortReason, Layout: &schema.Layout{Name: name}})
	}
	for _, system := range m.Systems {
		all = append(all, system.Declaration)
	}
	return all
}

// SetBlueprints replaces the blueprints with a copy of this list. After an error nothing has changed.
func (s *Store) SetBlueprints(list []Blueprint) error {
	if len(list) > MaxBlueprints {
		return fmt.Errorf("there are %d blueprints; the limit is %d", len(list), MaxBlueprints)
	}
	list = slices.SortedFunc(slices.Values(list), func(a, b Blueprint) int { return strings.Compare(a.Name, b.Name) })
	for i := range list {
		b := &list[i]
		if i > 0 && b.Name == list[i-1].Name {
			return fmt.Errorf("two blueprints are named %.80q", b.Name)
		}
		if err := cmp.Or(schema.CheckName(b.Name), b.Object.validateBlueprint(&s.Rules), s.CheckValues(b.Object.With)); err != nil {
			return fmt.Errorf("blueprint %.80q: %w", b.Name, err)
		}
	}
	s.Manifest.Blueprints = list
	s.Manifest.Revision++
	return nil
}
