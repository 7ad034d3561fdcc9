defaultPlatforms: [linux/amd64, linux/arm64]
defaultLdflags: [-s, -w]
