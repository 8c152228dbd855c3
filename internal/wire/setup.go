package wire

// MaxSetup is the most bytes that an encoded setup may have.
const MaxSetup = 1 << 24

// SetupPart is a piece of an encoded setup. One with no bytes, at the setup's
// end, only says that its packet cannot be read without the setup.
type SetupPart struct {
	Version      uint64 // rises whenever the rules or the manifest change
	Size, Offset int
	Bytes        []byte
}

// MaxSetupFrame is the most bytes that [Writer.SetupPart] writes besides the part's own.
const MaxSetupFrame = 3 + CloseBytes + 8 + 4 + 4

// SetupPart writes a piece of the setup.
func (w *Writer) SetupPart(p SetupPart) {
	w.open(extensionSetup)
	w.buf = append(appendUint(appendUint(w.buf, p.Version), p.Size, p.Offset), p.Bytes...)
	w.Close()
}

func readSetupPart(r *reader) SetupPart {
	p := SetupPart{Version: r.uint("setup version", 1, MaxCounter), Size: int(r.uint("setup size", 1, MaxSetup))}
	p.Offset = int(r.uint("setup offset", 0, uint64(p.Size)))
	if p.Bytes = r.bytes("setup", len(r.packet)-r.offset); p.Offset+len(p.Bytes) > p.Size {
		r.fail("a part of the setup runs past its end")
	}
	return p
}

// Assembler puts a connection's setup together. The zero value has none of it.
type Assembler struct {
	version uint64
	bytes   []byte
}

// Take adds the part that a packet has, which must be newer than any packet
// applied. If bytes before the part are missing then ok is false, and the packet
// must be treated as lost. If the part completes a setup, that is returned.
func (a *Assembler) Take(p SetupPart) (setup []byte, ok bool) {
	if p.Version != a.version {
		if p.Offset > 0 {
			return nil, false
		}
		*a = Assembler{version: p.Version}
	}
	held := len(a.bytes)
	if p.Offset > held {
		return nil, false
	}
	if p.Offset+len(p.Bytes) > held {
		if a.bytes = append(a.bytes, p.Bytes[held-p.Offset:]...); len(a.bytes) == p.Size {
			return a.bytes, true
		}
	}
	return nil, true
}
