// Package unturned reads Unturned's Barricades.dat.
package unturned

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/latchkey/latchkey/world/level/internal/plan"
)

// The versions of the file, by what each first had.
const (
	oldest          = 8
	withEulerAngles = 10
	withVehicleIDs  = 14
	withInstanceIDs = 15
	withTrainCars   = 16
	withGUIDs       = 17
	withBuilds      = 18
	withFineAngles  = 19
	newest          = 19
)

const regions = 64 * 64

// Is reports whether data is binary, since a save has no magic number. Its
// version is a control character, and its empty regions make runs of zeros that
// UTF-16 never has.
func Is(data []byte) bool {
	switch first := data[0]; {
	case bytes.IndexByte([]byte("{<\xEF\xFE\xFF"), first) >= 0 || bytes.HasPrefix(data, []byte("\x00\x00\xFE\xFF")):
		return false
	case first > 0 && first < ' ' && first != '\t' && first != '\n' && first != '\r':
		return true
	}
	return bytes.Contains(data, []byte{0, 0, 0})
}

type record struct {
	asset    Key
	instance uint32
	state    []byte
	position [3]float64 // in metres
	angles   [3]float64 // pitch, yaw and roll in degrees
	build    uint8
}

// decoder keeps its first error, and gives zeros after it.
type decoder struct {
	data    []byte
	at      int
	version uint8
	err     error
}

// Read puts a save's barricades on the plan. Assets add to the game's own.
func Read(p *plan.Plan, data []byte, assets []Asset) error {
	d := &decoder{data: data}
	if d.version = d.u8(); d.version < oldest || d.version > newest {
		return fmt.Errorf("not a level file: it is not text, and as a Barricades.dat its version, %d, is outside %d to %d", d.version, oldest, newest)
	}
	d.take(4) // when it was saved
	d.since(withInstanceIDs, 4)
	b := builder{p, d.version, index(builtIn()), index(assets)}
	for region := range regions {
		for n := d.u16(); n > 0 && d.err == nil; n-- {
			if r := d.record(); d.err == nil {
				b.add(r)
				d.err = p.Full()
			}
		}
		if d.err != nil {
			return fmt.Errorf("%w, in region %d of %d", d.err, region+1, regions)
		}
	}
	p.Count(plan.Skipped("barricade", "on vehicles, whose positions the file does not hold"), "", d.skipVehicles())
	if d.err != nil {
		return fmt.Errorf("%w, in the list of vehicles", d.err)
	}
	if extra := len(data) - d.at; extra > 0 {
		return fmt.Errorf("trailing bytes: a version %d save ends at byte %d, and the file has %d more", d.version, d.at, extra)
	}
	return nil
}

func (d *decoder) skipVehicles() (barricades int) {
	for range d.u16() {
		d.since(withVehicleIDs, 4)
		d.since(withTrainCars, 1)
		for n := d.u16(); n > 0 && d.err == nil; n-- {
			d.record()
			barricades++
		}
	}
	return barricades
}

func (d *decoder) record() record {
	var r record
	if d.version >= withGUIDs {
		r.asset.GUID = d.guid()
	} else {
		r.asset.ID = d.u16()
	}
	if d.version >= withInstanceIDs {
		r.instance = d.u32()
	}
	d.take(2) // health
	r.state = d.take(int(d.u16()))
	r.position = [3]float64{d.f32(), d.f32(), d.f32()}
	if d.version >= withFineAngles {
		r.angles = [3]float64{d.f32(), d.f32(), d.f32()}
	} else {
		r.angles = [3]float64{2 * float64(d.u8()), 2 * float64(d.u8()), 2 * float64(d.u8())}
	}
	d.take(8 + 8 + 4) // who placed it, and when they were last seen; its lock goes by the state
	if d.version >= withBuilds {
		r.build = d.u8()
	}
	return r
}

// guid undoes .NET's order, in which the first three groups are little-endian.
func (d *decoder) guid() (guid GUID) {
	if size := d.u16(); int(size) != len(guid) && d.err == nil {
		d.err = fmt.Errorf("damaged: the GUID at byte %d has %d bytes, not %d", d.at-2, size, len(guid))
	}
	b := d.take(len(guid))
	copy(guid[copy(guid[:], []byte{b[3], b[2], b[1], b[0], b[5], b[4], b[7], b[6]}):], b[8:])
	return guid
}

func (d *decoder) take(n int) []byte {
	if n > len(d.data)-d.at && d.err == nil {
		d.err = fmt.Errorf("truncated: the save ends after %d bytes", len(d.data))
	}
	if d.err != nil {
		return make([]byte, n)
	}
	d.at += n
	return d.data[d.at-n : d.at]
}

// since skips a field that older versions lack.
func (d *decoder) since(version uint8, size int) {
	if d.version >= version {
		d.take(size)
	}
}

func (d *decoder) u8() uint8    { return d.take(1)[0] }
func (d *decoder) u16() uint16  { return binary.LittleEndian.Uint16(d.take(2)) }
func (d *decoder) u32() uint32  { return binary.LittleEndian.Uint32(d.take(4)) }
func (d *decoder) f32() float64 { return float64(math.Float32frombits(d.u32())) }
