package server

import "fmt"

type constantError string

func (e constantError) Error() string { return string(e) }

// ErrInHook refuses a change that a hook tries to make in the middle of a tick.
const ErrInHook = constantError("a hook may read the world but not change it; do that after Step returns")

// ErrInSystem refuses what a game's system or handler cannot do in the middle of a tick.
const ErrInSystem = constantError("a system or a handler may read the world, write components and give commands, and no more; do that after Step returns")

// ErrPoisoned refuses a change to a world whose last Step never finished.
const ErrPoisoned = constantError("a hook panicked and left a tick half done, or a system or a handler did, so this world cannot go on; restore one from a snapshot or a recording")

// Barred returns why the world cannot be stepped, given inputs or saved now, or nil.
func (s *State) Barred() error {
	switch {
	case s.InHook && s.Permission == MayCommand:
		return ErrInSystem
	case s.InHook:
		return ErrInHook
	case s.Poisoned:
		return ErrPoisoned
	}
	return nil
}

// BarredFrom is Barred for a command, which the game's code may be permitted within a tick.
func (s *State) BarredFrom(op Op) error {
	needs := MayCommand
	switch op {
	case OpSet, OpUnset:
		needs = MaySetValues
	case OpReserve, OpDeclare, OpSetRules, OpSetBlueprints:
		return s.Barred()
	}
	if s.InHook && s.Permission >= needs {
		return nil
	}
	return s.Barred()
}

// BatchError says which of several objects was refused.
type BatchError struct {
	Index int
	Err   error
}

func (e *BatchError) Error() string { return fmt.Sprintf("object %d: %v", e.Index, e.Err) }

func (e *BatchError) Unwrap() error { return e.Err }
