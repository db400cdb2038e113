package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/mahsmith/mahsmith/render"

	"github.com/pkg/browser"
	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/editor"
	"github.com/mahsmith/mahsmith/gen/random"
)

func editCommand(c *console) *cli.Command {
	var address string
	var noOpen bool
	return &cli.Command{
		Name: "edit", Usage: "design and play-test boards in the browser", ArgsUsage: "[DIR]",
		Description: examples(
			"Serves the boards in DIR, or in the current folder, to this machine only. Ctrl-C stops it.",
			"edit",
			"edit . --addr 127.0.0.1:0 --no-open",
		),
		Flags: append([]cli.Flag{
			textFlag("addr", &address, "listen on `HOST:PORT` (default: a free port on 127.0.0.1)"),
			switchFlag("no-open", &noOpen, "don't open a browser"),
		}, flagsOf(artOptions)...),
		Action: func(ctx *cli.Context) error {
			if ctx.NArg() > 1 {
				return usagef("edit takes one folder")
			}
			dir, err := folderToEdit(ctx.Args().First())
			if err != nil {
				return err
			}
			var look render.Settings
			if err := readFlags(ctx, artOptions, &look); err != nil {
				return err
			}
			handler, err := editor.NewWith(ctx.Context, dir, look.Options)
			if err != nil {
				return err
			}
			listener, err := listen(address, dir)
			if errors.Is(err, editor.ErrNotLoopback) {
				return usageError{err}
			}
			if err != nil {
				return err
			}
			url := "http://" + listener.Addr().String() + "/"
			c.sayf("%s", url)
			c.notef("editing the boards in %s; Ctrl-C stops", dir)
			if fault := handler.ProjectFault(); fault != "" {
				c.warn(dir, fault)
			}
			if err := handler.CheckWritable(); err != nil {
				c.warn(dir, "boards can't be saved: "+err.Error())
			}
			if !noOpen {
				openBrowser(url)
			}
			return (&http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}).Serve(listener)
		},
	}
}

func openBrowser(url string) {
	browser.Stdout = io.Discard
	browser.Stderr = io.Discard
	go browser.OpenURL(url) //nolint:errcheck // the address has been printed
}

var ownModule = regexp.MustCompile(`^module github.com/mahsmith/mahsmith\s`)

// folderToEdit keeps a first start in Mahsmith's own checkout away from the library's sources and the tests' boards.
func folderToEdit(named string) (string, error) {
	const ownFolder = "my-boards"
	module, _ := os.ReadFile("go.mod") // few folders have one
	if named != "" || !ownModule.Match(module) {
		return cmp.Or(named, "."), nil
	}
	return ownFolder, os.MkdirAll(ownFolder, 0o777)
}

// listen tries the same port for a folder each time, so that open tabs find a restarted server.
func listen(address, dir string) (net.Listener, error) {
	const firstPort, ports = 20_000, 10_000
	if absolute, err := filepath.Abs(dir); address == "" && err == nil {
		if listener, err := editor.Listen(fmt.Sprint(":", firstPort+random.Hash(absolute)%ports)); err == nil {
			return listener, nil
		}
	}
	return editor.Listen(cmp.Or(address, ":0"))
}
