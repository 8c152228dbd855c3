package server

import "fmt"

type constantError string

func (e constantError) Error() string { return string(e) }

// ErrInHook refuses a change that a hook tries to make in the middle of a tick.
const ErrInHook = constantError("a hook may read the world but not change it; do that after Step returns")

// ErrTorn refuses a change to a world whose last Step never finished.
const ErrTorn = constantError("a hook panicked and left a tick half done, so this world cannot go on; restore one from a snapshot or a recording")

// Barred returns why the world cannot be changed or saved now, or nil.
func (s *State) Barred() error {
	switch {
	case s.InHook:
		return ErrInHook
	case s.Torn:
		return ErrTorn
	}
	return nil
}

// BatchError says which of several objects was refused.
type BatchError struct {
	Index int
	Err   error
}

func (e *BatchError) Error() string { return fmt.Sprintf("object %d: %v", e.Index, e.Err) }

func (e *BatchError) Unwrap() error { return e.Err }
