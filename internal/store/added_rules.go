package store

import (
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/geom"
)

// addedRule is a rule that format 1 does not have. Files and packets hold these
// by name, so that another needs no new format. A name never changes.
type addedRule struct {
	name string
	most int64
	get  func() int64
	set  func(int64)
}

func number[T ~int | ~int32](name string, value *T, most T) addedRule {
	return addedRule{name, int64(most), func() int64 { return int64(*value) }, func(n int64) { *value = T(n) }}
}

func flag(name string, value *bool) addedRule {
	get := func() int64 {
		if *value {
			return 1
		}
		return 0
	}
	return addedRule{name, 1, get, func(n int64) { *value = n != 0 }}
}

func (r *Rules) added() []addedRule {
	return []addedRule{
		flag("seal joints", &r.SealJoints),
		flag("flush builds", &r.FlushBuilds),
		flag("trim barriers", &r.TrimBarriers),
		flag("vertical tab", &r.Text.VerticalTab),
		flag("sight", &r.Sight),
		number("build scale", &r.BuildScale, 1000),
		number("claim range", &r.ClaimRange, MaxMargin),
		flag("builds need room", &r.BuildsNeedRoom),
		number("mount gap", &r.MountGap, geom.MaxSize),
		number("storage recheck", &r.StorageRecheck, MaxTicks),
		number("lock tries", &r.LockTries, MaxLockTries),
		number("lock window", &r.LockWindow, MaxTicks),
		flag("guests by code", &r.GuestsByCode),
		flag("hide owners", &r.HideOwners),
		number("secret range", &r.SecretRange, geom.MaxSize),
		flag("timers wait", &r.TimersWait),
		flag("vehicles stop", &r.VehiclesStop),
		flag("strict text", &r.Text.Strict),
	}
}

// NamedRule is one of the added rules, with a flag as 0 or 1.
type NamedRule struct {
	Name  string
	Value int64
}

// Added returns every added rule, zeros too.
func (r *Rules) Added() []NamedRule {
	var rules []NamedRule
	for _, rule := range r.added() {
		rules = append(rules, NamedRule{rule.name, rule.get()})
	}
	return rules
}

// UnknownRuleError is a rule of a later release, which this one cannot follow.
type UnknownRuleError struct{ Name string }

func (e *UnknownRuleError) Error() string {
	return fmt.Sprintf("the rule %.64q is not one that this build knows", e.Name)
}

// SetAdded sets one of the added rules. An unknown one is an [*UnknownRuleError] unless it is zero, and so changes nothing.
func (r *Rules) SetAdded(rule NamedRule) error {
	all := r.added()
	i := slices.IndexFunc(all, func(known addedRule) bool { return known.name == rule.Name })
	if i < 0 && rule.Value == 0 {
		return nil
	} else if i < 0 {
		return &UnknownRuleError{rule.Name}
	}
	err := CheckRange(rule.Name, rule.Value, 0, all[i].most)
	if err == nil {
		all[i].set(rule.Value)
	}
	return err
}

const maxAddedRules = 256

// VisitNamedRules visits a list of added rules.
func VisitNamedRules(c *codec.Coder, rules *[]NamedRule) {
	codec.Len(c, "added rules", rules, maxAddedRules)
	for i := range *rules {
		codec.String(c, "rule", &(*rules)[i].Name)
		codec.Int(c, "rule", &(*rules)[i].Value)
	}
}

// VisitAdded lists the added rules.
func (r *Rules) VisitAdded(c *codec.Coder) {
	rules := r.Added()
	if c.Describing() {
		for i := range rules {
			codec.Int(c, rules[i].Name, &rules[i].Value)
		}
		return
	}
	if VisitNamedRules(c, &rules); c.Reading() {
		for _, rule := range rules {
			c.Check(r.SetAdded(rule))
		}
	}
}
