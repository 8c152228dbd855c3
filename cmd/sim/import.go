package main

import (
	"cmp"
	"strings"

	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world/level"
)

type importCommand struct {
	File string `arg:"" help:"An LDtk project, a Tiled map or world, or Unturned's Barricades.dat."`
	Map  string `placeholder:"MAP" help:"A YAML or JSON file that says what the level's names mean, or such a map in braces."`
	JSON bool   `help:"Print JSON instead of YAML."`
	Out  string `short:"o" placeholder:"OUT" help:"Write to this file instead of standard output."`
}

// Run prints a scenario that runs as the level does.
func (i *importCommand) Run(c *console) error {
	mapping, err := readMapping(i.Map)
	if err = cmp.Or(err, notRecording(i.File, "a level")); err != nil {
		return err
	}
	s, err := tooling.Import(i.File, mapping)
	if err = cmp.Or(c.ctx.Err(), err); err != nil {
		return err
	}
	if err := spare("--out", i.Out, append(inputsOf(s), inputFile{i.Map, "the mapping"})...); err != nil {
		return err
	}
	text, err := s.Loadable(i.JSON)
	if err != nil {
		return err
	}
	c.warn(s.Warnings)
	if i.Out == "" {
		return c.print(text)
	}
	return saveFile(i.Out, text)
}

// readMapping reads the value of a --map flag.
func readMapping(flag string) (level.Mapping, error) {
	switch {
	case flag == "":
		return level.Mapping{}, nil
	case strings.HasPrefix(flag, "{"):
		return tooling.ParseMapping("--map", []byte(flag))
	}
	return tooling.LoadMapping(flag)
}
