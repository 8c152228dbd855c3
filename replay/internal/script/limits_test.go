package script_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/replay/internal/script"
)

func TestLimitsOfValues(t *testing.T) {
	name, number := strings.Repeat("a", 1024), "1."+strings.Repeat("0", 62)
	for _, c := range []struct{ form, most, over, message string }{
		{"objects: [{id: %s, kind: door}]", name, name + "a", "1: id must be a name of 1 to 1024 bytes"},
		{"objects: [{id: a, kind: door, yaw: %s}]", number, number + "0", "1: yaw must be a number"},
		{cast + "steps: [{tick: 1, do: join, actor: guest, latency: %s}]", "3600", "3600.001", "3: latency must be a number of seconds from 0 to 3600"},
		{cast + "steps: [{tick: 1, do: join, actor: guest, jitter: %s}]", "3600", "3600.001", "3: jitter must be a number of seconds from 0 to 3600"},
	} {
		parse(t, fmt.Sprintf(c.form, c.most))
		_, err := script.Parse("s.yaml", fmt.Appendf(nil, c.form, c.over))
		assert.ErrorContains(t, err, "s.yaml:"+c.message)
	}
}
