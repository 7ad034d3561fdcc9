package testbed

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/clusterfn/clusterfn/internal/control/state"
)

// Process is a running function binary.
type Process struct {
	URL string
	*os.Process
	// Exited receives the exit error of the process, nil for success, and is then closed.
	Exited chan error

	mutex sync.Mutex
	log   strings.Builder
}

// Spawn runs a function's binary under the function's ServiceAccount until the test ends.
// The environment is extra variables, each as NAME=value.
func (i *Installed) Spawn(tb testing.TB, binary string, environment ...string) *Process {
	tb.Helper()
	for variable, value := range i.Values.Values {
		environment = append(environment, variable+"="+value)
	}
	return spawn(tb, binary, ".", i.Kubeconfig, environment)
}

func spawn(tb testing.TB, binary, folder, kubeconfig string, environment []string) *Process {
	tb.Helper()
	command := exec.CommandContext(tb.Context(), binary)
	command.Dir = folder
	command.Env = append([]string{"KUBECONFIG=" + kubeconfig, "LISTEN_ADDRESS=127.0.0.1:0"}, environment...)
	output, err := command.StderrPipe()
	Must(tb, err)
	Must(tb, command.Start())

	p := &Process{Process: command.Process, Exited: make(chan error, 1)}
	address := make(chan string, 1)
	go func() {
		p.follow(output, address)
		close(address)
		p.Exited <- command.Wait()
		close(p.Exited)
	}()
	tb.Cleanup(func() { <-p.Exited })
	p.URL = "http://" + <-address
	if p.URL == "http://" {
		tb.Fatalf("the function did not start:\n%s", p.Log())
	}
	return p
}

func (p *Process) follow(output io.Reader, address chan<- string) {
	listening := false
	for lines := bufio.NewScanner(output); lines.Scan(); {
		p.mutex.Lock()
		p.log.WriteString(lines.Text() + "\n")
		p.mutex.Unlock()
		var entry struct{ Msg, Address string }
		if !listening && json.Unmarshal(lines.Bytes(), &entry) == nil && entry.Msg == "listening" {
			listening = true
			address <- entry.Address
		}
	}
}

// Log returns all that the process has logged.
func (p *Process) Log() string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.log.String()
}

// Terminate sends SIGTERM, waits for the process, and returns its exit error.
func (p *Process) Terminate() error {
	if err := p.Signal(syscall.SIGTERM); err != nil {
		return err
	}
	return <-p.Exited
}

// PeakMiB returns the peak resident memory of the process. It needs Linux.
func (p *Process) PeakMiB(tb testing.TB) float64 {
	tb.Helper()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Pid))
	Must(tb, err)
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kib float64
	_, err = fmt.Sscan(peak, &kib)
	Must(tb, err)
	return kib / 1024
}

// Sweep starts a sweep at url and waits for it. It returns the sweep's summary, and how long that took to appear in the
// function's ConfigMap. An earlier sweep may still be running, and a summary has only the second in which it started, so
// the ping waits for a new second.
func (i *Installed) Sweep(tb testing.TB, url string) (summary state.Summary, took time.Duration) {
	tb.Helper()
	second := time.Now().Truncate(time.Second).Add(time.Second)
	time.Sleep(time.Until(second))
	start := time.Now()
	Ping(tb, url)
	Eventually(tb, func() error {
		stored, err := i.Function.Store(i.Cluster.Client).Read(tb.Context())
		if err != nil {
			return err
		}
		summary = state.Summary{}
		err = json.Unmarshal([]byte(stored.LastSweep), &summary)
		if err == nil && summary.Started.Before(second) {
			return fmt.Errorf("the last sweep started at %s, before the ping", summary.Started)
		}
		return err
	})
	return summary, time.Since(start)
}
