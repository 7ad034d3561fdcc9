// Package recent is a cache of bounded size, for what a process may forget at no cost but time.
package recent

import "sync"

// generationSize bounds each of a cache's two maps.
const generationSize = 2048

// Cache drops its older map when the newer one is full. The zero value is empty.
type Cache[K comparable, V any] struct {
	mutex        sync.Mutex
	newer, older map[K]V
}

// Get returns the zero value for a key that is not there.
func (c *Cache[K, V]) Get(key K) V {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if value, found := c.newer[key]; found {
		return value
	}
	return c.older[key]
}

// Put stores a value.
func (c *Cache[K, V]) Put(key K, value V) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.newer == nil || len(c.newer) >= generationSize {
		c.older, c.newer = c.newer, map[K]V{}
	}
	c.newer[key] = value
}
