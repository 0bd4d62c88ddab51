//go:build browser

package browser

import (
	"bufio"
	"errors"
	"io"
	"os"
	"regexp"

	"github.com/gailab/gailab/internal/child"
)

// chromium is driven through chromedriver, which Debian packs as chromium-driver.
type chromium struct{}

var driverStarted = regexp.MustCompile(`started successfully on port (\d+)`)

func (chromium) start(string) (*child.Process, string, error) {
	driver, err := child.Start([]string{"chromedriver", "--port=0"})
	if err != nil {
		return nil, "", err
	}
	for lines := bufio.NewScanner(driver.Stdout); lines.Scan(); {
		if port := driverStarted.FindStringSubmatch(lines.Text()); port != nil {
			go func() { _, _ = io.Copy(io.Discard, driver.Stdout) }()
			return driver, port[1], nil
		}
	}
	return driver, "", errors.New("chromedriver named no port")
}

func (chromium) capabilities(dir string) object {
	args := []string{
		"--headless", "--user-data-dir=" + dir, "--disable-gpu", "--hide-scrollbars", "--disable-smooth-scrolling",
		"--disable-dev-shm-usage", "--remote-debugging-pipe",
		// Nothing beyond this machine can be reached.
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
		"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium will not start as root without it
	}
	return object{"goog:chromeOptions": object{"args": args}}
}

// setPreferences uses the DevTools protocol, since BiDi cannot force darkening.
func (chromium) setPreferences(c *connection, window string, p preferences) error {
	var devTools struct{ Session string }
	if err := c.call("goog:cdp.getSession", object{"context": window}, &devTools); err != nil {
		return err
	}
	send := func(method string, params object) error {
		return c.call("goog:cdp.sendCommand", object{"session": devTools.Session, "method": method, "params": params}, nil)
	}
	scheme, motion := "dark", "no-preference"
	if p.scheme == Light {
		scheme = "light"
	}
	if p.reducedMotion {
		motion = "reduce"
	}
	features := []object{{"name": "prefers-color-scheme", "value": scheme}, {"name": "prefers-reduced-motion", "value": motion}}
	return errors.Join(
		send("Emulation.setAutoDarkModeOverride", object{"enabled": p.scheme == ForcedDark}),
		send("Emulation.setEmulatedMedia", object{"features": features}),
	)
}
