package engine

import "sync"

// generationSize bounds each of a recent's two maps.
const generationSize = 2048

// recent is a cache of bounded size. When the newer map is full, the older one is dropped.
type recent[K comparable, V any] struct {
	mutex        sync.Mutex
	newer, older map[K]V
}

func (r *recent[K, V]) get(key K) V {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if value, found := r.newer[key]; found {
		return value
	}
	return r.older[key]
}

func (r *recent[K, V]) put(key K, value V) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.newer == nil || len(r.newer) >= generationSize {
		r.older, r.newer = r.newer, map[K]V{}
	}
	r.newer[key] = value
}
