package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/tree"
)

const gameHello = `{"lab":1.0,"name":"<b>yard</b>","about":"A *yard*.","agents":3,"unknown":[1],
"profile":{"temperature":0.25,"format":1,"actions":[{"name":"work","gene":"greed","bias":1},{"name":"rest","gene":"patience"}]},
"sensors":[],"verbs":["work","rest"],"weights":{"boxes moved":1,"late":-10,"score":0},
"numbers":{"doors":{"default":2,"min":1,"max":6,"whole":true}},"controllers":["old"]}`

type gameRequest struct {
	ID     int
	Method string
	Params struct {
		Seed       uint32
		Controller string
		Record     string
		Numbers    map[string]float64
		Profile    struct {
			Actions []struct {
				Bias float64
				Hold bool
			}
		}
		Agents []struct {
			Genome map[string]float64
			Salt   uint32
		}
	}
}

// gameMain is an outside game that scores best at a bias of 2 and four doors. It logs each episode to $EPISODES.
func gameMain() {
	fault := flag.String("fault", "", "crash, hang, error, or else a reply's result")
	after := flag.Int("after", 0, "episodes before the fault")
	hello := flag.String("hello", "", "OLD|NEW to replace in hello")
	bonus := flag.Float64("bonus", 0, "")
	untidy, unseeded := flag.Bool("untidy", false, ""), flag.Bool("unseeded", false, "")
	records := flag.Bool("records", false, "write a recording when asked to")
	flag.Parse()
	form := `{"jsonrpc":"2.0","id":%d,"result":%s}` + "\n"
	if *untidy {
		fmt.Print("\ufeffBuilding {game}...\r\nno newline")
		form = `{ "result": %[2]s, "error": null, "id": %[1]d.0, "jsonrpc": "2.0" }` + "\r\n\r\n"
	}
	for lines, played := bufio.NewScanner(os.Stdin), 0; lines.Scan(); {
		var request gameRequest
		_ = json.Unmarshal(lines.Bytes(), &request)
		if request.Method == "hello" {
			old, changed, _ := strings.Cut(*hello, "|")
			fmt.Printf(form, request.ID, strings.Replace(strings.ReplaceAll(gameHello, "\n", ""), old, changed, 1))
			continue
		}
		played++
		if *records && request.Params.Record != "" {
			recordEpisode(request.Params.Record, lines.Bytes())
		}
		if *fault != "" && played > *after {
			failAs(*fault, form, request.ID)
			continue
		}
		if log, err := os.OpenFile(os.Getenv("EPISODES"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666); err == nil {
			fmt.Fprintln(log, "episode")
			log.Close()
		}
		if *unseeded {
			request.Params.Seed = rand.Uint32()
		}
		fmt.Printf(form, request.ID, gameEpisode(request, *bonus))
	}
}

// recordEpisode records the request's brains for ten seconds. It refuses a relative path, as a game may run in another folder.
func recordEpisode(path string, line []byte) {
	var request struct {
		Params struct {
			Profile json.RawMessage
			Agents  []struct {
				Genome gai.Genome
				Salt   uint32
			}
		}
	}
	must := func(err error) {
		if err != nil || !filepath.IsAbs(path) {
			panic(fmt.Sprint(path, err))
		}
	}
	must(json.Unmarshal(line, &request))
	goOn := func(int, tree.Call) tree.Status { return tree.Running }
	verbs := map[string]func(int, tree.Call) tree.Status{"work": goOn, "rest": goOn}
	profile, err := gai.Load(request.Params.Profile, tree.Bindings[int]{Verbs: verbs})
	must(err)
	var file bytes.Buffer
	var squad gai.Squad[int]
	recorder := gai.NewRecorder(&file)
	must(squad.Record(recorder, "crew"))
	for id, agent := range request.Params.Agents {
		brain, err := profile.NewBrain(id, agent.Genome, agent.Salt)
		must(err)
		must(squad.Join(id, brain))
	}
	for range 100 {
		must(squad.Tick(0.1))
	}
	must(recorder.Flush())
	must(os.WriteFile(path, file.Bytes(), 0o666))
}

func failAs(fault, form string, id int) {
	fmt.Fprintln(os.Stderr, "the game's last words")
	switch fault {
	case "crash":
		os.Exit(3)
	case "hang":
		time.Sleep(time.Hour)
	case "error":
		fmt.Printf(`{"jsonrpc":"2.0","id":%d,"error":{"code":-32603,"message":"no such level"}}`+"\n", id)
	default:
		fmt.Printf(form, id, fault)
	}
}

func gameEpisode(request gameRequest, bonus float64) []byte {
	p := request.Params
	work, doors := p.Profile.Actions[0], p.Numbers["doors"]
	skill := bonus - (work.Bias-2)*(work.Bias-2) - (doors-4)*(doors-4)/4
	if work.Hold {
		skill++
	}
	if p.Controller == "old" {
		skill = -5
	}
	var stats []map[string]float64
	for _, agent := range p.Agents {
		luck := rand.New(rand.NewPCG(uint64(p.Seed), uint64(agent.Salt))).NormFloat64()
		stats = append(stats, map[string]float64{"boxes moved": 20 + skill + luck*(1+work.Bias/4) + 3*agent.Genome["greed"], "score": 7})
	}
	text, _ := json.Marshal(map[string]any{"stats": stats, "unknown": true})
	return text
}
