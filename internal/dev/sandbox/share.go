package sandbox

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// lender keeps one control plane while sharing is on. Its lock is held for each loan.
type lender struct {
	sync.Mutex
	cluster *Cluster
	builtIn inventory
}

var (
	sharing                  atomic.Bool
	bareLender, livingLender lender
)

// Share makes every Borrow in this process use one control plane, and every BorrowLiving another, until stop is called.
// Emptying a control plane takes a fraction of the CPU time of starting one.
func Share() (stop func() error) {
	sharing.Store(true)
	return func() (err error) {
		sharing.Store(false)
		for _, l := range []*lender{&bareLender, &livingLender} {
			l.Lock()
			err = errors.Join(err, l.stop())
			l.Unlock()
		}
		return err
	}
}

// Borrow returns an empty control plane with no controllers, which is the caller's alone until it
// calls giveBack. Without Share it starts a new one. With Share it waits for the last borrower,
// so a caller must not borrow twice at once.
func Borrow(ctx context.Context) (cluster *Cluster, giveBack func() error, err error) {
	return bareLender.lend(ctx, Start)
}

// BorrowLiving is Borrow for [StartLiving]. The first borrower's CRDs stay for the later ones.
func BorrowLiving(ctx context.Context, crds ...*objects.Tree) (cluster *Cluster, giveBack func() error, err error) {
	cluster, giveBack, err = livingLender.lend(ctx, func() (*Cluster, error) { return StartLiving(ctx, crds...) })
	if err != nil {
		return nil, nil, err
	}
	if err := cluster.Apply(ctx, crds...); err != nil {
		return nil, nil, errors.Join(err, giveBack())
	}
	return cluster, giveBack, nil
}

func (l *lender) lend(ctx context.Context, start func() (*Cluster, error)) (cluster *Cluster, giveBack func() error, err error) {
	if !sharing.Load() {
		cluster, err = start()
		return cluster, cluster.Stop, err
	}
	l.Lock()
	if l.cluster != nil {
		err = l.cluster.empty(ctx, l.builtIn)
	} else if l.cluster, err = start(); err == nil {
		l.builtIn, err = l.cluster.inventory(ctx)
	}
	if err != nil {
		defer l.Unlock()
		return nil, nil, errors.Join(err, l.stop()) // The next borrower gets a new one.
	}
	return l.cluster, func() error { //nolint:unparam // Stop, above, can fail.
		l.Unlock()
		return nil
	}, nil
}

func (l *lender) stop() error {
	cluster := l.cluster
	if cluster == nil {
		return nil
	}
	l.cluster = nil
	return cluster.Stop()
}
