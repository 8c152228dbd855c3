package contract

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const listing = root + "/docs/api.txt"

var addToListing = flag.Bool("add", false, "add new exports to docs/api.txt")

// Nothing leaves the listing: a program written against it must keep working.
func TestExportedAPIMatchesItsListing(t *testing.T) {
	text, err := os.ReadFile(listing)
	require.NoError(t, err)
	listed := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	exported := exportedAPI(t)

	assert.Empty(t, without(listed, exported), "these were removed or changed, which breaks users")
	added := without(exported, listed)
	if !*addToListing {
		assert.Empty(t, added, "if these are to be kept for good, run: go test ./internal/contract -add")
		return
	}
	listed = slices.Sorted(slices.Values(append(listed, added...)))
	require.NoError(t, os.WriteFile(listing, []byte(strings.Join(listed, "\n")+"\n"), 0o644))
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}

// exportedAPI describes each symbol that a program outside the module can use.
// Packages systems and tooling are left out, since they deal in internal types.
func exportedAPI(t *testing.T) (lines []string) {
	files := map[string]string{}
	var public []string
	private := regexp.MustCompile(`/(internal|cmd|examples|systems|tooling)(/|$)`)
	for _, line := range goTool(t, "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}", "./components", "./world/...", "./replay/...", "./cluster/...", "./bench") {
		path, file, _ := strings.Cut(line, " ")
		if files[path] = file; strings.HasPrefix(path, module) && !private.MatchString(path) {
			public = append(public, path)
		}
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(files[path]) })
	for _, path := range public {
		pkg, err := compiled.Import(path)
		require.NoError(t, err)
		for _, name := range pkg.Scope().Names() {
			for _, line := range describe(pkg.Scope().Lookup(name)) {
				assert.NotRegexp(t, `internal/|arche|resolv\.`, line, "a private type shows in the API")
				lines = append(lines, strings.TrimPrefix(path, module)+": "+line)
			}
		}
	}
	return lines
}

func describe(object types.Object) []string {
	if !object.Exported() {
		return nil
	}
	name := object.Name()
	switch object := object.(type) {
	case *types.Const:
		if strings.HasPrefix(name, "Err") { // a value for errors.Is, whose type and wording may change
			return []string{"const " + name + " error"}
		}
		return []string{fmt.Sprintf("const %s %s = %s", name, typeName(object.Type()), object.Val().ExactString())}
	case *types.Func:
		return []string{"func " + name + signature(object)}
	case *types.TypeName:
		if object.IsAlias() {
			return []string{"type " + name + " = " + typeName(types.Unalias(object.Type()))}
		}
		return describeType(name, object.Type().(*types.Named))
	default:
		return []string{"var " + name + " " + typeName(object.Type())}
	}
}

func describeType(name string, named *types.Named) (lines []string) {
	if fields, ok := named.Underlying().(*types.Struct); ok {
		lines = append(lines, "type "+name+" struct")
		for field := range fields.Fields() {
			if field.Exported() {
				lines = append(lines, "type "+name+" field "+field.Name()+" "+typeName(field.Type()))
			}
		}
	} else {
		lines = append(lines, "type "+name+" "+typeName(named.Underlying()))
	}
	for method := range named.Methods() {
		if method.Exported() {
			lines = append(lines, "type "+name+" method ("+typeName(method.Signature().Recv().Type())+") "+method.Name()+signature(method))
		}
	}
	return lines
}

// signature leaves out the names of parameters, which may change freely.
func signature(f *types.Func) string {
	unnamed := func(tuple *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range tuple.Variables() {
			vars = append(vars, types.NewParam(token.NoPos, nil, "", v.Type()))
		}
		return types.NewTuple(vars...)
	}
	s := f.Signature()
	return strings.TrimPrefix(typeName(types.NewSignatureType(nil, nil, nil, unnamed(s.Params()), unnamed(s.Results()), s.Variadic())), "func")
}

func typeName(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string { return strings.TrimPrefix(pkg.Path(), module) })
}
