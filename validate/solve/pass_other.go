//go:build !amd64 || purego

package solve

var scanPass, gamePass = portableScanPass, portableGamePass
