// Package source reads a level's files within limits, and parses JSON and XML
// into one kind of tree that knows its lines.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/latchkey/latchkey/internal/textfile"
)

// Limits on a level and the files it refers to, together.
const (
	MaxBytes = 128 << 20
	MaxFiles = 10_000
	MaxNodes = 4_000_000 // elements, attributes and values; a list of numbers is one
	MaxDepth = 128
)

// Files opens the files of one level. Like a bufio.Scanner it keeps the first
// error, so readers take values freely and look at Err when they finish.
type Files struct {
	fsys         fs.FS // nil is the operating system's
	parsed       map[string]*Node
	names        []string
	bytes, nodes int
	err          error
}

// New returns Files that read from fsys, or from the operating system if it is nil.
func New(fsys fs.FS) *Files { return &Files{fsys: fsys, parsed: map[string]*Node{}} }

// Err returns the first fault found in any of the files.
func (f *Files) Err() error { return f.err }

// Names returns the files that have been read, in order.
func (f *Files) Names() []string { return f.names }

func (f *Files) fail(name string, line int, cause error) {
	if f.err == nil {
		f.err = fmt.Errorf("%s:%d: %w", Printable(name), line, cause)
	}
}

// Printable quotes a file's name if it holds anything that a terminal would act on.
func Printable(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(name)
	}
	return name
}

// Read returns the bytes of a regular file.
func (f *Files) Read(name string) ([]byte, error) {
	data, err := f.read(name)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", Printable(name), err)
	}
	f.names = append(f.names, name)
	return data, nil
}

func (f *Files) read(name string) ([]byte, error) {
	stat, open := os.Stat, func(name string) (fs.File, error) { return os.Open(name) }
	if f.fsys != nil {
		if !fs.ValidPath(name) {
			return nil, errors.New("is outside the file system being read")
		}
		stat, open = func(name string) (fs.FileInfo, error) { return fs.Stat(f.fsys, name) }, f.fsys.Open
	}
	// Look before opening, because opening a pipe blocks.
	info, err := stat(name)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("is a directory")
	case !info.Mode().IsRegular():
		return nil, errors.New("is a device or a pipe, not a regular file")
	case info.Size() == 0:
		return nil, errors.New("is empty")
	case info.Size() > int64(MaxBytes-f.bytes):
		return nil, fmt.Errorf("is too large: a level's files may hold %d MiB in all", MaxBytes>>20)
	}
	file, err := open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := make([]byte, info.Size())
	f.bytes += len(data)
	_, err = io.ReadFull(file, data)
	return data, err
}

// Parse returns the root of a JSON or XML file, or nil after a fault.
func (f *Files) Parse(name string, data []byte) *Node {
	text, err := textfile.Decode(data)
	if textErr, ok := errors.AsType[*textfile.Error](err); ok {
		f.fail(name, textErr.Line, errors.New(textErr.Cause))
		return nil
	}
	doc := &document{files: f, name: name, text: string(text)}
	var root Node
	switch start := bytes.TrimLeft(text, space); {
	case bytes.HasPrefix(start, []byte("{")):
		root = parseJSON(doc, text)
	case bytes.HasPrefix(start, []byte("<")):
		root = parseXML(doc)
	default:
		doc.fail(len(text)-len(start), fmt.Errorf("not a level file: it starts with %.24q, which is neither a JSON object nor XML", start))
	}
	if f.err != nil {
		return nil
	}
	f.parsed[filepath.Clean(name)] = &root
	return &root
}

// Follow returns the root of the file that a value names, or nil after a fault.
// A file is parsed once, so two references to it give the same pointer.
func (n *Node) Follow() *Node { return n.Open(n.Text()) }

// Open is [Node.Follow] for a path that is relative to the node's file.
func (n *Node) Open(path string) *Node {
	root, err := n.TryOpen(path)
	n.Check(err)
	return root
}

// TryOpen is [Node.Open] that leaves it to the caller if the file cannot be read.
func (n *Node) TryOpen(path string) (root *Node, unreadable error) {
	if n.Failed() {
		return root, nil
	}
	f := n.doc.files
	name := f.resolve(n.doc.name, path)
	switch known := f.parsed[filepath.Clean(name)]; {
	case known != nil && known.doc == n.doc:
		return nil, errors.New("the file refers to itself")
	case known != nil:
		return known, nil
	case len(f.parsed) >= MaxFiles:
		return nil, fmt.Errorf("a level may have %d files at most", MaxFiles)
	}
	data, err := f.Read(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", n.Name(), err)
	}
	return f.Parse(name, data), nil
}

// Neighbours returns the names in the directory of the node's file, sorted.
func (n *Node) Neighbours() []string {
	if n.Failed() {
		return nil
	}
	f, list := n.doc.files, os.ReadDir
	if f.fsys != nil {
		list = func(dir string) ([]fs.DirEntry, error) { return fs.ReadDir(f.fsys, dir) }
	}
	entries, err := list(f.resolve(n.doc.name, "."))
	n.Check(err)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names
}

func (f *Files) resolve(from, reference string) string {
	reference = strings.ReplaceAll(reference, `\`, "/")
	switch {
	case path.IsAbs(reference) || filepath.IsAbs(reference):
		return reference
	case f.fsys != nil:
		return path.Join(path.Dir(from), reference)
	}
	// Not Join, whose cleaning of ".." goes wrong past a symbolic link.
	dir, _ := filepath.Split(from)
	return dir + reference
}
