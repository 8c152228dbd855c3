//go:build released

package bench

import "github.com/latchkey/latchkey/world"

// rulesOf lets ./compare build these workloads against the release, which has only default rules.
func rulesOf(workload) *world.Rules { return nil }
