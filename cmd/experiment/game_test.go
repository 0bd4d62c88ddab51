package main

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"time"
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
