package tabs

import (
	"io/fs"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strings"
)

// policy lets the page run its own files and reach its own server, and nothing else.
// Trusted types make every DOM call that would parse a string as markup throw.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// guard refuses requests that a page of another site could have made the browser send.
func guard(hosts []string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-cache")
		switch {
		case !knownHost(r, hosts):
			http.Error(w, "this server does not answer to that host name; see --allow-host", http.StatusForbidden)
		case !sameOrigin(r):
			http.Error(w, "pages of other origins may not use this server", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// knownHost defeats DNS rebinding. It ignores the port, which a tunnel may have changed.
func knownHost(r *http.Request, hosts []string) bool {
	name := hostname(r.Host)
	if name == "localhost" || name != "" && slices.ContainsFunc(hosts, func(h string) bool { return hostname(h) == name }) {
		return true
	}
	ip, err := netip.ParseAddr(name)
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return err == nil && (ip.IsLoopback() || ok && local.IP.Equal(ip.AsSlice()))
}

func hostname(host string) string { return strings.ToLower((&url.URL{Host: host}).Hostname()) }

// sameOrigin accepts a request with no Origin, since a browser always gives one for a WebSocket.
func sameOrigin(r *http.Request) bool {
	origin, given := r.Header["Origin"]
	return !given || len(origin) == 1 &&
		(strings.EqualFold(origin[0], "http://"+r.Host) || strings.EqualFold(origin[0], "https://"+r.Host))
}

// files serves a page without listing its folders. It names the types itself,
// because on Windows the registry can override them, and modules need the right one.
func files(page fs.FS) http.Handler {
	types := map[string]string{
		".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8",
		".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml",
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/")
		if name == "" {
			name = "index.html"
		}
		content, err := fs.ReadFile(page, name)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", types[path.Ext(name)])
		_, _ = w.Write(content) // a browser that has gone needs no answer
	})
}
