package main

import "github.com/latchkey/latchkey/replay/tooling"

type schemaCommand struct{}

// Run prints the schema that this build's loader follows.
func (schemaCommand) Run(c *console) error {
	schema, err := tooling.Schema()
	if err != nil {
		return err
	}
	return c.print(schema)
}
