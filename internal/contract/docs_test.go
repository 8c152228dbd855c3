package contract

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// pages returns the text of the README and the manual by path.
func pages(t *testing.T) map[string]string {
	paths, err := filepath.Glob(root + "/docs/*.md")
	require.NoError(t, err)
	texts := map[string]string{}
	for _, path := range append(paths, root+"/README.md") {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		texts[path] = string(text)
	}
	return texts
}

// A Go block that is a whole program must be followed by a block of what it prints.
func TestProgramsInTheDocsPrintWhatTheyClaim(t *testing.T) {
	program := regexp.MustCompile("(?s)```go\n(package main\n.*?)```\n.*?```\\w*\n(.*?)\n```")
	found := 0
	for path, text := range pages(t) {
		for _, match := range program.FindAllStringSubmatch(text, -1) {
			found++
			source := filepath.Join(t.TempDir(), fmt.Sprintf("snippet%d.go", found))
			require.NoError(t, os.WriteFile(source, []byte(match[1]), 0o600))
			assert.Equal(t, match[2], strings.Join(goTool(t, "run", source), "\n"), path)
		}
	}
	assert.Positive(t, found)
}

// anchors returns the fragments that GitHub gives a page's headings.
func anchors(text string) (all []string) {
	heading, dropped := regexp.MustCompile(`(?m)^#+ (.*)`), regexp.MustCompile(`[^\pL\pN_ -]`)
	uses := map[string]int{}
	for _, match := range heading.FindAllStringSubmatch(regexp.MustCompile("(?s)```.*?```").ReplaceAllString(text, ""), -1) {
		anchor := strings.ReplaceAll(dropped.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-")
		if uses[anchor]++; uses[anchor] > 1 {
			anchor = fmt.Sprintf("%s-%d", anchor, uses[anchor]-1)
		}
		all = append(all, anchor)
	}
	return all
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	link, code := regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`), regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	texts := pages(t)
	for path, text := range texts {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			target := path
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(path), match[1])
			}
			_, err := os.Stat(target)
			if assert.NoError(t, err, path) && match[2] != "" {
				assert.Contains(t, anchors(texts[target]), match[2], "%s links to %s", path, target)
			}
		}
	}
}
