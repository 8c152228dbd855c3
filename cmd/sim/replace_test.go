package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFileIsReplacedWholeOrNotAtAll(t *testing.T) {
	path, broken := save(t, "out", "old"), errors.New("broken")
	for _, c := range []struct {
		err  error
		want string
	}{{broken, "old"}, {nil, "new"}} {
		assert.Equal(t, c.err, replaceFile(path, func(w io.Writer) error {
			_, err := io.WriteString(w, "new")
			require.NoError(t, err)
			return c.err
		}))
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, c.want, string(data))
		files, err := os.ReadDir(filepath.Dir(path))
		require.NoError(t, err)
		assert.Len(t, files, 1, "no draft is left")
	}
}

func TestAFailedReplacementNamesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "out")
	assert.ErrorContains(t, replaceFile(path, func(io.Writer) error { return nil }), "writing "+path+": ")
}
