package replica

import (
	"errors"
	"fmt"

	"github.com/latchkey/latchkey/internal/schema"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/world"
)

// binding checks that a Go struct can stand for its namesake in a manifest, if it has one.
type binding func(*store.Manifest) error

// bind returns the binding of T, which from now on every manifest must fit.
func bind[T any](r *Replica, sort store.Sort, name string) (*schema.Binding[T], error) {
	b, err := schema.Bind[T](name)
	if err != nil {
		return nil, err
	}
	fits := func(m *store.Manifest) error {
		if d := m.Declared(&store.Declaration{Sort: sort, Layout: b.Layout}); d != nil {
			return b.Fits(d.Layout)
		}
		return nil
	}
	if err := fits(&r.store.Manifest); err != nil {
		return nil, err
	}
	r.bindings = append(r.bindings, fits)
	return b, nil
}

// Component reads one of the game's components on a replica. Make one with [Bind].
type Component[T any] struct {
	replica *Replica
	binding *schema.Binding[T]
}

// Bind returns the accessor of the component that the server registered under a
// name. It may be called before the first packet, and lasts through Reconnect.
//
// Fields are matched by name, so T need not be the server's struct: one that the
// server lacks is zero, and one that T lacks is passed over. One of another type
// is an error that names it, from Bind or else from [Replica.Receive].
func Bind[T any](r *Replica, name string) (*Component[T], error) {
	b, err := bind[T](r, store.SortComponent, name)
	if err != nil {
		return nil, fmt.Errorf("component %.80q: %w", name, err)
	}
	return &Component[T]{r, b}, nil
}

// Get returns the component of an object or an actor, and whether this client is
// shown one. [world.EventComponentAdded], [world.EventComponentChanged] and
// [world.EventComponentRemoved] say when to look again.
func (c *Component[T]) Get(id world.ID) (value T, ok bool) {
	s := c.replica.store
	if column, declared := s.Manifest.Column(c.binding.Layout.Name); declared {
		return store.NewTyped(s, column, c.binding).Get(id)
	}
	return value, false
}

// RequestType makes one of the game's own requests on a replica. Make one with [BindRequest].
type RequestType[T any] struct {
	replica *Replica
	binding *schema.Binding[T]
}

// BindRequest is [Bind] for the payload of the request that the server handles under a name.
func BindRequest[T any](r *Replica, name string) (*RequestType[T], error) {
	b, err := bind[T](r, store.SortRequest, name)
	if err != nil {
		return nil, fmt.Errorf("request %.80q: %w", name, err)
	}
	return &RequestType[T]{r, b}, nil
}

// Request returns a request for [Replica.Submit] or [Replica.Can]. It is an
// error if the payload does not fit, the server does not handle such requests, or the replica is not [Replica.Ready].
func (t *RequestType[T]) Request(target world.ID, payload T) (world.Request, error) {
	request := world.Request{Action: world.ActionCustom, Target: target, Name: t.binding.Layout.Name}
	if !t.replica.Ready() {
		return world.Request{}, errors.New("the server has yet to say which requests it handles; wait for Ready")
	}
	if err := t.replica.checkProtocol(request.Action); err != nil {
		return world.Request{}, err
	}
	manifest := &t.replica.store.Manifest
	index, ok := manifest.RequestIndex(&request)
	if !ok {
		return world.Request{}, fmt.Errorf("the server handles no request named %s", request.Name)
	}
	var scratch [64]byte
	data, err := t.binding.Append(scratch[:0], manifest.Requests[index].Layout, &payload, nil)
	if err != nil {
		return world.Request{}, err
	}
	request.Payload = t.binding.Strings.Of(data)
	return request, nil
}

// Field is one field of a component as text, for inspectors and logs.
type Field struct {
	Name  string // the component's and the field's, such as "health.points"
	Value string // such as 12, true, "text" or [1, 2]
}

// Fields returns the fields of every component that this client is shown of an
// object or an actor, in order of component. One with no fields gives its name and true.
func (r *Replica) Fields(id world.ID) []Field {
	var fields []Field
	for column, data := range r.store.Values(id) {
		for _, f := range r.store.Manifest.Layout(column).Describe(data) {
			fields = append(fields, Field(f))
		}
	}
	return fields
}

// ReasonName returns the name of a reason, whether it is ours or the game's.
func (r *Replica) ReasonName(reason world.Reason) string {
	if name := r.store.Manifest.ReasonName(reason); name != "" {
		return name
	}
	return reason.String()
}
