package sandbox

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
)

// shared is the control plane that Borrow lends while sharing is on. Its lock is held for each loan.
var shared struct {
	sync.Mutex
	on      atomic.Bool
	cluster *Cluster
	builtIn inventory
}

// Share makes every Borrow in this process use one control plane, until stop is called.
// Emptying a control plane takes a fraction of the CPU time of starting one.
func Share() (stop func() error) {
	shared.on.Store(true)
	return func() error {
		shared.on.Store(false)
		shared.Lock()
		defer shared.Unlock()
		return stopShared()
	}
}

// Borrow returns an empty control plane with no controllers, which is the caller's alone until it
// calls giveBack. Without Share it starts a new one. With Share it waits for the last borrower,
// so a caller must not borrow twice at once.
func Borrow(ctx context.Context) (cluster *Cluster, giveBack func() error, err error) {
	if !shared.on.Load() {
		cluster, err = Start()
		return cluster, cluster.Stop, err
	}
	shared.Lock()
	if shared.cluster != nil {
		err = shared.cluster.empty(ctx, shared.builtIn)
	} else if shared.cluster, err = Start(); err == nil {
		shared.builtIn, err = shared.cluster.inventory(ctx)
	}
	if err != nil {
		defer shared.Unlock()
		return nil, nil, errors.Join(err, stopShared()) // The next borrower gets a new one.
	}
	return shared.cluster, func() error { shared.Unlock(); return nil }, nil //nolint:unparam // Stop, above, can fail.
}

func stopShared() error {
	cluster := shared.cluster
	if shared.cluster = nil; cluster == nil {
		return nil
	}
	return cluster.Stop()
}
