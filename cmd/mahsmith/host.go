package main

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"strconv"
	"time"

	"github.com/mdp/qrterminal/v3"
	"github.com/urfave/cli/v2"
	"golang.org/x/net/netutil"

	"github.com/mahsmith/mahsmith/editor"
	"github.com/mahsmith/mahsmith/gen/recipe"
	"github.com/mahsmith/mahsmith/render"
)

func hostCommand(c *console) *cli.Command {
	var address string
	var noOpen bool
	var seconds int
	return &cli.Command{
		Name: "host", Usage: "let phones and colleagues play your boards", ArgsUsage: "[DIR]",
		Description: examples(
			"Serves the game pages and nothing of the editor. With --addr it is for a trusted network,\n"+
				"or behind a proxy that adds TLS, and lets in only those who have its link. Ctrl-C stops it.",
			"host", "host . --addr 127.0.0.1:0 --no-open"),
		Flags: append([]cli.Flag{
			textFlag(
				"addr",
				&address,
				"listen on `HOST:PORT`; :8080 is every network (default: a free port on 127.0.0.1)",
			),
			switchFlag("no-open", &noOpen, "don't open a browser"),
			parsedFlag("turn-time", &seconds, recipe.Between(1, 3600),
				"give a seat at a shared table `SECONDS` to discard, and a third of that to claim (default: 30)"),
		}, flagsOf(artOptions)...),
		Action: func(ctx *cli.Context) error {
			if ctx.NArg() > 1 {
				return usagef("host takes one folder")
			}
			if _, _, err := net.SplitHostPort(address); address != "" && err != nil {
				return usagef("--addr: give HOST:PORT, or :8080 for every network, not %q", address)
			}
			options := editor.HostOptions{Shared: address != "", TurnTime: time.Duration(seconds) * time.Second}
			dir, err := folderToEdit(ctx.Args().First())
			var look render.Settings
			if err := cmp.Or(err, readFlags(ctx, artOptions, &look)); err != nil {
				return err
			}
			options.Look = look.Options
			host, err := editor.NewHost(ctx.Context, dir, options)
			if err != nil {
				return err
			}
			listener, err := listenToHost(address, dir)
			if err != nil {
				return err
			}
			link := c.announce(host, listener, options.Shared)
			if !host.IsLasting() {
				c.warn(dir, "games can't be kept here, and last only as long as this server")
			}
			if !noOpen {
				openBrowser(link)
			}
			return serveHost(host, listener)
		},
	}
}

func listenToHost(address, dir string) (net.Listener, error) {
	if address == "" {
		return listen("", filepath.Join(dir, "host"))
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("can't listen on %s: %w", address, cmp.Or(errors.Unwrap(err), err))
	}
	return listener, nil
}

// announce prints the links, and returns the one for visitors.
func (c *console) announce(host *editor.Host, listener net.Listener, isShared bool) string {
	visitors, designer := host.Paths()
	sites := sitesOf(listener.Addr().(*net.TCPAddr))
	c.sayf("%s", sites[0]+visitors)
	if isShared {
		_ = c.out.Flush() // the link comes first
		qrterminal.GenerateHalfBlock(sites[0]+visitors, qrterminal.L, c.err)
		c.notef("Anybody with that link can play. It is plain HTTP, so share it only on a network that you trust.")
	} else {
		c.notef("Only this machine can reach it; for a phone, give --addr :8080.")
	}
	for _, other := range sites[1:] {
		c.notef("On another of this machine's networks: %s", other+visitors)
	}
	c.notef("How people did, for you alone: %s", sites[0]+designer)
	return sites[0] + visitors
}

// sitesOf lists the addresses at which others may reach a listener, private networks first.
func sitesOf(at *net.TCPAddr) (sites []string) {
	siteOf := func(ip net.IP) string { return "http://" + net.JoinHostPort(ip.String(), strconv.Itoa(at.Port)) }
	if !at.IP.IsUnspecified() {
		return []string{siteOf(at.IP)}
	}
	own, _ := net.InterfaceAddrs() // without any there is still loopback
	var public []string
	for _, address := range own {
		switch network, _ := address.(*net.IPNet); {
		case network == nil || network.IP.To4() == nil || !network.IP.IsGlobalUnicast():
		case network.IP.IsPrivate():
			sites = append(sites, siteOf(network.IP))
		default:
			public = append(public, siteOf(network.IP))
		}
	}
	if len(sites)+len(public) == 0 {
		return []string{siteOf(net.IPv4(127, 0, 0, 1))}
	}
	return append(sites, public...)
}

func serveHost(host http.Handler, listener net.Listener) error {
	const mostConnections = 4000
	server := &http.Server{
		Handler:        host,
		ReadTimeout:    10 * time.Second,
		WriteTimeout:   time.Minute,
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: 32 << 10,
	}
	return server.Serve(netutil.LimitListener(listener, mostConnections))
}
