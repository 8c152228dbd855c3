package cluster

import (
	"bytes"
	"cmp"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/latchkey/latchkey/cluster/internal/link"
	"github.com/latchkey/latchkey/world"
)

// Player is who a token says that its bearer is.
type Player struct {
	ID    world.PlayerID
	Group world.GroupID
	Admin bool
	Keys  []string
	Tags  []string
	Guest bool // came with no token, so has an ID of their own choosing and nothing else
}

type claims struct {
	jwt.RegisteredClaims
	World string      `json:"world"`
	Group json.Number `json:"group,omitempty"` // may be in quotes, since JavaScript would round a large one
	Admin bool        `json:"admin,omitempty"`
	Keys  []string    `json:"keys,omitempty"`
	Tags  []string    `json:"tags,omitempty"`
}

// minSecretBytes is the size of the hash, which RFC 7518 sets as the least for HS256.
const minSecretBytes = 32

// SignToken returns an HS256 token that lets a player into a world, on nodes whose Key
// is the secret. A backend with a private key uses a JWT library instead; docs/cluster.md lists the claims.
func SignToken(secret []byte, p Player, worldName string, expires time.Time) (string, error) {
	key, algorithm, err := parseKey(secret)
	if err != nil {
		return "", err
	} else if algorithm != jwt.SigningMethodHS256.Alg() {
		return "", errors.New("a public key cannot sign a token")
	}
	registered := jwt.RegisteredClaims{Subject: strconv.FormatUint(uint64(p.ID), 10), ExpiresAt: jwt.NewNumericDate(expires)}
	group := json.Number(strconv.FormatUint(uint64(p.Group), 10))
	return jwt.NewWithClaims(jwt.SigningMethodHS256, claims{registered, worldName, group, p.Admin, p.Keys, p.Tags}).SignedString(key)
}

// parseKey returns a key as package jwt takes it, and the one algorithm that it is good for.
func parseKey(data []byte) (key any, algorithm string, err error) {
	block, _ := pem.Decode(data)
	switch {
	case block == nil && looksPublic(data):
		return nil, "", errors.New("the key looks like a public one, but is not sound PEM")
	case block == nil && len(data) < minSecretBytes:
		return nil, "", fmt.Errorf("the key is a secret of %d bytes, and needs at least %d", len(data), minSecretBytes)
	case block == nil:
		return bytes.Clone(data), "HS256", nil
	case block.Type != "PUBLIC KEY":
		return nil, "", fmt.Errorf("the key is a PEM %q, and should be a PUBLIC KEY", block.Type)
	}
	if key, err = x509.ParsePKIXPublicKey(block.Bytes); err != nil {
		return nil, "", fmt.Errorf("the key: %w", err)
	}
	switch k := key.(type) {
	case ed25519.PublicKey:
		return key, "EdDSA", nil
	case *rsa.PublicKey:
		return key, "RS256", nil
	case *ecdsa.PublicKey:
		return key, "ES" + strconv.Itoa(min(k.Params().BitSize, 512)), nil
	}
	return nil, "", errors.New("the key should be Ed25519, ECDSA or RSA")
}

// looksPublic spots the other forms of a public key. As a secret, each would be one that is no secret.
func looksPublic(data []byte) bool {
	marks := []string{"-----BEGIN", "---- BEGIN", `"kty"`, "ssh-rsa ", "ssh-ed25519 ", "ecdsa-sha2-"}
	bare, _ := base64.StdEncoding.AppendDecode(nil, data) // a PEM's body, or all of one in base64
	return isPublicDER(data) || isPublicDER(bare) ||
		slices.ContainsFunc(marks, func(mark string) bool { return bytes.Contains(slices.Concat(data, bare), []byte(mark)) })
}

func isPublicDER(der []byte) bool {
	_, pkixErr := x509.ParsePKIXPublicKey(der)
	_, rsaErr := x509.ParsePKCS1PublicKey(der)
	_, certificateErr := x509.ParseCertificate(der)
	return pkixErr == nil || rsaErr == nil || certificateErr == nil
}

// gate decides who may connect.
type gate struct {
	parser *jwt.Parser // nil if there is no key
	key    jwt.Keyfunc
	guests bool
}

// pass is a player who has been let in, and the world that their token names.
type pass struct {
	Player
	world string
}

func newGate(keyData []byte, loopback bool) (gate, error) {
	if keyData == nil {
		return gate{guests: loopback}, nil
	}
	key, algorithm, err := parseKey(keyData)
	return gate{
		parser: jwt.NewParser(jwt.WithValidMethods([]string{algorithm}), jwt.WithExpirationRequired()),
		key:    func(*jwt.Token) (any, error) { return key, nil },
	}, err
}

func (g gate) closed() bool { return g.parser == nil && !g.guests }

// check judges a hello. The origin is the header that a browser sends.
func (g gate) check(hello link.Hello, origin string) (pass, error) {
	switch {
	case g.parser == nil && hello.Token != "":
		return pass{}, errors.New("the node has no key to check a token with")
	case hello.Token != "":
		return g.checkToken(hello.Token)
	case !g.guests:
		return pass{}, errors.New("a token is required; guests are let in only by a node that has no key and listens on loopback")
	case origin != "" && !isLoopback(origin):
		return pass{}, errors.New("a guest's page must come from loopback")
	case hello.Guest == 0:
		return pass{}, errors.New("a guest needs a player id other than 0")
	}
	return pass{Player: Player{ID: hello.Guest, Guest: true}}, nil
}

func (g gate) checkToken(token string) (pass, error) {
	var c claims
	if _, err := g.parser.ParseWithClaims(token, &c, g.key); err != nil {
		return pass{}, err
	}
	id, err := strconv.ParseUint(c.Subject, 10, 64)
	if err != nil || id == 0 || c.World == "" {
		return pass{}, errors.New("the token needs a world, and a sub that is a player id above 0")
	}
	group, err := strconv.ParseUint(cmp.Or(c.Group.String(), "0"), 10, 64)
	if err != nil {
		return pass{}, errors.New("the token's group should be a whole number of 64 bits")
	}
	return pass{Player{ID: world.PlayerID(id), Group: world.GroupID(group), Admin: c.Admin, Keys: c.Keys, Tags: c.Tags}, c.World}, nil
}

func isLoopback(origin string) bool {
	u, err := url.Parse(origin)
	if err != nil {
		return false
	}
	ip, _ := netip.ParseAddr(u.Hostname())
	return ip.IsLoopback() || u.Hostname() == "localhost"
}
