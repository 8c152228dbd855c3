package broker

import (
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// ErrInUse is the error for a data directory that another process serves.
var ErrInUse = errors.New("another process is using it")

// urlFile holds the address and the password of a running embedded server, for its owner's eyes only.
const urlFile = "nats.url"

type embedded struct {
	server *server.Server
	lock   *flock.Flock
	dir    string
	log    *slog.Logger
	fault  atomic.Pointer[string] // the server's last complaint
}

// Embed starts a server on loopback that keeps its streams in dir, and syncs each write before it acknowledges.
func Embed(dir string, log *slog.Logger) (_ *Broker, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("the data directory %s: %w", dir, err)
		}
	}()
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	e := &embedded{lock: flock.New(filepath.Join(dir, "lock")), dir: dir, log: log}
	if locked, err := e.lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, ErrInUse
	}
	b, err := e.start()
	if err != nil {
		e.stop()
		return nil, err
	}
	b.embedded = e
	return b, nil
}

func (e *embedded) start() (_ *Broker, err error) {
	password := rand.Text()
	e.server, err = server.NewServer(&server.Options{
		Host: "127.0.0.1", Port: server.RANDOM_PORT, Authorization: password, NoSigs: true,
		JetStream: true, StoreDir: e.dir, SyncAlways: true,
		// The default is a share of the space that is free at the start, which refuses a restart on a disk that has filled.
		JetStreamMaxStore: 1 << 60,
	})
	if err != nil {
		return nil, err
	}
	e.server.SetLogger(e, false, false)
	e.server.Start()
	if !e.server.JetStreamEnabled() || !e.server.ReadyForConnections(time.Minute) {
		return nil, fmt.Errorf("the embedded NATS server did not start: %s", e.lastFault())
	}
	address := url.URL{Scheme: "nats", User: url.User(password), Host: e.server.Addr().String()}
	if err := os.WriteFile(filepath.Join(e.dir, urlFile), []byte(address.String()), 0o600); err != nil {
		return nil, err
	}
	return Connect(address.String(), e.log, nats.InProcessServer(e.server))
}

func (e *embedded) stop() {
	if e.server != nil {
		e.server.Shutdown()
		e.server.WaitForShutdown()
	}
	_ = os.Remove(filepath.Join(e.dir, urlFile)) // the lock says whether it is current
	_ = e.lock.Unlock()
}

// Visit reaches the streams in a data directory, whether or not a node is running on it.
func Visit(dir string, log *slog.Logger) (*Broker, error) {
	if _, err := os.Stat(filepath.Join(dir, server.JetStreamStoreDir)); err != nil {
		return nil, fmt.Errorf("%s is not a node's data directory: %w", dir, err)
	}
	b, err := Embed(dir, log)
	if !errors.Is(err, ErrInUse) {
		return b, err
	}
	address, err := os.ReadFile(filepath.Join(dir, urlFile))
	if err != nil {
		return nil, err
	}
	return Connect(string(address), log)
}

// Explain adds to an error what the embedded server last complained of. A
// server that cannot write says why only in its log, and then stops answering.
func (b *Broker) Explain(err error) error {
	if b.embedded == nil || b.embedded.fault.Load() == nil {
		return err
	}
	return fmt.Errorf("%w; the embedded server said: %s", err, b.embedded.lastFault())
}

func (e *embedded) lastFault() string {
	if fault := e.fault.Load(); fault != nil {
		return *fault
	}
	return "it gave no reason"
}

func (e *embedded) Errorf(format string, args ...any) {
	fault := fmt.Sprintf(format, args...)
	e.fault.Store(&fault)
	e.log.Error("NATS server", "error", fault)
}

func (e *embedded) Warnf(format string, args ...any) {
	e.log.Warn("NATS server", "warning", fmt.Sprintf(format, args...))
}

func (e *embedded) Fatalf(format string, args ...any) { e.Errorf(format, args...) }
func (e *embedded) Noticef(string, ...any)            {}
func (e *embedded) Debugf(string, ...any)             {}
func (e *embedded) Tracef(string, ...any)             {}
