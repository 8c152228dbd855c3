package spelling_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/replay/internal/spelling"
)

func TestNearest(t *testing.T) {
	words := []string{"lock", "locked", "unlock", "door", "note", "open", "owner", "at"}
	for typed, meant := range map[string]string{
		"lokced": "locked", "LOCK": "lock", "dor": "door", "ownr": "owner", "opne": "open", "ta": "at",
		"unlock" + strings.Repeat("é", 1000): "unlock",
	} {
		assert.Equal(t, meant, spelling.Nearest(typed, slices.Values(words)), "%.20s", typed)
	}
	assert.Empty(t, spelling.Nearest("door", slices.Values([]string{})))
}

func TestATieDoesNotDependOnOrder(t *testing.T) {
	assert.Equal(t, "d1", spelling.Nearest("d3", slices.Values([]string{"d1", "d2"})))
	assert.Equal(t, "d1", spelling.Nearest("d3", slices.Values([]string{"d2", "d1"})))
}
