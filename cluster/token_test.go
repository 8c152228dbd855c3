package cluster

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"maps"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/cluster/internal/link"
)

func signed(t *testing.T, method jwt.SigningMethod, key any, changes jwt.MapClaims) link.Hello {
	c := jwt.MapClaims{"sub": "7", "world": "w", "exp": time.Now().Add(time.Hour).Unix(), "group": 2, "admin": true, "tags": []string{"red"}}
	maps.Copy(c, changes)
	maps.DeleteFunc(c, func(_ string, value any) bool { return value == nil })
	token, err := jwt.NewWithClaims(method, c).SignedString(key)
	require.NoError(t, err)
	return link.Hello{Token: token}
}

func TestAKeyAcceptsOnlyItsOwnAlgorithm(t *testing.T) {
	_, edwards, err := ed25519.GenerateKey(nil)
	require.NoError(t, err)
	curve, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	for method, private := range map[jwt.SigningMethod]crypto.Signer{jwt.SigningMethodEdDSA: edwards, jwt.SigningMethodES256: curve} {
		der, err := x509.MarshalPKIXPublicKey(private.Public())
		require.NoError(t, err)
		public := pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: der})
		g, err := newGate(public, true)
		require.NoError(t, err)

		got, err := g.check(signed(t, method, private, nil), "https://game.example")
		require.NoError(t, err)
		assert.Equal(t, pass{Player{ID: 7, Group: 2, Admin: true, Tags: []string{"red"}}, "w"}, got)
		_, err = g.check(signed(t, jwt.SigningMethodHS256, public, nil), "")
		require.ErrorContains(t, err, "signing method HS256 is invalid")

		bare := base64.StdEncoding.EncodeToString(der)
		for _, other := range []string{string(public[:len(public)-10]), string(der), bare, "ssh-ed25519 " + bare, `{"kty":"OKP","x":"` + bare + `"}`} {
			_, err = newGate([]byte(other), true)
			require.ErrorContains(t, err, "looks like a public one")
		}
		_, err = SignToken(public, Player{ID: 7}, "w", time.Now())
		require.ErrorContains(t, err, "cannot sign")
	}
}

func TestNoFormOfAPublicKeyIsTakenForASecret(t *testing.T) {
	public, private, err := ed25519.GenerateKey(nil)
	require.NoError(t, err)
	certificate, err := x509.CreateCertificate(rand.Reader, &x509.Certificate{}, &x509.Certificate{}, public, private)
	require.NoError(t, err)
	for _, key := range [][]byte{
		certificate,
		[]byte("-----BEGIN PUBLIC KEY-----\\nAAAA\\n-----END PUBLIC KEY-----"),
		x509.MarshalPKCS1PublicKey(&rsa.PublicKey{N: new(big.Int).Lsh(big.NewInt(1), 2047), E: 65537}),
		[]byte("---- BEGIN SSH2 PUBLIC KEY ----\nAAAA\n---- END SSH2 PUBLIC KEY ----"),
	} {
		for _, form := range [][]byte{key, base64.StdEncoding.AppendEncode(nil, key)} {
			_, err := newGate(form, true)
			require.ErrorContains(t, err, "looks like a public one")
		}
	}
}

func TestBadTokensAreRefused(t *testing.T) {
	key, hs256 := []byte(strings.Repeat("k", 32)), jwt.SigningMethodHS256
	g, err := newGate(key, true)
	require.NoError(t, err)
	for want, hello := range map[string]link.Hello{
		"signature is invalid":            signed(t, hs256, []byte(strings.Repeat("x", 32)), nil),
		"signing method none is invalid":  signed(t, jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, nil),
		"signing method HS512 is invalid": signed(t, jwt.SigningMethodHS512, key, nil),
		"exp claim is required":           signed(t, hs256, key, jwt.MapClaims{"exp": nil}),
		"expired":                         signed(t, hs256, key, jwt.MapClaims{"exp": time.Now().Unix() - 1}),
		"not valid yet":                   signed(t, hs256, key, jwt.MapClaims{"nbf": time.Now().Unix() + 600}),
		"needs a world":                   signed(t, hs256, key, jwt.MapClaims{"world": nil}),
		"a player id above 0":             signed(t, hs256, key, jwt.MapClaims{"sub": "ann"}),
		"group should be a whole number":  signed(t, hs256, key, jwt.MapClaims{"group": -1.5}),
		"a token is required":             {Guest: 7},
	} {
		_, err := g.check(hello, "")
		require.ErrorContains(t, err, want)
	}
}

func TestALargeGroupMayBeInQuotes(t *testing.T) {
	key := []byte(strings.Repeat("k", 32))
	g, err := newGate(key, true)
	require.NoError(t, err)
	got, err := g.check(signed(t, jwt.SigningMethodHS256, key, jwt.MapClaims{"group": "103582791429521413"}), "")
	require.NoError(t, err)
	assert.Equal(t, uint64(103582791429521413), uint64(got.Group))
}

func TestGuestsNeedLoopbackAndNoKey(t *testing.T) {
	for _, c := range []struct {
		loopback bool
		origin   string
		admitted bool
	}{
		{true, "", true}, {true, "http://localhost:8000", true}, {true, "http://[::1]:80", true},
		{true, "https://localhost.example", false}, {true, "null", false}, {false, "", false},
	} {
		g, err := newGate(nil, c.loopback)
		require.NoError(t, err)
		_, err = g.check(link.Hello{Guest: 7}, c.origin)
		assert.Equal(t, c.admitted, err == nil, "%+v", c)
	}
}
