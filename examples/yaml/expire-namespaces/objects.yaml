{apiVersion: v1, kind: Namespace, metadata: {name: review-1, labels: {example.com/ttl: "90m"}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: review-2, labels: {example.com/ttl: "2d"}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: demo, labels: {example.com/ttl: "2026-01-10"}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: sprint, labels: {example.com/ttl: "2w"}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: staging, labels: {example.com/ttl: "forever"}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: production}}
