package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

var containerID = regexp.MustCompile(`^[0-9a-f]{64}$`)

// processesOf returns the IDs of a container's processes. Every runtime names a container's cgroup after its ID.
func processesOf(id string) (found []int, _ error) {
	// A part of an ID could match any process of the node.
	if !containerID.MatchString(id) {
		return nil, fmt.Errorf("%q is not a container's whole ID", id)
	}
	entries, err := os.ReadDir("/proc")
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if groups, _ := os.ReadFile(filepath.Join("/proc", entry.Name(), "cgroup")); strings.Contains(string(groups), id) {
			found = append(found, pid)
		}
	}
	if found == nil {
		return nil, fmt.Errorf("no process of this node is in the container %s", id)
	}
	return found, nil
}

func kill(id string) error {
	pids, err := processesOf(id)
	if err != nil {
		return err
	}
	for _, pid := range pids {
		process, err := os.FindProcess(pid)
		if err == nil {
			err = process.Kill()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func memory(ids []string) error {
	bytes := map[string]int64{}
	for _, id := range ids {
		pids, err := processesOf(id)
		if err != nil {
			return err
		}
		for _, pid := range pids {
			rollup, err := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid))
			if err != nil {
				return err
			}
			for line := range strings.Lines(string(rollup)) {
				var name string
				var kibibytes int64
				if _, err := fmt.Sscanf(line, "%s %d kB", &name, &kibibytes); err == nil {
					bytes[name] += kibibytes << 10
				}
			}
		}
	}
	fmt.Println(bytes["Rss:"], bytes["Pss:"])
	return nil
}
