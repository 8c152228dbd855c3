package server

import (
	"strconv"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/schema"
	"github.com/latchkey/latchkey/internal/store"
)

// Op is the type of a host command. The values are stored in recordings and never change.
type Op uint8

// The host commands. Those up to OpReserve are in format 1.
const (
	OpLoad Op = iota + 1
	OpSpawn
	OpAddActor
	OpRemove
	OpOpen
	OpClose
	OpBolt
	OpUnbolt
	OpLock
	OpUnlock
	OpTransfer
	OpSetKey
	OpSetCode
	OpSetText
	OpArm
	OpDisarm
	OpKill
	OpRevive
	OpSetCredentials
	OpReserve // uses up the id Target, for a build
	OpDeclare
	OpSet
	OpUnset
	OpSetRules
	OpSetBlueprints
	OpGrant
	OpRevoke
	OpChangeCode
	OpPress
	OpRelease // a storage, or the one that an actor holds
)

// argument names the fields of [Command] that an op reads.
type argument uint8

const (
	argTarget argument = iota // which all below argObjects have
	argOpen
	argOwners // Who.Player and Who.Group
	argGuest  // Who.Player
	argText
	argCredentials // Who
	argValue
	argComponent // Value.Name
	argObjects
	argActor
	argDeclaration
	argRules
	argBlueprints
)

type opSpec struct {
	name     string // in scenario files, where it has one there
	argument argument
}

func (op Op) spec() opSpec {
	specs := [...]opSpec{
		OpLoad: {"load", argObjects}, OpSpawn: {"spawn", argObjects}, OpAddActor: {"add_actor", argActor},
		OpRemove: {"remove", argTarget}, OpReserve: {"reserve", argTarget},
		OpOpen: {"open", argTarget}, OpClose: {"close", argTarget}, OpBolt: {"bolt", argOpen}, OpUnbolt: {"unbolt", argTarget},
		OpLock: {"lock", argTarget}, OpUnlock: {"unlock", argTarget}, OpTransfer: {"transfer", argOwners},
		OpSetKey: {"set_key", argText}, OpSetCode: {"set_code", argText}, OpChangeCode: {"change_code", argText},
		OpGrant: {"grant", argGuest}, OpRevoke: {"revoke", argGuest},
		OpSetText: {"set_text", argText}, OpRelease: {"release", argTarget},
		OpArm: {"arm", argTarget}, OpDisarm: {"disarm", argTarget}, OpPress: {"press", argTarget},
		OpKill: {"kill", argTarget}, OpRevive: {"revive", argTarget}, OpSetCredentials: {"update", argCredentials},
		OpDeclare: {"declare", argDeclaration}, OpSet: {"set", argValue}, OpUnset: {"unset", argComponent},
		OpSetRules: {"set_rules", argRules}, OpSetBlueprints: {"set_blueprints", argBlueprints},
	}
	if int(op) >= len(specs) {
		return opSpec{}
	}
	return specs[op]
}

// Valid reports whether op is one of the commands.
func (op Op) Valid() bool { return op.spec().name != "" }

// String returns the command's name.
func (op Op) String() string {
	if !op.Valid() {
		return "#" + strconv.Itoa(int(op))
	}
	return op.spec().name
}

// Command is an order from the host. It applies at once: as the first stage of
// the coming tick, or within a tick if the game's code is called from there.
type Command struct {
	Op          Op
	Target      components.ID
	Open        bool
	Text        string
	Who         components.Credentials
	Value       store.Value
	Objects     []store.ObjectRecord // applying fills in their ids
	Actor       *store.ActorRecord   // applying fills in its id
	Declaration *store.Declaration
	Rules       *store.Rules
	Blueprints  []store.Blueprint
}

// Visit lists a command's fields, less the objects of a load or a spawn and the With of a new actor.
func (command *Command) Visit(c *codec.Coder) {
	codec.Uint(c, "op", &command.Op)
	argument := command.Op.spec().argument
	if argument < argObjects {
		codec.Uint(c, "target", &command.Target)
	}
	switch argument {
	case argOpen:
		codec.Bool(c, "open", &command.Open)
	case argOwners:
		codec.Uint(c, "owner", &command.Who.Player)
		codec.Uint(c, "group", &command.Who.Group)
	case argGuest:
		codec.Uint(c, "player", &command.Who.Player)
	case argText:
		codec.String(c, "text", &command.Text)
	case argCredentials:
		store.VisitCredentials(c, &command.Who)
	case argValue:
		codec.String(c, "component", &command.Value.Name)
		codec.Bytes(c, "value", &command.Value.Data, schema.MaxValueBytes)
	case argComponent:
		codec.String(c, "component", &command.Value.Name)
	case argActor:
		toVisit(c, &command.Actor).Visit(c)
	case argDeclaration:
		toVisit(c, &command.Declaration).Visit(c)
	case argRules:
		toVisit(c, &command.Rules).Visit(c)
		command.Rules.VisitAdded(c)
	case argBlueprints:
		codec.Len(c, "blueprints", &command.Blueprints, store.MaxBlueprints)
		for i := range command.Blueprints {
			command.Blueprints[i].Visit(c)
		}
	}
}

// toVisit returns what a pointer points to, which is new when reading.
func toVisit[T any](c *codec.Coder, p **T) *T {
	if c.Reading() {
		*p = new(T)
	}
	return *p
}
