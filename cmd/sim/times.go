package main

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// span is a length of time on the command line: a [time.Duration], which may start with whole days.
type span time.Duration

func (s *span) UnmarshalText(text []byte) error {
	days, rest := "0", string(text)
	if before, after, found := strings.Cut(rest, "d"); found {
		days, rest = before, cmp.Or(after, "0")
	}
	const day = 24 * time.Hour
	count, daysErr := strconv.ParseUint(days, 10, 16)
	d, err := time.ParseDuration(rest)
	if cmp.Or(daysErr, err) != nil || d < 0 || d > math.MaxInt64-time.Duration(count)*day {
		return fmt.Errorf("%q is no length of time, such as 90m or 7d", text)
	}
	*s = span(time.Duration(count)*day + d)
	return nil
}

// moment is a time on the command line.
type moment struct{ at time.Time }

func (m *moment) UnmarshalText(text []byte) (err error) {
	if ago := span(0); ago.UnmarshalText(text) == nil {
		m.at = time.Now().Add(-time.Duration(ago))
		return nil
	}
	for _, layout := range []string{time.RFC3339, time.DateTime, "2006-01-02 15:04", time.DateOnly} {
		if m.at, err = time.ParseInLocation(layout, string(text), time.Local); err == nil {
			return nil
		}
	}
	return fmt.Errorf("%q is neither a time, such as 2030-01-31T18:00:00Z, nor how long ago, such as 90m or 7d", text)
}
