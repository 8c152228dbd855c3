package cluster

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// metrics are a node's own, so that several can share a process.
type metrics struct {
	registry                                           *prometheus.Registry
	tickSeconds, commitSeconds                         prometheus.Histogram
	pausedTicks, logBytes, logErrors, starts, arrivals prometheus.Counter
	refusals                                           *prometheus.CounterVec
}

func newMetrics(n *Node) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(prometheus.WrapRegistererWithPrefix("latchkey_", registry))
	counter := func(name, help string) prometheus.Counter {
		return add.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	histogram := func(name, help string) prometheus.Histogram {
		return add.NewHistogram(prometheus.HistogramOpts{Name: name, Help: help, Buckets: prometheus.ExponentialBuckets(125e-6, 2, 17)})
	}
	sum := func(name, help string, of func(*host) int64) {
		add.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() (total float64) {
			for _, h := range n.snapshotHosts() {
				if h.running.Load() {
					total += float64(of(h))
				}
			}
			return total
		})
	}
	sum("worlds", "Worlds that run on this node.", func(*host) int64 { return 1 })
	sum("players", "Players connected to those worlds.", func(h *host) int64 { return h.playerCount.Load() })
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "sockets", Help: "Players' sockets, relayed ones included."}, func() float64 { return float64(n.sockets.Load()) })
	return &metrics{
		registry:      registry,
		tickSeconds:   histogram("tick_seconds", "The time that a tick takes, with the game's callbacks and the making of packets."),
		commitSeconds: histogram("commit_seconds", "The time that the log takes to acknowledge a record, for which packets wait."),
		pausedTicks:   counter("paused_ticks_total", "Ticks that were not run because the log was too far behind."),
		logBytes:      counter("log_bytes_total", "Bytes of records stored."),
		logErrors:     counter("log_errors_total", "Attempts on a log that failed."),
		starts:        counter("starts_total", "Attempts to take a world over and run it."),
		arrivals:      counter("arrivals_total", "Travellers who arrived."),
		refusals: add.NewCounterVec(prometheus.CounterOpts{
			Name: "refusals_total", Help: "Clients turned away: full, token, world, game, packet, or relay if the owner cannot be reached.",
		}, []string{"reason"}),
	}
}
