package doctor

import (
	"context"
	"net/url"
	"time"

	"github.com/prometheus/client_golang/prometheus/push"

	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/signals"
)

const pushTimeout = 10 * time.Second

// push gives a Pushgateway the gauges that a scrape of the function would get.
func (v *checker) push(ctx context.Context, f *loaded.Function, gateway url.URL) {
	const check = "gauges"
	gauges, err := signals.Read(ctx, v, f)
	if err != nil {
		v.addError(check, err)
	}
	if gauges == nil {
		return
	}
	login := gateway.User
	gateway.User = nil // Errors quote the address.
	pusher := push.New(gateway.String(), "clusterfn").Grouping("namespace", v.namespace).Grouping("function", f.Name).Collector(gauges)
	if password, has := login.Password(); has {
		pusher.BasicAuth(login.Username(), password)
	}
	ctx, cancel := context.WithTimeout(ctx, pushTimeout)
	defer cancel()
	if err := pusher.PushContext(ctx); err != nil {
		v.add(check, Failed, "cannot push them: "+err.Error(), "Check the Pushgateway, and its address")
	} else {
		v.add(check, OK, "pushed to "+gateway.Host, "")
	}
}
