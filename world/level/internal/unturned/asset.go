package unturned

import (
	_ "embed"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/level/internal/plan"
)

//go:embed assets.txt
var assetTable string

// GUID is in the order of its hex digits.
type GUID [16]byte

// ParseGUID reads 32 hex digits, among which there may be dashes.
func ParseGUID(text string) (GUID, error) {
	digits, err := hex.DecodeString(strings.ReplaceAll(text, "-", ""))
	if err != nil || len(digits) != len(GUID{}) {
		return GUID{}, fmt.Errorf("%q is not a GUID of 32 hex digits", text)
	}
	return GUID(digits), nil
}

// Key names an asset. A save uses one of the two fields, and leaves the other zero.
type Key struct {
	ID   uint16
	GUID GUID
}

// String returns the key as a mapping would give it.
func (k Key) String() string {
	if k.GUID != (GUID{}) {
		return "asset " + hex.EncodeToString(k.GUID[:])
	}
	return "asset " + strconv.Itoa(int(k.ID))
}

// Asset is what a save leaves out about a barricade.
type Asset struct {
	Key
	Kind           world.Kind
	Double, Locked bool
}

// builtIn parses the embedded table, every row of which a test checks.
func builtIn() []Asset {
	var assets []Asset
	var like Asset
	for line := range strings.Lines(assetTable) {
		switch words := strings.Fields(line); {
		case len(words) == 0 || words[0] == "#":
		case line[0] != ' ':
			like = Asset{Kind: plan.KindNamed(words[0]), Double: strings.Contains(line, "double"), Locked: strings.Contains(line, "locked")}
		default:
			id, _ := strconv.ParseUint(words[0], 10, 16)
			like.GUID, _ = ParseGUID(words[1])
			like.ID = uint16(id)
			assets = append(assets, like)
		}
	}
	return assets
}

func index(assets []Asset) map[Key]Asset {
	byKey := map[Key]Asset{}
	for _, asset := range assets {
		byKey[Key{ID: asset.ID}], byKey[Key{GUID: asset.GUID}] = asset, asset
	}
	delete(byKey, Key{})
	return byKey
}
