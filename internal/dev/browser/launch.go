//go:build browser

package browser

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/gailab/gailab/internal/child"
)

// A brand of browser supplies what WebDriver BiDi leaves out.
type brand interface {
	// start runs the browser with its files in a folder, and returns the loopback port of its BiDi server.
	start(dir string) (process *child.Process, port string, err error)
	capabilities(dir string) object
	setPreferences(c *connection, window string, p preferences) error
}

// preferences are the user's settings that a page can see.
type preferences struct {
	scheme        Scheme
	reducedMotion bool
}

var brands = map[string]brand{"chromium": chromium{}, "firefox": firefox{}}

// Name returns the browser that tests use: "chromium", unless GAILAB_BROWSER says "firefox".
func Name() string { return cmp.Or(os.Getenv("GAILAB_BROWSER"), "chromium") }

// A session is a running browser.
type session struct {
	*connection
	brand
	process *child.Process
	dir     string
}

var (
	sharing bool     // whether Main is running the tests
	shared  *session // their browser, once one has needed it
)

// Main runs a package's tests with one browser between them. Call it from TestMain.
// Without it, each page starts its own browser, which takes seconds.
func Main(m *testing.M) {
	sharing = true
	m.Run()
	if shared != nil {
		shared.stop()
	}
}

func sessionFor(t *testing.T) *session {
	t.Helper()
	if shared != nil {
		return shared
	}
	s := &session{brand: brands[Name()]}
	if s.brand == nil {
		t.Fatalf("GAILAB_BROWSER is %q; it must be chromium or firefox", Name())
	}
	if err := s.launch(); err != nil {
		s.stop()
		if s.process != nil {
			err = fmt.Errorf("%w\n%s", err, s.process.Stderr())
		}
		t.Fatalf("starting %s: %v", Name(), err)
	}
	if sharing {
		shared = s
	} else {
		t.Cleanup(s.stop)
	}
	return s
}

func (s *session) launch() (err error) {
	s.dir, err = os.MkdirTemp("", "gailab-browser-")
	if err != nil {
		return err
	}
	var port string
	s.process, port, err = s.start(s.dir)
	if err != nil {
		return err
	}
	s.connection, err = dial(port)
	if err != nil {
		return err
	}
	wanted := s.capabilities(s.dir)
	wanted["unhandledPromptBehavior"] = object{"default": "ignore", "beforeUnload": "ignore", "file": "dismiss"}
	if err := s.call("session.new", object{"capabilities": object{"alwaysMatch": wanted}}, nil); err != nil {
		return err
	}
	return s.call("session.subscribe", object{"events": []string{logged, loaded, downloaded, dialogOpened, chooserOpened}}, nil)
}

func (s *session) stop() {
	if s.connection != nil {
		_ = s.call("browser.close", object{}, nil) // it is killed if it does not close
		_ = s.socket.CloseNow()
	}
	if s.process != nil {
		s.process.Stop(0)
	}
	_ = os.RemoveAll(s.dir)
}

var errTooLong = errors.New("not within " + patience.String())

// poll tries something until it is done or fails, or patience runs out.
func poll(try func() (done bool, err error)) error {
	for start := time.Now(); time.Since(start) < patience; time.Sleep(20 * time.Millisecond) {
		if done, err := try(); done || err != nil {
			return err
		}
	}
	return errTooLong
}
