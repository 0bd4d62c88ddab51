//go:build browser

package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// patience is the longest wait for a browser to start, to answer, or to do what a test awaits.
const patience = 2 * time.Minute

// An object is a JSON object in a command.
type object = map[string]any

// A message is a reply, which has the ID of its command, or an event, which has a Method.
type message struct {
	ID             int
	Result         json.RawMessage
	Error, Message string
	Method         string
	Params         json.RawMessage
}

// A connection speaks WebDriver BiDi: https://w3c.github.io/webdriver-bidi/.
type connection struct {
	socket *websocket.Conn
	closed chan struct{}

	mu        sync.Mutex
	lastID    int
	waiting   map[int]chan message
	listeners map[*Page]bool
}

func dial(port string) (*connection, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	socket, _, err := websocket.Dial(ctx, "ws://127.0.0.1:"+port+"/session", nil)
	if err != nil {
		return nil, err
	}
	socket.SetReadLimit(-1) // a screenshot is one message
	c := &connection{socket: socket, closed: make(chan struct{}), waiting: map[int]chan message{}, listeners: map[*Page]bool{}}
	go c.receive()
	return c, nil
}

func (c *connection) receive() {
	defer close(c.closed)
	for {
		var m message
		if wsjson.Read(context.Background(), c.socket, &m) != nil {
			return
		}
		c.mu.Lock()
		if m.Method != "" {
			for page := range c.listeners {
				page.hear(m)
			}
		} else if reply := c.waiting[m.ID]; reply != nil {
			reply <- m
			delete(c.waiting, m.ID)
		}
		c.mu.Unlock()
	}
}

// listen starts or stops passing events to a page.
func (c *connection) listen(page *Page, on bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if on {
		c.listeners[page] = true
	} else {
		delete(c.listeners, page)
	}
}

// call sends a command, and decodes what it returns into result, unless that is nil.
func (c *connection) call(method string, params object, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	reply := make(chan message, 1)
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	c.waiting[id] = reply
	c.mu.Unlock()
	if err := wsjson.Write(ctx, c.socket, object{"id": id, "method": method, "params": params}); err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	select {
	case m := <-reply:
		if m.Error != "" {
			return fmt.Errorf("%s: %s: %s", method, m.Error, m.Message)
		}
		if result == nil {
			return nil
		}
		return json.Unmarshal(m.Result, result)
	case <-c.closed:
		return fmt.Errorf("%s: the browser has gone", method)
	case <-ctx.Done():
		return fmt.Errorf("%s: no answer in %v", method, patience)
	}
}

// A remoteValue is a JavaScript string, or a reference to an element.
type remoteValue struct {
	Value    json.RawMessage
	SharedID string
}

// evaluate runs JavaScript in a window, and waits for the promise if it gives one.
func (c *connection) evaluate(window, script string) (remoteValue, error) {
	var reply struct {
		Result           remoteValue
		ExceptionDetails *struct{ Text string }
	}
	err := c.call("script.evaluate", object{"expression": script, "target": object{"context": window}, "awaitPromise": true}, &reply)
	if reply.ExceptionDetails != nil {
		err = errors.New(reply.ExceptionDetails.Text)
	}
	return reply.Result, err
}
