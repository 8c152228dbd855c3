//go:build !released

package bench

import "github.com/latchkey/latchkey/world"

func rulesOf(load workload) *world.Rules {
	if load.hardened {
		return world.HardenedRules()
	}
	return nil
}
