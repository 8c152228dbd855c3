package node

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
)

const index = `<!doctype html>
<meta charset="utf-8"><title>Raid</title><link rel="icon" href="data:,">
<body style="margin: 0; background: #10151c; color: #dde3ea; font: 18px sans-serif">
<p id="wait" style="margin: 2em">Building the game for the browser. The first time takes a minute.</p>
<script src="wasm_exec.js"></script>
<script type="module">
const go = new Go(), reply = await fetch('raid.wasm'), wait = document.getElementById('wait');
if (reply.ok) {
  const { instance } = await WebAssembly.instantiateStreaming(reply, go.importObject);
  wait.remove();
  go.run(instance);
} else {
  wait.textContent = await reply.text();
}
</script>`

// page serves this program as WebAssembly. The toolchain that ran it builds that when a browser first asks.
func page() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, index) })
	serve := func(name, mediaType string, load func() ([]byte, error)) {
		load = sync.OnceValues(load)
		mux.HandleFunc("GET /"+name, func(w http.ResponseWriter, _ *http.Request) {
			content, err := load()
			if err != nil {
				http.Error(w, err.Error(), http.StatusInternalServerError)
				return
			}
			w.Header().Set("Content-Type", mediaType)
			_, _ = w.Write(content)
		})
	}
	serve("raid.wasm", "application/wasm", buildGame)
	serve("wasm_exec.js", "text/javascript", func() ([]byte, error) {
		root, err := goTool("env", "GOROOT")
		if err != nil {
			return nil, err
		}
		return os.ReadFile(filepath.Join(strings.TrimSpace(root), "lib", "wasm", "wasm_exec.js"))
	})
	return mux
}

func buildGame() ([]byte, error) {
	dir, err := os.MkdirTemp("", "raid")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "raid.wasm")
	if _, err := goTool("build", "-o", path, "example.com/raid"); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func goTool(args ...string) (string, error) {
	var complaints strings.Builder
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), &complaints
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s, which must run in the game's folder: %w: %s", args[0], err, &complaints)
	}
	return string(out), nil
}
