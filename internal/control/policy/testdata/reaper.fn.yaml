function: reaper
for: {apiVersion: v1, kind: Pod, selector: reap}
delete: {at: 2025-01-01}
