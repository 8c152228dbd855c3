package store

import "github.com/latchkey/latchkey/components"

// lockRow is an object's lock, and its share of the store's hash.
type lockRow struct {
	components.Lock
	share
}

// Most objects are walls, whose locks only name an owner and seldom change. So on
// the server the walls of one owner point to one lock, and keep no share of the
// hash. A wall gets a row of its own when it is touched.

// wallLock is the column that a wall has in place of a lockRow.
type wallLock struct{ row components.Handle }

type wallLockRow struct {
	lockRow
	walls int // how many have it in common; zero if it is one wall's own
}

type wallLocks struct {
	slab[wallLockRow]
	common map[components.Lock]components.Handle
	newest components.Handle // saves the map a lookup, since an owner's walls come together
}

func (o Object) wallLock() *wallLock { return (*wallLock)(o.get(o.store.columns.sharedLock)) }

func (o Object) lockRow() *lockRow {
	if row := o.get(o.store.columns.lock); row != nil {
		return (*lockRow)(row)
	}
	return &o.store.wallLocks.at(o.wallLock().row).lockRow
}

// sharesLock reports whether the object is a wall that has never been touched.
func (o Object) sharesLock() bool {
	w := o.wallLock()
	return w != nil && o.store.wallLocks.at(w.row).walls > 0
}

func (t *wallLocks) join(w *wallLock, lock components.Lock) {
	if t.newest == 0 || t.at(t.newest).Lock != lock {
		if t.newest = t.common[lock]; t.newest == 0 {
			t.set(&t.newest, wallLockRow{lockRow: lockRow{Lock: lock}}, false)
			t.common[lock] = t.newest
		}
	}
	w.row = t.newest
	t.at(w.row).walls++
}

func (t *wallLocks) leave(w *wallLock) {
	row := t.at(w.row)
	if row.walls == 1 {
		delete(t.common, row.Lock)
		t.newest = 0
	}
	if row.walls--; row.walls <= 0 {
		t.release(&w.row)
	}
	w.row = 0
}

// ownLock gives a wall that shares its lock a copy, and a share of the hash.
func (o Object) ownLock() {
	t, w := &o.store.wallLocks, o.wallLock()
	own := lockRow{*o.Lock(), o.hash()}
	t.leave(w)
	t.set(&w.row, wallLockRow{lockRow: own}, false)
}
