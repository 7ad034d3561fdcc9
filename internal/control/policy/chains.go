package policy

import (
	"time"

	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

// Gentle returns the links that make each removal as gentle as it must be. They come first, so that a saved plan,
// report mode and the brake all see the change that would really be sent.
func Gentle(notice Notice) Chain {
	return Chain{Protection{Home: notice.Function.Namespace}, Eviction{}, notice}
}

// Stopping returns the links that stop writes. They come last.
func Stopping(function *loaded.Function, store state.Store, loops *Loops) Chain {
	return Chain{ReportMode{Function: function, Store: store}, Pause{Store: store}, loops, &Brake{Function: function, Store: store}}
}

// Deployed returns the whole chain of a function that sweeps in each period, and so sees a notice end within a day.
func Deployed(function *loaded.Function, store state.Store) Chain {
	notice := Notice{Function: function, Lapse: 24*time.Hour + 2*function.SweepPeriod}
	return append(Gentle(notice), Stopping(function, store, &Loops{})...)
}
