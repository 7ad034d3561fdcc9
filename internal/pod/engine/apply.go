package engine

import (
	"context"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/pod/kube"
)

const effectLimit = 10 * time.Second

// round is the sending of one plan.
type round struct {
	expires    time.Time
	sent, made int
	conflicted bool
	// stopped ends the round once the changes in flight are answered.
	stopped bool
	fault   error
	// replaced maps the version that a patch was guarded by to the one it made,
	// so that a plan can patch an object and then its status.
	replaced map[versioned]string
}

type versioned struct {
	target  functions.Ref
	version string
}

func (p *pass) apply(ctx context.Context, changes []functions.Change, expires time.Time) *round {
	r := &round{expires: expires, replaced: map[versioned]string{}}
	var together errgroup.Group
	together.SetLimit(p.function.Parallelism)
	for _, change := range changes {
		if change.Independent {
			together.Go(func() error { p.send(ctx, r, change); return nil })
			continue
		}
		_ = together.Wait()
		if r.conflicted {
			break
		}
		p.send(ctx, r, change)
	}
	_ = together.Wait()
	return r
}

func (p *pass) send(ctx context.Context, r *round, change functions.Change) {
	if !p.admit(ctx, r, &change) {
		return
	}
	stored, err := p.write(ctx, change)

	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.subjectCurrent = false
	// The function explains these refusals itself, from the outcome.
	forFunction := change.Verb == functions.VerbEffect || change.Verb == functions.VerbEvict && kube.EvictionRefused(err)
	switch {
	case err == nil:
		r.made++
		p.made(ctx, r, change, stored)
	case !forFunction && kube.Conflicts(change.Verb, err):
		r.conflicted, r.stopped = true, r.stopped || !change.Independent
		p.Observe(ctx, Record{Type: Conflicted, Key: p.key, Change: change, Err: err})
	case ctx.Err() != nil:
		r.stopped, r.fault = true, ctx.Err()
	case !forFunction && kube.Transient(err) && !kube.Denied(err):
		r.stopped, r.fault = true, fmt.Errorf("cannot %s %s: %w", change.Verb, change.Target, err)
	default:
		r.stopped = r.stopped || !change.Independent
		p.outcomes[changeID{change.Verb, change.Target}] = functions.Outcome{Tried: true, Refusal: err}
		p.Observe(ctx, Record{Type: Refused, Key: p.key, Change: change, Err: err})
		if !forFunction {
			p.denied = p.denied || kube.Transient(err)
			p.fail(fmt.Errorf("cannot %s %s: %w", change.Verb, change.Target, err))
		}
	}
}

// admit says whether a change may go now. A round's first change goes even with the budget spent,
// so that every pass gets somewhere.
func (p *pass) admit(ctx context.Context, r *round, change *functions.Change) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if r.stopped || p.Now().After(r.expires) || r.sent > 0 && p.budget.spent(ctx) {
		r.stopped = true
		return false
	}
	if until := p.fights.restUntil(p.key, *change); until.After(p.Now()) {
		r.stopped, p.notBefore = true, until
		p.find(functions.Warn("Contested", "Another writer keeps undoing this change to %s, so it is made less and less often: %s. "+
			"Find that writer with kubectl get --show-managed-fields, and stop it or this function", change.Target, change.Summary))
		return false
	}
	for r.replaced[versioned{change.Target, change.ResourceVersion}] != "" {
		change.ResourceVersion = r.replaced[versioned{change.Target, change.ResourceVersion}]
	}
	r.sent++
	return true
}

func (p *pass) write(ctx context.Context, change functions.Change) (_ functions.Object, err error) {
	if change.Verb != functions.VerbEffect {
		return p.Cluster.Write(ctx, kube.RequestFor(change))
	}
	defer recovered(&err)
	ctx, cancel := p.withTimeout(ctx, effectLimit)
	defer cancel()
	return nil, p.Perform(ctx, change)
}

func (p *pass) made(ctx context.Context, r *round, change functions.Change, stored functions.Object) {
	p.changed = true
	p.outcomes[changeID{change.Verb, change.Target}] = functions.Outcome{Tried: true}
	p.fights.note(p.key, change, p.Now())
	p.Observe(ctx, Record{Type: Changed, Key: p.key, Change: change})
	for _, finding := range change.Findings {
		p.find(finding)
	}

	meta := kube.MetaOf(stored)
	if change.ResourceVersion != "" && meta.ResourceVersion != change.ResourceVersion {
		r.replaced[versioned{change.Target, change.ResourceVersion}] = meta.ResourceVersion
	}
	if change.Target == p.key && stored != nil {
		p.subject, p.subjectCurrent = stored, true
		p.echoes.put(versioned{p.key, meta.ResourceVersion}, meta.ResourceVersion != change.ResourceVersion)
	}
	if change.Reason != "" && !p.sweeping {
		p.announcements = append(p.announcements, announcement{change, meta})
	}
}
