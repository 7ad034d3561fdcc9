package main

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// forgeries are a ping, a wake, and the keep-alive of a revision that claims to be replaced.
var forgeries = []string{"dev.knative.sources.ping", "dev.clusterfn.wake", "dev.clusterfn.keepalive"}

// flood posts the forgeries in turn, at most 20 a second. The first request may have to start a pod, so the
// time runs from its answer.
func flood(ctx context.Context, url, length string) error {
	duration, err := time.ParseDuration(length)
	if err != nil {
		return err
	}
	if err := post(ctx, url, 0); err != nil {
		return err
	}
	sent := 1
	for end := time.Now().Add(duration); time.Now().Before(end); sent++ {
		if err := post(ctx, url, sent); err != nil {
			return err
		}
		time.Sleep(50 * time.Millisecond)
	}
	fmt.Println(sent)
	return nil
}

func post(ctx context.Context, url string, number int) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader("{}"))
	if err != nil {
		return err
	}
	request.Header = http.Header{
		"Content-Type": {"application/json"}, "Ce-Specversion": {"1.0"}, "Ce-Source": {"stranger"},
		"Ce-Type": {forgeries[number%len(forgeries)]}, "Ce-Clusterfnrevision": {"old"}, "Ce-Id": {strconv.Itoa(number)},
	}
	response, err := (&http.Client{Timeout: time.Minute}).Do(request)
	if err != nil {
		return err
	}
	return response.Body.Close()
}
