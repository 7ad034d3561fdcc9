package api

import (
	"fmt"
	"time"
)

// AdmitBy returns the time from which the request is no longer admitted, or zero if it has none.
func (r *NodeMaintenance) AdmitBy() (time.Time, error) {
	text, has := r.Annotations[AdmitBy]
	if !has {
		return time.Time{}, nil
	}
	deadline, err := time.Parse(time.RFC3339, text)
	if err != nil {
		return deadline, fmt.Errorf("the annotation %s is %.40q, which is not of the form 2026-01-31T12:00:00Z", AdmitBy, text)
	}
	return deadline, nil
}

// TooLate reports whether the request's time for admission has passed.
func (r *NodeMaintenance) TooLate(now time.Time) bool {
	deadline, err := r.AdmitBy()
	return err == nil && r.Annotations[AdmitBy] != "" && !now.Before(deadline)
}

// Lifetime returns how long the request may stay Ready, or 0 if it does not say.
func (r *NodeMaintenance) Lifetime() (time.Duration, error) {
	text, has := r.Annotations[ExpiresAfter]
	if !has {
		return 0, nil
	}
	lifetime, err := time.ParseDuration(text)
	if err != nil || lifetime <= 0 {
		return 0, fmt.Errorf("the annotation %s is %.40q, which is not a time such as 90m or 8h", ExpiresAfter, text)
	}
	return lifetime, nil
}
