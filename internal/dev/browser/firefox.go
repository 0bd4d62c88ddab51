//go:build browser

package browser

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/gailab/gailab/internal/child"
)

// firefox is its own BiDi server.
type firefox struct{}

// firefoxSettings add to those that Firefox chooses when it is driven, which turn off updates and telemetry.
var firefoxSettings = object{
	// Nothing beyond this machine can be reached.
	"network.dns.disabled":                       true,
	"network.proxy.type":                         0,
	"network.trr.mode":                           5,
	"app.normandy.enabled":                       false,
	"datareporting.policy.dataSubmissionEnabled": false,
	"datareporting.healthreport.uploadEnabled":   false,
	"media.gmp-manager.updateEnabled":            false,

	// Pages open sooner, and keep still.
	"browser.startup.page":                             0,
	"browser.newtabpage.enabled":                       false,
	"browser.download.alwaysOpenPanel":                 false,
	"dom.ipc.processPrelaunch.enabled":                 false,
	"general.smoothScroll":                             false,
	"ui.useOverlayScrollbars":                          1,
	"toolkit.cosmeticAnimations.enabled":               false,
	"browser.aboutwelcome.enabled":                     false,
	"browser.preonboarding.enabled":                    false,
	"browser.newtab.preload":                           false,
	"dom.require_user_interaction_for_beforeunload":    true,
	"layout.css.prefers-color-scheme.content-override": 1,
}

func (firefox) start(dir string) (*child.Process, string, error) {
	var settings []byte
	for name, value := range firefoxSettings {
		settings = fmt.Appendf(settings, "user_pref(%q, %#v);\n", name, value)
	}
	if err := os.WriteFile(filepath.Join(dir, "user.js"), settings, 0o666); err != nil {
		return nil, "", err
	}
	program := "firefox-esr"
	if _, err := exec.LookPath(program); err != nil {
		program = "firefox"
	}
	// System access lets setPreferences change settings while the browser runs.
	process, err := child.Start([]string{
		program, "--headless", "--no-remote", "--profile", dir, "--remote-debugging-port", "0", "--remote-allow-system-access",
	})
	if err != nil {
		return nil, "", err
	}
	var server struct {
		Port json.Number `json:"ws_port"`
	}
	err = poll(func() (bool, error) {
		select {
		case <-process.Exited():
			return false, errors.New("it ended before it opened a port")
		default:
			text, err := os.ReadFile(filepath.Join(dir, "WebDriverBiDiServer.json"))
			return err == nil && json.Unmarshal(text, &server) == nil, nil
		}
	})
	return process, server.Port.String(), err
}

func (firefox) capabilities(string) object { return object{} }

// setPreferences changes them for every page, since Firefox's BiDi has no command for one.
func (firefox) setPreferences(c *connection, _ string, p preferences) error {
	var tree struct{ Contexts []struct{ Context string } }
	if err := c.call("browsingContext.getTree", object{"moz:scope": "chrome", "maxDepth": 0}, &tree); err != nil {
		return err
	}
	// A driven Firefox lets a page on disk read other files, which a user's does not.
	const script = `Services.prefs.setIntPref("layout.css.prefers-color-scheme.content-override", Number(%t));
		Services.prefs.setIntPref("ui.prefersReducedMotion", Number(%t));
		Services.prefs.setBoolPref("security.fileuri.strict_origin_policy", true)`
	_, err := c.evaluate(tree.Contexts[0].Context, fmt.Sprintf(script, p.scheme == Light, p.reducedMotion))
	return err
}
